package client

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"time"

	"github.com/castellan-server/castellan/core/proto/logon"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/proto/srp"
)

// maxLogonReply is the longest realm list that its length field can announce.
const maxLogonReply = 3 + 1<<16

// DialFunc opens a connection, as net.Dialer's DialContext does.
type DialFunc func(ctx context.Context, network, address string) (net.Conn, error)

func (dial DialFunc) open(ctx context.Context, address string) (net.Conn, error) {
	if dial == nil {
		dial = new(net.Dialer).DialContext
	}
	return dial(ctx, "tcp", address)
}

// LogonOptions say what kind of client logs on. The zero value is an English 1.12.1 on Windows.
type LogonOptions struct {
	Build  uint16
	Locale string
	PIN    string // typed on the PIN pad if the server shows it
	Dial   DialFunc
}

// LogonError is the logon server's refusal.
type LogonError struct {
	Result logon.Result
	// AtProof tells a refusal of the password or key from one of the challenge before it.
	AtProof bool
}

func (e *LogonError) Error() string { return "logon refused: " + e.Result.String() }

// ErrPINNeeded means that the server showed the PIN pad and LogonOptions had no PIN.
var ErrPINNeeded = errors.New("the account needs a PIN")

// Session is what a logon yields, and what Connect needs.
type Session struct {
	Account string // in upper case
	Key     srp.SessionKey
	Realms  []logon.Realm
	Options LogonOptions
}

// Logon proves the password to the logon server at address and fetches the realm list.
// A refusal is a *LogonError.
func Logon(ctx context.Context, address, user, password string, options LogonOptions) (*Session, error) {
	s := &Session{Account: srp.Upper(user), Options: options}
	if err := s.visit(ctx, address, func(conn *logon.Conn) error { return s.provePassword(conn, password) }); err != nil {
		return nil, err
	}
	return s, nil
}

// Reconnect proves the session key to the logon server, as a client does that returns from a realm,
// and refreshes Realms. A refusal is a *LogonError.
func (s *Session) Reconnect(ctx context.Context, address string) error {
	return s.visit(ctx, address, s.proveKey)
}

// visit connects, authenticates and reads the realm list.
func (s *Session) visit(ctx context.Context, address string, authenticate func(*logon.Conn) error) error {
	socket, err := s.Options.Dial.open(ctx, address)
	if err != nil {
		return err
	}
	defer socket.Close()
	defer interruptWith(ctx, socket)()

	conn := logon.NewConn(socket, maxLogonReply)
	conn.SetClient(s.release())
	var list logon.RealmList
	if err = authenticate(conn); err == nil {
		err = exchange(conn, &logon.RealmListRequest{}, &list)
	}
	if err != nil {
		return fmt.Errorf("%s at %s: %w", s.Account, address, cmp.Or(ctx.Err(), err))
	}
	s.Realms = list.Realms
	return nil
}

// interruptWith makes the socket's reads and writes fail when ctx ends, until stop is called.
func interruptWith(ctx context.Context, socket net.Conn) (stop func() bool) {
	return context.AfterFunc(ctx, func() { _ = socket.SetDeadline(time.Now()) })
}

func exchange(conn *logon.Conn, request, reply logon.Message) error {
	if err := conn.Write(request); err != nil {
		return err
	}
	return conn.Read(reply)
}

func (s *Session) build() uint16 { return cmp.Or(s.Options.Build, packet.Build) }

func (s *Session) release() logon.Client {
	release, _ := logon.ClientOf(s.build()) // an unknown build has no version
	return release
}

// challenge announces protocol if the client is 1.12.
func (s *Session) challenge(protocol uint8) *logon.Challenge {
	if s.release().Later() {
		protocol = logon.ProtocolLater
	}
	return &logon.Challenge{
		Protocol: protocol,
		Game:     "WoW",
		Version:  s.release().Version,
		Build:    s.build(),
		Platform: "x86",
		OS:       "Win",
		Locale:   cmp.Or(s.Options.Locale, "enUS"),
		IP:       [4]byte{127, 0, 0, 1},
		Account:  s.Account,
	}
}

func (s *Session) provePassword(conn *logon.Conn, password string) error {
	var challenge logon.ChallengeReply
	if err := exchange(conn, s.challenge(logon.ProtocolLogon), &challenge); err != nil {
		return err
	}
	if challenge.Result != logon.Success {
		return &LogonError{Result: challenge.Result}
	}
	if challenge.Generator != srp.Generator || challenge.Modulus != srp.Modulus() {
		return errors.New("the server uses an unknown SRP6 group")
	}
	answer, err := srp.Respond(s.Account, password, challenge.Salt, challenge.PublicKey)
	if err != nil {
		return err
	}
	proof := logon.Proof{PublicKey: answer.PublicKey, Proof: answer.Proof, HasPIN: challenge.AskPIN}
	if challenge.AskPIN {
		if s.Options.PIN == "" {
			return ErrPINNeeded
		}
		proof.PINSalt = srp.NewNonce()
		proof.PINHash, err = srp.PINHash(s.Options.PIN, challenge.PINSeed, challenge.PINSalt, proof.PINSalt)
		if err != nil {
			return err
		}
	}
	var verdict logon.ProofReply
	switch err := exchange(conn, &proof, &verdict); {
	case err != nil:
		return err
	case verdict.Result != logon.Success:
		return &LogonError{Result: verdict.Result, AtProof: true}
	case !verdict.Proof.Equal(answer.ServerProof):
		return errors.New("the server's proof is wrong: it does not hold the account's verifier")
	}
	s.Key = answer.Key
	return nil
}

func (s *Session) proveKey(conn *logon.Conn) error {
	hello := s.challenge(logon.ProtocolReconnect)
	hello.Reconnect = true
	var challenge logon.ReconnectChallengeReply
	if err := exchange(conn, hello, &challenge); err != nil {
		return err
	}
	if challenge.Result != logon.Success {
		return &LogonError{Result: challenge.Result}
	}
	nonce := srp.NewNonce()
	proof := logon.ReconnectProof{Nonce: nonce, Proof: s.Key.ReconnectProof(s.Account, nonce, challenge.Nonce)}
	var verdict logon.ReconnectProofReply
	if err := exchange(conn, &proof, &verdict); err != nil {
		return err
	}
	if verdict.Result != logon.Success {
		return &LogonError{Result: verdict.Result, AtProof: true}
	}
	return nil
}
