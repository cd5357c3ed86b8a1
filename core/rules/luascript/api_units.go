package luascript

import (
	"math"

	lua "github.com/yuin/gopher-lua"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/ai"
	"github.com/castellan-server/castellan/core/rules/combat"
	"github.com/castellan-server/castellan/core/rules/npc"
	"github.com/castellan-server/castellan/core/rules/object"
	"github.com/castellan-server/castellan/core/rules/spawn"
	"github.com/castellan-server/castellan/core/rules/spell"
	"github.com/castellan-server/castellan/core/world"
)

// does adapts a method that has no result.
func does(f func(*world.Tx, *world.Object, args)) method {
	return func(tx *world.Tx, o *world.Object, a args) any { f(tx, o, a); return several{} }
}

// reads adapts a method that only looks at its thing.
func reads[T any](f func(*world.Object) T) method {
	return func(_ *world.Tx, o *world.Object, _ args) any { return f(o) }
}

func entityMethods() map[string]method {
	return map[string]method{
		"guid":     reads(func(o *world.Object) uint32 { return o.GUID.Low() }),
		"position": reads(func(o *world.Object) several { at := o.Position(); return several{at.X, at.Y, at.Z, at.O} }),
		"distance": func(_ *world.Tx, o *world.Object, a args) any {
			return o.Position().Distance(a.thing(2).object.Position())
		},
		"after": func(_ *world.Tx, _ *world.Object, a args) any { return a.startTimer(2, a.thing(1), false) },
		"every": func(_ *world.Tx, _ *world.Object, a args) any { return a.startTimer(2, a.thing(1), true) },
		"near": func(tx *world.Tx, o *world.Object, a args) any {
			found := []*world.Object{}
			for other := range tx.ObjectsNear(o.Position(), float32(a.number(2, 0, widestSearch))) {
				if other != o && (other.AsUnit() != nil || other.AsGameObject() != nil) {
					found = append(found, other)
				}
			}
			return found
		},
	}
}

const widestSearch = 250 // yards

func unitMethods() map[string]method {
	spells := func(tx *world.Tx) *spell.Engine { return seatOf(tx).host.spells }
	spellAt := func(tx *world.Tx, a args, n int) *content.Spell { return row(a, n, "spell", tx.Content().Spells) }
	return map[string]method{
		"name":       reads(func(o *world.Object) string { return o.AsUnit().DisplayName() }),
		"level":      reads(func(o *world.Object) uint8 { return o.AsUnit().Level() }),
		"alive":      reads(func(o *world.Object) bool { return o.AsUnit().Alive() }),
		"in_combat":  reads(func(o *world.Object) bool { return o.AsUnit().InCombat() }),
		"health":     reads(func(o *world.Object) uint32 { return o.Uint(field.UnitHealth) }),
		"max_health": reads(func(o *world.Object) uint32 { return o.Uint(field.UnitMaxHealth) }),
		"victim":     func(tx *world.Tx, o *world.Object, _ args) any { return tx.Object(o.AsUnit().Fight.Victim) },
		"enemies": func(tx *world.Tx, o *world.Object, _ args) any {
			found := []*world.Object{}
			for _, foe := range o.AsUnit().Fight.Foes {
				if enemy := tx.Object(foe.GUID); enemy != nil {
					found = append(found, enemy)
				}
			}
			return found
		},
		"set_health": does(func(_ *world.Tx, o *world.Object, a args) {
			if health := a.count(2); o.AsUnit().Alive() {
				o.AsUnit().SetHealth(min(health, o.Uint(field.UnitMaxHealth)))
			}
		}),
		"damage": does(func(tx *world.Tx, o *world.Object, a args) {
			if victim, amount := a.unit(2), a.count(3); victim.Alive() && victim.InWorld() && o.InWorld() {
				combat.Damage(tx, o.AsUnit(), victim, amount)
			}
		}),
		"cast": func(tx *world.Tx, o *world.Object, a args) any {
			order := spell.Order{Spell: spellAt(tx, a, 2), Caster: o.AsUnit(), Target: o.GUID, Triggered: a.OptBool(4, false)}
			if a.Get(3) != lua.LNil {
				order.Target = a.thing(3).guid
			}
			return o.InWorld() && spells(tx).Cast(tx, order) == packet.CastOK
		},
		"has_aura": func(_ *world.Tx, o *world.Object, a args) any { return o.AsUnit().Auras.Find(a.id(2)) != nil },
		"add_aura": func(tx *world.Tx, o *world.Object, a args) any {
			return spells(tx).Give(tx, o.AsUnit(), o.AsUnit(), spellAt(tx, a, 2).ID) != nil
		},
		"remove_aura": does(func(tx *world.Tx, o *world.Object, a args) { spells(tx).RemoveSpell(tx, o.AsUnit(), a.id(2)) }),
		"emote": does(func(tx *world.Tx, o *world.Object, a args) {
			tx.Broadcast(o, &packet.Emote{Emote: a.id(2), Unit: o.GUID}, world.Everyone)
		}),
	}
}

