package session

import (
	"errors"

	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/character"
	"github.com/castellan-server/castellan/core/rules/save"
	"github.com/castellan-server/castellan/core/world"
)

func characterRoutes(r routes, c Config) {
	choosing(r, (*session).listCharacters)
	choosing(r, (*session).createCharacter)
	choosing(r, (*session).deleteCharacter)
	choosing(r, (*session).renameCharacter)
	choosing(r, (*session).login)
	loaded(r, character.Arrive)
	inWorld(r, c.Characters.RequestLogout)
	inWorld(r, character.CancelLogout)
	anyTime(r, (*session).storeClientFile)
	anyTime(r, (*session).sendClientFile)
}

// outcome turns the error of a request into the client's result, and the part of it that is worth logging.
func outcome(err error, success, failure packet.Result) (packet.Result, error) {
	refusal, refused := errors.AsType[character.Refusal](err)
	switch {
	case err == nil:
		return success, nil
	case refused:
		return packet.Result(refusal), nil
	case errors.Is(err, character.ErrNotFound), errors.Is(err, character.ErrLeadsGuild), errors.Is(err, save.ErrPlaying):
		return failure, nil
	}
	return failure, err
}

func (s *session) listCharacters(*packet.CharEnum) error {
	list, err := s.server.config.Characters.List(s.ctx, s.account().ID)
	if err != nil {
		s.disconnect() // the client would wait for ever, and an empty list would alarm its player
		s.log.WithError(err).Error("could not list an account's characters")
		return nil
	}
	s.conn.send(list)
	return nil
}

func (s *session) createCharacter(req *packet.CharCreate) error {
	result, err := outcome(s.server.config.Characters.Make(s.ctx, s.account(), req), packet.CharCreateSuccess, packet.CharCreateError)
	s.conn.send(&packet.CharCreateResult{Result: result})
	return err
}

func (s *session) deleteCharacter(req *packet.CharDelete) error {
	result, err := outcome(s.server.config.Characters.Delete(s.ctx, s.account().ID, req.GUID.Low()), packet.CharDeleteSuccess, packet.CharDeleteFailed)
	s.conn.send(&packet.CharDeleteResult{Result: result})
	return err
}

func (s *session) renameCharacter(req *packet.CharRename) error {
	name, err := s.server.config.Characters.Rename(s.ctx, s.account(), req.GUID.Low(), req.Name)
	result, err := outcome(err, packet.ResultSuccess, packet.CharCreateError)
	s.conn.send(&packet.CharRenameResult{Result: result, GUID: req.GUID, Name: name})
	return err
}

func (s *session) login(req *packet.PlayerLogin) error {
	standing := s.account()
	h, err := s.server.config.Characters.Login(s.ctx, standing, req.GUID.Low(), s.conn)
	if err == nil {
		h.Post(func(_ *world.Tx, p *world.Player) { p.Locale = s.locale })
		if s.last.Store(h); s.account() != standing {
			s.shareStanding()
		}
		return nil
	}
	failure := packet.CharLoginError
	if errors.Is(err, character.ErrNotFound) {
		failure = packet.CharLoginNoCharacter
	}
	result, err := outcome(err, packet.ResultSuccess, failure)
	s.conn.send(&packet.CharLoginFailed{Result: result})
	return err
}

// lastCharacter is whose files the client means. It sends some of them after logging out.
func (s *session) lastCharacter() uint32 {
	if h := s.last.Load(); h != nil {
		return h.ID
	}
	return 0
}

func (s *session) storeClientFile(req *packet.UpdateAccountData) error {
	return s.server.config.Characters.StoreClientFile(s.ctx, s.account().ID, s.lastCharacter(), req)
}

func (s *session) sendClientFile(req *packet.RequestAccountData) error {
	data, err := s.server.config.Characters.ClientFile(s.ctx, s.account().ID, s.lastCharacter(), req.Type)
	if err == nil && req.Type < packet.AccountDataTypes {
		s.conn.send(&packet.AccountData{Type: req.Type, Data: data})
	}
	return err
}
