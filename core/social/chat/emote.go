package chat

import (
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/npc"
	"github.com/castellan-server/castellan/core/world"
)

// TextEmote performs an emote such as /wave. Each client words it for itself.
func TextEmote(tx *world.Tx, p *world.Player, req *packet.SendTextEmote) {
	emote, known := tx.Content().TextEmotes[req.TextEmote]
	if !known && tx.Content().HasClientData || !p.Alive() || !maySpeak(tx, p) {
		return
	}
	if emote.Lasting {
		p.SetUint(field.UnitNPCEmoteState, emote.Animation)
	} else if emote.Animation != 0 {
		tx.Broadcast(&p.Object, &packet.Emote{Emote: emote.Animation, Unit: p.GUID}, world.Everyone)
	}
	line := &packet.TextEmote{Sender: p.GUID, TextEmote: req.TextEmote, Variant: req.Variant}
	if target := tx.Object(req.Target).AsUnit(); target != nil && p.Sees(&target.Object) {
		line.TargetName = target.DisplayName()
	}
	frame := packet.Encode(line)
	for onlooker := range tx.PlayersNear(p.Position(), tx.Settings().EmoteRange) {
		if onlooker.Sees(&p.Object) {
			onlooker.SendFrame(frame)
		}
	}
	if c := tx.Object(req.Target).AsCreature(); c != nil && p.Sees(&c.Object) {
		event.Emit(tx.Bus(), npc.Gestured{Tx: tx, Player: p, Creature: c, Emote: req.TextEmote})
	}
}

// Gesture plays an animation that the client asks for by itself, which is only ever none or a wave.
func Gesture(tx *world.Tx, p *world.Player, req *packet.SendEmote) {
	const none, wave = 0, 3
	if (req.Emote == none || req.Emote == wave) && p.Alive() {
		tx.Broadcast(&p.Object, &packet.Emote{Emote: req.Emote, Unit: p.GUID}, world.Everyone)
	}
}
