package auth

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/proto/logon"
	"github.com/castellan-server/castellan/core/proto/srp"
)

// fileSalt is what the client hashes its own files with. The hash is not checked: any client can forge it.
var fileSalt = srp.Nonce{0xBA, 0xA3, 0x1E, 0x99, 0xA0, 0x0B, 0x21, 0x57, 0xFC, 0x37, 0x3F, 0xB3, 0x69, 0xCD, 0xD2, 0xF1}

// locales lists the clients' languages by their number in account.locale. Any other counts as English.
var locales = []string{"enUS", "koKR", "frFR", "deDE", "zhCN", "zhTW", "esES", "esMX", "ruRU"}

// checkPassword runs SRP6. The session key is stored before the client hears of its success, since
// the world server may be another process.
func (c *connection) checkPassword(ctx context.Context) error {
	err := c.server.config.Accounts.Throttle().Check(c.name(), c.from)
	if err == nil {
		err = c.admit(ctx)
	}
	if err != nil {
		return c.turnAway(&logon.ChallengeReply{Result: c.verdict(ctx, err)}, err)
	}

	exchange := srp.NewServer(c.hello.Account, c.account.Credentials)
	challenge := &logon.ChallengeReply{
		PublicKey: exchange.PublicKey(),
		Generator: srp.Generator,
		Modulus:   srp.Modulus(),
		Salt:      c.account.Credentials.Salt,
		FileSalt:  fileSalt,
	}
	if c.account.NeedsPIN(c.from) {
		challenge.AskPIN, challenge.PINSeed, challenge.PINSalt = true, srp.NewSeed(), srp.NewNonce()
		c.allow(pinTimeout)
	}
	var proof logon.Proof
	if err := c.ask(challenge, &proof); err != nil {
		return err
	}

	key, serverProof, err := exchange.Verify(proof.PublicKey, proof.Proof)
	if err = cmp.Or(c.missing, err); err != nil {
		err = refuse(logon.UnknownAccount, "%v", err)
	} else if challenge.AskPIN {
		err = c.checkPIN(ctx, challenge, &proof)
	}
	if err = c.settle(ctx, err); err == nil {
		err = c.record(ctx, key)
	}
	if err != nil {
		return c.turnAway(&logon.ProofReply{Result: c.verdict(ctx, err)}, err)
	}
	return c.conn.Write(&logon.ProofReply{Proof: serverProof})
}

func (c *connection) checkPIN(ctx context.Context, challenge *logon.ChallengeReply, proof *logon.Proof) error {
	err := c.server.config.Accounts.CheckPIN(ctx, c.account, func(pin string) bool {
		hash, err := srp.PINHash(pin, challenge.PINSeed, challenge.PINSalt, proof.PINSalt)
		return err == nil && proof.HasPIN && hash.Equal(proof.PINHash)
	})
	if errors.Is(err, account.ErrWrongCode) {
		return refuse(logon.UnknownAccount, "the PIN is wrong or was used before")
	}
	return err
}

// settle counts the outcome of a proof, and returns it unless the throttle overrules it.
func (c *connection) settle(ctx context.Context, outcome error) error {
	_, wrong := errors.AsType[*refusal](outcome)
	if outcome != nil && !wrong {
		return outcome
	}
	if err := c.server.config.Accounts.Throttle().Settle(c.name(), c.from, !wrong); err != nil {
		return err
	}
	if wrong && c.missing == nil {
		if err := c.banIfGuessing(ctx); err != nil {
			c.log().WithError(err).Error("Could not apply WrongPass.MaxCount")
		}
	}
	return outcome
}

// banIfGuessing applies the WrongPass settings after a wrong password.
func (c *connection) banIfGuessing(ctx context.Context) error {
	settings, accounts := c.server.config.Settings, c.server.config.Accounts
	if settings.WrongPassMaxCount == 0 {
		return nil
	}
	failures, err := accounts.RecordFailedLogon(ctx, c.account.ID)
	if err != nil || failures < settings.WrongPassMaxCount {
		return err
	}
	const reason = "Too many wrong passwords"
	term, by, banned := cmp.Or(settings.WrongPassBanTime, account.Forever), account.Actor{Name: "realmd"}, "address"
	if settings.WrongPassBanAccount {
		banned = "account"
		_, err = accounts.Ban(ctx, c.account.Ref, term, reason, by)
	} else {
		_, err = accounts.BanIP(ctx, c.from, term, reason, by)
	}
	if err == nil {
		c.log().Warnf("Banned the %s after %d wrong passwords, as WrongPass.MaxCount asks", banned, failures)
	}
	return err
}

func (c *connection) record(ctx context.Context, key srp.SessionKey) error {
	err := c.server.config.Accounts.RecordLogon(ctx, c.account, account.Visit{
		Key:      key,
		From:     c.from,
		Locale:   uint8(max(slices.Index(locales, c.hello.Locale), 0)),
		OS:       c.hello.OS,
		Platform: c.hello.Platform,
	})
	if errors.Is(err, account.ErrNotFound) {
		return refuse(logon.UnknownAccount, "%v", err)
	}
	return err
}
