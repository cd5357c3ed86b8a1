package auth

import (
	"context"

	"github.com/castellan-server/castellan/core/proto/logon"
	"github.com/castellan-server/castellan/core/proto/srp"
)

// checkSessionKey lets a client back in that holds the key of the account's latest logon. Bans and
// locks apply as they do to a logon. The throttle does not: nobody guesses 320 bits.
func (c *connection) checkSessionKey(ctx context.Context) error {
	if err := c.admit(ctx); err != nil {
		return c.turnAway(&logon.ReconnectChallengeReply{Result: c.verdict(ctx, err)}, err)
	}
	challenge := &logon.ReconnectChallengeReply{Nonce: srp.NewNonce(), FileSalt: fileSalt}
	var proof logon.ReconnectProof
	if err := c.ask(challenge, &proof); err != nil {
		return err
	}
	right := c.account.SessionKey.ReconnectProof(c.hello.Account, proof.Nonce, challenge.Nonce)
	if !proof.Proof.Equal(right) || !c.account.HasSessionKey {
		err := refuse(logon.UnknownAccount, "the client reconnected without the account's current session key")
		return c.turnAway(&logon.ReconnectProofReply{Result: c.verdict(ctx, err)}, err)
	}
	return c.conn.Write(&logon.ReconnectProofReply{})
}
