// Package token owns the bearer tokens: the short access and rotating refresh tokens of a login, API
// keys, the operator's token, and the key that signs them. A token says only who its bearer is; what
// that caller may do is read anew, by package command, for each request.
//
// Any goroutine but a map's may call an Issuer.
package token

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"errors"
	"fmt"
	"net/netip"
	"strconv"
	"sync"
	"time"

	"github.com/golang-jwt/jwt/v5"
	"github.com/sirupsen/logrus"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/clock"
	"github.com/castellan-server/castellan/core/conf"
	"github.com/castellan-server/castellan/core/store"
)

// issuerName is every token's iss.
const issuerName = "castellan"

// use is what a token is for. None passes for one of another use.
type use string

const (
	useAccess  use = "access"
	useRefresh use = "refresh"
	useKey     use = "key"
)

// claims is a token's content. Its subject is the account's id.
type claims struct {
	jwt.RegisteredClaims
	Use        use          `json:"use"`
	Name       account.Name `json:"name"`
	Row        string       `json:"sid"` // the id of its login or key
	Stamp      string       `json:"stamp,omitempty"`
	Generation int64        `json:"gen,omitempty"`
}

func (c *claims) caller() command.Caller {
	id, _ := strconv.ParseUint(c.Subject, 10, 32) // no account has the id 0
	return command.Caller{ID: account.ID(id), Name: c.Name, Stamp: c.Stamp}
}

// Config is what an Issuer needs.
type Config struct {
	DB         *store.DB // the realmd database
	Dir        string    // the data folder
	RealmID    uint32
	Dispatcher *command.Dispatcher
	Settings   conf.Rest
	Clock      clock.Clock
	Log        logrus.FieldLogger
}

// Issuer makes and checks one realm's tokens.
type Issuer struct {
	config   Config
	audience string
	parser   *jwt.Parser
	ring     *keyring
	operator string

	mu   sync.Mutex
	uses map[string]keyUse // by key; ahead of the database
}

// Open reads the signing key, making it first if there is none.
func Open(c Config) (*Issuer, error) {
	ring, err := openKeyring(c.Dir)
	if err != nil {
		return nil, fmt.Errorf("the key that signs tokens: %w", err)
	}
	audience := fmt.Sprint("realm-", c.RealmID)
	parser := jwt.NewParser(jwt.WithValidMethods([]string{jwt.SigningMethodHS256.Alg()}), jwt.WithStrictDecoding(),
		jwt.WithIssuer(issuerName), jwt.WithAudience(audience), jwt.WithExpirationRequired(), jwt.WithTimeFunc(c.Clock.Now))
	return &Issuer{config: c, audience: audience, parser: parser, ring: ring, operator: rand.Text() + rand.Text(), uses: map[string]keyUse{}}, nil
}

// Bearer is whoever showed a good token.
type Bearer struct {
	Caller command.Caller
	// ID is the same for all the tokens of one login, and differs between logins and keys.
	ID string

	login bool
}

// Verify checks an access token, an API key or the operator's token. It audits nothing, and the bearer
// has yet to pass the door's gate. With a failure, Caller.Name is set if the token was once good.
func (i *Issuer) Verify(ctx context.Context, text string, from netip.Addr) (Bearer, *command.Failure) {
	if subtle.ConstantTimeCompare([]byte(text), []byte(i.operator)) == 1 {
		return Bearer{Caller: command.Operator(), ID: "operator"}, nil
	}
	c, failure := i.parse(text)
	bearer := Bearer{Caller: c.caller(), ID: c.Row, login: c.Use == useAccess}
	switch {
	case failure != nil:
	case c.Use == useAccess:
		failure = i.checkLogin(ctx, c.Row)
	case c.Use == useKey:
		failure = i.checkKey(ctx, &bearer, text, from)
	default:
		failure = refuse("This is a refresh token, which only gets new tokens; send the access token.")
	}
	return bearer, failure
}

// Rotate replaces the signing key, which ends every login. API keys go on working: each must match its
// stored digest, so the old signing key can forge none.
func (i *Issuer) Rotate() error { return i.ring.rotate() }

func (i *Issuer) sign(c claims, owner command.Caller, expires time.Time) (string, error) {
	c.Name = owner.Name
	c.RegisteredClaims = jwt.RegisteredClaims{
		Issuer: issuerName, Audience: jwt.ClaimStrings{i.audience}, Subject: fmt.Sprint(owner.ID), ID: rand.Text(),
		IssuedAt: jwt.NewNumericDate(i.config.Clock.Now()), ExpiresAt: jwt.NewNumericDate(expires),
	}
	key := i.ring.current()
	token := jwt.NewWithClaims(jwt.SigningMethodHS256, c)
	token.Header["kid"] = key.ID
	return token.SignedString(key.Secret)
}

// parse checks a token's algorithm, signature, issuer, audience and expiry. The claims that it returns
// are empty unless the signature is good.
func (i *Issuer) parse(text string) (*claims, *command.Failure) {
	var (
		c      claims
		signer signingKey
	)
	_, err := i.parser.ParseWithClaims(text, &c, func(t *jwt.Token) (any, error) {
		id, _ := t.Header["kid"].(string)
		var known bool
		if signer, known = i.ring.find(id); !known {
			return nil, jwt.ErrTokenUnverifiable
		}
		return signer.Secret, nil
	})
	switch {
	case errors.Is(err, jwt.ErrTokenInvalidAudience):
		return &c, refuse("The token is for another realm.")
	case errors.Is(err, jwt.ErrTokenExpired):
		return &c, refuse("The token has expired.")
	case err != nil:
		return new(claims), refuse("The token is not one that this server made.")
	case c.Use != useKey && signer.ID != i.ring.current().ID:
		return &c, refuse("The signing key has been replaced; log in again.")
	}
	return &c, nil
}

func refuse(message string) *command.Failure {
	return &command.Failure{Kind: command.Unauthenticated, Message: message}
}

// unavailable keeps the database's error for the log, since the caller may be a stranger.
func (i *Issuer) unavailable(err error) *command.Failure {
	if !errors.Is(err, context.Canceled) {
		i.config.Log.WithError(err).Warn("tokens can't be checked or made")
	}
	return command.Fail(command.Unavailable, "Tokens can't be checked or made just now; the server's log says why.")
}
