package script

import (
	"cmp"
	"slices"
	"time"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/ai"
	"github.com/castellan-server/castellan/core/rules/move"
	"github.com/castellan-server/castellan/core/rules/spawn"
	"github.com/castellan-server/castellan/core/rules/zone"
	"github.com/castellan-server/castellan/core/world"
)

// showCommands change what players see and hear.
func showCommands() commands {
	const talk, emote, setField, changeFlags, sound, equip, morph, mount, posture, sheathe = 0, 1, 2, 4, 16, 19, 23, 24, 28, 51
	return commands{
		talk:        by(source, speak),
		emote:       by(unit, gesture),
		sound:       by(source, playSound),
		setField:    withField(func(q cue, i field.Index) { q.source.SetUint(i, q.Data[1]) }),
		changeFlags: withField(switchFlags),
		equip:       always(creature, arm),
		morph:       always(living(func(q cue) *world.Unit { return cmp.Or(unit(q), q.target.AsUnit()) }), disguise),
		mount:       always(living(unit), func(q cue, u *world.Unit) { u.SetUint(field.UnitMountDisplayID, q.model()) }),
		sheathe:     always(unit, func(q cue, u *world.Unit) { u.SetByte(world.ByteSheath, uint8(q.Data[0])) }),
		posture: always(living(unit), func(q cue, u *world.Unit) {
			if p := u.AsPlayer(); p != nil {
				move.SetPosture(p, packet.StandState(q.Data[0]))
			} else {
				u.SetByte(world.ByteStandState, uint8(q.Data[0]))
			}
		}),
	}
}

// manner is a way to speak.
type manner struct {
	kind  packet.ChatType
	reach reach
}

type reach uint8

const (
	asFarAsSpeech reach = iota
	asFarAsYells
	asFarAsEmotes
	onlyTheTarget
	wholeZone
)

// manners are by the chat type of a text or of the command.
var manners = [...]manner{
	{packet.ChatMonsterSay, asFarAsSpeech}, {packet.ChatMonsterYell, asFarAsYells},
	{packet.ChatMonsterEmote, asFarAsEmotes}, {packet.ChatRaidBossEmote, asFarAsYells},
	{packet.ChatMonsterWhisper, onlyTheTarget}, {packet.ChatRaidBossWhisper, onlyTheTarget},
	{packet.ChatMonsterYell, wholeZone}, {packet.ChatMonsterEmote, wholeZone},
}

func (q cue) audience(r reach) []*world.Player {
	settings := q.tx.Settings()
	switch p := q.target.AsPlayer(); {
	case r == wholeZone:
		return q.playersInZone()
	case r != onlyTheTarget:
		yards := [...]float32{settings.SayRange, settings.YellRange, settings.EmoteRange}[r]
		return slices.Collect(q.tx.PlayersNear(q.source.Position(), yards))
	case p != nil:
		return []*world.Player{p}
	}
	return nil
}

// playersInZone lists those in the source's zone. Where there is no terrain to tell that by, sight decides.
func (q cue) playersInZone() []*world.Player {
	catalog, at := q.tx.Content(), q.source.Position()
	area, kind := zone.At(q.tx, content.Location{Map: q.tx.MapID(), Position: at}), catalog.Maps[q.tx.MapID()].Kind
	return slices.DeleteFunc(slices.Collect(q.tx.Players()), func(p *world.Player) bool {
		within := kind == content.Dungeon || kind == content.Raid || area != nil && p.Zone == area.Zone()
		return !within && p.Position().Distance(at) > q.tx.Sight()
	})
}

func speak(q cue, speaker *world.Object) outcome {
	text := q.tx.Content().BroadcastTexts[uint32(anyOf(q.tx, q.Ints, 1))]
	if text == nil || cmp.Or(q.Data[0], uint32(text.Manner)) >= uint32(len(manners)) {
		return failed
	}
	how, gender := manners[cmp.Or(q.Data[0], uint32(text.Manner))], content.Male
	listeners := q.audience(how.reach)
	if sound := (&packet.PlaySound{Sound: text.Sound}); text.Sound != 0 && how.reach == wholeZone {
		tell(listeners, sound)
	} else if text.Sound != 0 {
		q.tx.Broadcast(speaker, sound, world.Everyone)
	}
	if u := speaker.AsUnit(); u != nil {
		if gender = content.Gender(u.Byte(world.ByteGender)); text.Emotes[0] != 0 {
			q.tx.Broadcast(speaker, &packet.Emote{Emote: text.Emotes[0], Unit: u.GUID}, world.Everyone)
		}
	}
	line := packet.Chat{Type: how.kind, Sender: speaker.GUID}
	if how.kind == packet.ChatMonsterSay || how.kind == packet.ChatMonsterYell {
		line.Language = packet.Language(text.Language)
	}
	if q.target.AsUnit() != nil {
		line.Target = q.target.GUID
	}
	for _, p := range listeners {
		line.SenderName, line.Text = nameOf(q.tx.Content(), speaker, p.Locale), text.For(gender, p.Locale)
		p.SendFrame(packet.Encode(&line))
	}
	return done
}

