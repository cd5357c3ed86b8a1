package session

import (
	"bufio"
	"crypto/rand"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/auth"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/proto/srp"
)

const handshakeTimeout = 15 * time.Second

// handshake has the client prove the session key that its logon left, and admits or queues it.
func (s *session) handshake(in *bufio.Reader, frames *packet.Reader) error {
	defer s.leaveLobby()
	var random [4]byte
	_, _ = rand.Read(random[:]) // it never fails
	seed := binary.LittleEndian.Uint32(random[:])
	s.conn.send(&packet.AuthChallenge{Seed: seed})

	_ = s.conn.socket.SetReadDeadline(time.Now().Add(handshakeTimeout)) // the read reports a closed socket
	if start, _ := in.Peek(auth.HTTPPrefix); auth.ReportHTTP(s.log, start, "world", s.server.config.SOAPPort) {
		return io.EOF
	}
	frame, err := frames.Read()
	if err != nil {
		return err
	}
	req, err := packet.DecodeClient(frame)
	hello, ok := req.(*packet.AuthSession)
	if err != nil || !ok {
		return errors.Join(fmt.Errorf("the first packet was not a valid %s", packet.CMsgAuthSession), err)
	}

	logon, result, err := s.identify(hello, seed)
	if logon.HasSessionKey {
		// The client deciphers from here on, refusals too.
		s.conn.encipher(logon.SessionKey)
		frames.Cipher = srp.NewCipher(logon.SessionKey)
	}
	if result == packet.AuthOK {
		result, err = s.judge(logon)
	}
	if result != packet.AuthOK {
		s.conn.send(&packet.AuthResponse{Result: result, Brief: true})
		return errors.Join(fmt.Errorf("refused %.32q: %s", hello.Account, result), err)
	}

	s.leaveLobby()
	s.log = s.log.WithField("account", logon.Name)
	s.budget = s.server.budgetOf(logon.ID, s.address)
	if verdicts := packet.AnswerAddons(hello.Addons); verdicts != nil {
		s.conn.send(verdicts)
	}
	s.locale = content.Locale(logon.Locale)
	s.standing.Store(&logon.Standing)
	s.server.admit(s)
	return nil
}

// identify finds the account whose key the client has.
func (s *session) identify(hello *packet.AuthSession, seed uint32) (account.Logon, packet.Result, error) {
	logon, err := s.server.config.Accounts.Logon(s.ctx, account.Name(hello.Account))
	switch {
	case errors.Is(err, account.ErrNotFound):
		return account.Logon{}, packet.AuthUnknownAccount, nil
	case err != nil:
		return account.Logon{}, packet.AuthDatabaseBusy, err
	case !logon.HasSessionKey || !logon.SessionKey.WorldProof(hello.Account, hello.ClientSeed, seed).Equal(hello.Proof):
		// Headers enciphered with a key that the other side lacks would tell it about the key.
		return account.Logon{}, packet.AuthFailed, nil
	case !slices.ContainsFunc(auth.Builds(), func(build uint16) bool { return uint32(build) == hello.Build }):
		return logon, packet.AuthVersionMismatch, nil
	}
	return logon, packet.AuthOK, nil
}

// judge says whether an account may come in from this address.
func (s *session) judge(logon account.Logon) (packet.Result, error) {
	config := s.server.config
	_, addressBanned, err := config.Accounts.IPBan(s.ctx, s.address)
	if err != nil {
		return packet.AuthDatabaseBusy, err
	}
	realms, err := config.Realms.List(s.ctx)
	if err != nil {
		return packet.AuthDatabaseBusy, err
	}
	closedToIt := func(r auth.Realm) bool { return r.ID == config.Settings.RealmID && logon.Level < r.MinLevel }
	switch {
	case logon.Banned || addressBanned:
		return packet.AuthBanned, nil
	case logon.LockedOut(s.address):
		return packet.AuthFailed, nil
	case slices.ContainsFunc(realms, closedToIt) || logon.Level < s.server.Census().MinLevel:
		return packet.AuthUnavailable, nil
	}
	return packet.AuthOK, nil
}