func creatureMethods() map[string]method {
	speak := func(kind packet.ChatType) method {
		return does(func(tx *world.Tx, o *world.Object, a args) { npc.Speak(tx, o.AsCreature(), kind, a.text(2)) })
	}
	return map[string]method{
		"entry":   reads(func(o *world.Object) uint32 { return o.AsCreature().Template.ID }),
		"say":     speak(packet.ChatMonsterSay),
		"yell":    speak(packet.ChatMonsterYell),
		"whisper": does(func(_ *world.Tx, o *world.Object, a args) { npc.Whisper(o.AsCreature(), a.player(2).Handle, a.text(3)) }),
		"attack": does(func(tx *world.Tx, o *world.Object, a args) {
			if enemy := a.unit(2); combat.CanAttack(tx, o.AsUnit(), enemy) {
				combat.Engage(tx, enemy, o.AsUnit(), float32(a.count(3)))
			}
		}),
		"evade": does(func(tx *world.Tx, o *world.Object, _ args) {
			if o.AsUnit().Alive() {
				ai.SendHome(tx, o.AsCreature())
			}
		}),
		"set_faction": does(func(_ *world.Tx, o *world.Object, a args) {
			o.SetUint(field.UnitFactionTemplate, uint32(a.whole(2, 1, math.MaxUint16)))
		}),
		"set_display": does(func(tx *world.Tx, o *world.Object, a args) {
			if _, known := tx.Content().DisplayModel[a.id(2)]; !known && tx.Content().HasClientData {
				a.ArgError(2, "is not in CreatureDisplayInfo.dbc")
			}
			spawn.SetDisplay(tx, o.AsCreature(), a.id(2))
		}),
		"despawn": does(func(tx *world.Tx, o *world.Object, a args) {
			back := a.seconds(2)
			unlessGone(tx, o, func(tx *world.Tx) { spawn.Despawn(tx, o.AsCreature(), back) })
		}),
		"menu": does(showMenu),
	}
}

func objectMethods() map[string]method {
	return map[string]method{
		"name":  reads(func(o *world.Object) string { return o.AsGameObject().Template.Name }),
		"entry": reads(func(o *world.Object) uint32 { return o.AsGameObject().Template.ID }),
		"switch": func(tx *world.Tx, o *world.Object, a args) any {
			return object.Switch(tx, o.AsGameObject(), a.seconds(2))
		},
		"reset": does(func(_ *world.Tx, o *world.Object, _ args) { object.Reset(o.AsGameObject()) }),
		"despawn": does(func(tx *world.Tx, o *world.Object, a args) {
			back := a.seconds(2)
			unlessGone(tx, o, func(tx *world.Tx) { spawn.DespawnObject(tx, o.AsGameObject(), back) })
		}),
		"menu": does(showMenu),
	}
}

// unlessGone runs f when the running job is over, since the rule that has set a hook off is not done with the entity.
func unlessGone(tx *world.Tx, o *world.Object, f func(*world.Tx)) {
	guid := o.GUID
	tx.Later(func(tx *world.Tx) {
		if tx.Object(guid) == o {
			f(tx)
		}
	})
}
