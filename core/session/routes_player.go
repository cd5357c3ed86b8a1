package session

import (
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/character"
	"github.com/castellan-server/castellan/core/rules/move"
	"github.com/castellan-server/castellan/core/rules/reputation"
	"github.com/castellan-server/castellan/core/rules/skill"
	"github.com/castellan-server/castellan/core/rules/trigger"
	"github.com/castellan-server/castellan/core/rules/zone"
	"github.com/castellan-server/castellan/core/social/chat"
)

func playerRoutes(r routes, c Config) {
	inWorld(r, move.Report)
	inWorld(r, move.ConfirmTeleport)
	inWorld(r, move.ConfirmRoot)
	inWorld(r, move.ConfirmSpeed)
	inWorld(r, move.ConfirmMode)
	inWorld(r, move.ConfirmKnockBack)
	inWorld(r, move.SkipTime)
	inWorld(r, move.ChoosePosture)
	inWorld(r, move.Rear)
	inWorld(r, zone.Believe)
	inWorld(r, trigger.Step)

	inWorld(r, chat.TextEmote)
	inWorld(r, chat.Gesture)
	anyTime(r, func(s *session, req *packet.SendChat) error {
		if h := s.player(); h != nil {
			return c.Chat.Speak(s.ctx, chat.Speaker{Handle: h, Standing: s.account(), Address: s.address}, req)
		}
		return nil
	})

	inWorld(r, character.Select)
	inWorld(r, character.Sheathe)
	loaded(r, character.ToggleHelm)
	loaded(r, character.ToggleCloak)
	loaded(r, character.SeeTutorial)
	loaded(r, character.SkipTutorials)
	loaded(r, character.ResetTutorials)
	loaded(r, character.TellTimePlayed)
	loaded(r, skill.SetAction)
	loaded(r, skill.SetActionBars)
	loaded(r, reputation.SetAtWar)
	loaded(r, reputation.SetInactive)
	loaded(r, reputation.Watch)
}
