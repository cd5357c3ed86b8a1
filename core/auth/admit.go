package auth

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"errors"
	"time"

	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/proto/logon"
	"github.com/castellan-server/castellan/core/proto/srp"
)

// Builds returns the client builds that a world daemon admits: 1.12.1, 1.12.2 and 1.12.3, which share a
// protocol. All of logon.Clients may log on, for the sake of other servers' realms.
func Builds() []uint16 { return []uint16{5875, 6005, 6141} }

// admit loads the account that the client names, and makes the checks that need no proof.
// The results are the ones that VMaNGOS gives.
func (c *connection) admit(ctx context.Context) error {
	accounts, settings := c.server.config.Accounts, c.server.config.Settings
	var known bool
	if c.client, known = logon.ClientOf(c.hello.Build); !known {
		return refuse(logon.WrongVersion, "the client is build %d, which is not 1.12, 2.4.3, 3.3.5a or 4.3.4", c.hello.Build)
	}
	c.conn.SetClient(c.client)
	if _, banned, err := accounts.IPBan(ctx, c.from); err != nil {
		return err
	} else if banned {
		return refuse(logon.Busy, "the address is banned")
	}
	var err error
	switch c.account, err = accounts.Logon(ctx, c.name()); {
	case errors.Is(err, account.ErrNotFound):
		c.account = c.server.decoy(c.name())
		c.missing = err
	case err != nil:
		return err
	case settings.NeedVerifiedEmail && !c.account.EmailVerified && max(c.account.Joined.Unix(), 0) >= settings.VerifiedEmailSince:
		return refuse(logon.UnknownAccount, "ReqEmailVerification is 1, and account.email_verif is not")
	case c.account.Banned && c.account.BannedUntil.IsZero():
		return refuse(logon.Banned, "the account is banned")
	case c.account.Banned:
		return refuse(logon.Suspended, "the account is banned until %s", c.account.BannedUntil.Format(time.RFC3339))
	case c.account.LockedOut(c.from):
		return refuse(logon.Suspended, "the account is locked to the address %s", c.account.LastIP)
	}
	return nil
}

// decoy stands in for an account that does not exist, so that its logon runs and fails just as one
// with a wrong password does. Like a real account, it shows the same salt each time.
func (s *Server) decoy(name account.Name) account.Logon {
	derive := func(purpose string) [sha256.Size]byte {
		mac := hmac.New(sha256.New, s.decoyKey[:])
		mac.Write([]byte(purpose + string(name.Upper())))
		return [sha256.Size]byte(mac.Sum(nil))
	}
	return account.Logon{Credentials: srp.Credentials{Salt: srp.SaltFrom(derive("salt:")), Verifier: derive("verifier:")}}
}