func nameOf(catalog *content.Catalog, o *world.Object, locale content.Locale) string {
	if c := o.AsCreature(); c != nil {
		return catalog.CreatureNames.Text(c.Template.ID, locale, c.Template.Name)
	} else if g := o.AsGameObject(); g != nil {
		return catalog.ObjectNames.Text(g.Template.ID, locale, g.Template.Name)
	}
	return o.AsUnit().DisplayName()
}

func tell(listeners []*world.Player, news packet.Packet) {
	frame := packet.Encode(news)
	for _, p := range listeners {
		p.SendFrame(frame)
	}
}

func gesture(q cue, u *world.Unit) outcome {
	emote := anyOf(q.tx, q.Data, 1)
	if aimed := q.Ints[0] != 0; !aimed {
		animate(q.tx, u, emote)
		return done
	}
	// It stops, turns to its target, makes the gesture and turns back.
	const makes, turnsBack, goesOn = 2 * time.Second, 6 * time.Second, 8 * time.Second
	c, tx := u.AsCreature(), q.tx
	if c == nil || q.target.AsUnit() == nil || c.InCombat() || c.Mind.Evading || c.Mind.Gesturing {
		return failed
	}
	tx.Halt(u)
	if c.Mind.Gesturing = true; c.Mind.RestUntil.Before(tx.Now().Add(goesOn)) {
		c.Mind.RestUntil = tx.Now().Add(goesOn)
	}
	facing, towards := c.Position().O, c.Position().Bearing(q.target.Position())
	tx.After(&c.Object, makes, func(tx *world.Tx) {
		if c.Alive() && !c.InCombat() {
			ai.Face(tx, c, towards)
			animate(tx, u, emote)
		}
	})
	tx.After(&c.Object, turnsBack, func(tx *world.Tx) {
		if c.Mind.Gesturing = false; c.Alive() && !c.InCombat() {
			ai.Face(tx, c, facing)
			animate(tx, u, 0)
		}
	})
	return done
}

// animate plays an emote, or begins one that lasts. Zero ends that.
func animate(tx *world.Tx, u *world.Unit, emote uint32) {
	if emote == 0 || tx.Content().Animations[emote] {
		u.SetUint(field.UnitNPCEmoteState, emote)
	} else {
		tx.Broadcast(&u.Object, &packet.Emote{Emote: emote, Unit: u.GUID}, world.Everyone)
	}
}

func playSound(q cue, o *world.Object) outcome {
	const forTarget, fadesWithDistance, forZone = 0x1, 0x2, 0x4
	var sound packet.Packet = &packet.PlaySound{Sound: q.Data[0]}
	flags := q.Data[1]
	if flags&fadesWithDistance != 0 {
		sound = &packet.PlayObjectSound{Sound: q.Data[0], Object: o.GUID}
	}
	switch {
	case flags&forTarget != 0:
		tell(q.audience(onlyTheTarget), sound)
		return doneIf(q.target.AsPlayer() != nil)
	case flags == forZone:
		tell(q.playersInZone(), sound)
	default:
		q.tx.Broadcast(o, sound, world.Everyone)
	}
	return done
}

// withField makes a command of a change to one of the source's update fields, but for those that say what it is.
func withField(change func(cue, field.Index)) command {
	return by(source, func(q cue, o *world.Object) outcome {
		if q.Data[0] <= uint32(field.ObjectEntry) || q.Data[0] >= uint32(o.Type().Count()) {
			return failed
		}
		if change(q, field.Index(q.Data[0])); o.AsCreature() != nil {
			ai.Wake(q.tx, o.AsCreature()) // it may have become able to attack
		}
		return done
	})
}

func switchFlags(q cue, i field.Index) {
	const set, remove = 1, 2
	flags, how := q.Data[1], q.Data[2]
	q.source.SetFlags(i, flags, how == set || how != remove && !q.source.Has(i, flags))
}

func arm(q cue, c *world.Creature) {
	if q.on(0) {
		spawn.Rearm(q.tx, c)
		return
	}
	for slot, entry := range q.Ints[:3] {
		if entry >= 0 {
			spawn.Arm(c, slot, q.tx.Content().ItemTemplates[uint32(entry)])
		}
	}
}

// model returns the display that the cue names, by its own number or by a creature's.
func (q cue) model() uint32 {
	if q.on(1) {
		return q.Data[0]
	} else if template := q.tx.Content().CreatureTemplates[q.Data[0]]; template != nil {
		return template.Looks[0].Display
	}
	return 0
}

func disguise(q cue, u *world.Unit) {
	display, scale := cmp.Or(q.model(), u.Uint(field.UnitNativeDisplayID)), float32(0)
	c := u.AsCreature()
	if c == nil {
		u.SetUint(field.UnitDisplayID, display)
		return
	}
	for _, look := range c.Template.Looks {
		if look.Display == display {
			scale = look.Scale
		}
	}
	c.Wear(q.tx.Content().Display(display), scale)
}
