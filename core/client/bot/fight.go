package bot

import (
	"context"
	"time"

	"github.com/castellan-server/castellan/core/client"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
)

const (
	// A bot closes to armsLength when what it wants is beyond reach, and hunts within huntingGround of its home. All are in yards.
	armsLength, reach, huntingGround = 2, 4, 200
	// stalemate is how long it goes on with a fight in which it does no harm.
	stalemate = 30 * time.Second
)

func (b *Bot) shun(guid packet.GUID, d time.Duration) { b.shunned[guid] = b.tally.Played + d }

func (b *Bot) defend(ctx context.Context) (bool, error) {
	foe, attacked := b.attacker()
	if !attacked {
		return false, nil
	}
	return true, b.fight(ctx, foe.GUID)
}

// hunt attacks the nearest creature that is no stronger than the bot.
func (b *Bot) hunt(ctx context.Context) (bool, error) {
	level := b.client.Self().Uint32(field.UnitLevel)
	for {
		prey, found := b.nearest(func(o client.Object) bool {
			worthwhile, known := b.quarry[o.Entry()]
			return (worthwhile || !known) && alive(o) && !taken(o) && !inCombat(o) && o.Uint32(field.UnitNPCFlags) == 0 &&
				o.Uint32(field.UnitLevel) <= level && distance(b.home, o.Position) <= huntingGround
		})
		if !found {
			return false, nil
		}
		if b.quarry[prey.Entry()] {
			return true, b.fight(ctx, prey.GUID)
		}
		if err := b.appraise(ctx, prey); err != nil {
			return false, err
		}
	}
}

// appraise finds out whether a kind of creature gives experience, and whether the server lets the bot attack it.
func (b *Bot) appraise(ctx context.Context, o client.Object) error {
	const critter, normalRank = 8, 0
	kind, err := b.client.QueryCreature(ctx, o.Entry())
	if b.quarry[o.Entry()] = false; err != nil || kind.Type == critter || kind.Rank != normalRank {
		return err
	}
	answer, err := b.askToAttack(ctx, o.GUID)
	if b.quarry[o.Entry()] = answer; err != nil {
		return err
	}
	return b.do(ctx, &packet.StopAttack{})
}

// askToAttack turns auto-attack on, and reports whether the server has agreed.
func (b *Bot) askToAttack(ctx context.Context, victim packet.GUID) (bool, error) {
	self := b.client.Self().GUID
	return b.client.Provokes(ctx, func(p packet.Packet) bool {
		started, ok := p.(*packet.AttackStarted)
		return ok && started.Attacker == self
	}, &packet.SetSelection{Target: victim}, &packet.StartAttack{Victim: victim})
}

// fight keeps at a creature until one of them is dead, or that leads nowhere.
func (b *Bot) fight(ctx context.Context, guid packet.GUID) error {
	agreed, err := b.askToAttack(ctx, guid)
	least, gainedAt := float32(1), b.tally.Played
	for ; err == nil; err = b.pause(ctx) {
		foe, inSight := b.client.Object(guid)
		if healthShare(foe) < least {
			least, gainedAt = healthShare(foe), b.tally.Played
		}
		_, ambushed := b.attacker()
		switch self := b.client.Self(); {
		case inSight && !alive(foe) && !taken(foe):
			return b.count(ctx, foe)
		case !agreed || b.tally.Played-gainedAt > stalemate:
			b.shun(guid, 5*time.Minute)
			return b.do(ctx, &packet.StopAttack{})
		case !inSight || !alive(self) || !alive(foe) || !inCombat(foe) && ambushed:
			return b.do(ctx, &packet.StopAttack{})
		case distance(self.Position, foe.Position) > reach:
			err = b.runTo(ctx, foe.Position, armsLength, b.disturbedBut(guid))
		default:
			err = b.strike(self, foe)
		}
		if err != nil {
			break
		}
	}
	return err
}

// strike faces a foe. A warrior spends its rage on its next swing, and a mage its mana on a fireball.
func (b *Bot) strike(self, foe client.Object) error {
	const heroicStrike, fireball, fireballTime = 78, 133, 2 * time.Second
	spell, power, cost := uint32(heroicStrike), field.UnitPower+1, uint32(150)
	if self.Byte(field.UnitBytes0, 1) == mage {
		spell, power, cost = fireball, field.UnitPower, 30
	}
	if facing := bearing(self.Position, foe.Position); facing != self.Position.Facing {
		if err := b.client.Face(facing); err != nil {
			return err
		}
	}
	if self.Uint32(power) < cost || b.tally.Played < b.castEnds {
		return nil
	}
	if b.tally.Casts++; spell == fireball {
		b.castEnds = b.tally.Played + fireballTime
	}
	return b.client.Send(&packet.CastSpell{Spell: spell, Aim: packet.Aim{Flags: packet.TargetUnit, Unit: foe.GUID}})
}

// disturbedBut is disturbed for a bot on its way to a creature: that one's attack stops it only once it is within reach.
func (b *Bot) disturbedBut(guid packet.GUID) func() bool {
	return func() bool {
		self := b.client.Self()
		if foe, _ := b.client.Object(guid); inCombat(foe) {
			return !alive(self) || distance(self.Position, foe.Position) <= reach
		}
		return b.disturbed()
	}
}

func (b *Bot) count(ctx context.Context, foe client.Object) error {
	b.tally.Kills, b.idle = b.tally.Kills+1, 0
	kind, err := b.client.QueryCreature(ctx, foe.Entry())
	if err == nil {
		b.report("has killed %s", kind.Name)
	}
	return err
}

// loot takes all that fits from a corpse that is the bot's.
func (b *Bot) loot(ctx context.Context) (bool, error) {
	corpse, found := b.nearest(lootable)
	if !found {
		return false, nil
	}
	if err := b.runTo(ctx, corpse.Position, armsLength, b.disturbed); err != nil || b.disturbed() {
		return true, err
	}
	err := b.do(ctx, &packet.OpenLoot{Source: corpse.GUID})
	if err == nil {
		err = b.empty(ctx)
	}
	if left, _ := b.client.Object(corpse.GUID); lootable(left) { // its bags are full, or it has no use for the rest
		b.shun(corpse.GUID, 5*time.Minute)
	}
	return true, err
}

// empty takes what an open loot window shows, and closes it. On a tour it leaves what no quest needs, to keep room for rewards.
func (b *Bot) empty(ctx context.Context) error {
	window := b.window.Swap(nil)
	if window == nil {
		return nil
	}
	for _, it := range window.Items {
		if tour := b.config.Tour; tour != nil && tour.Sources[it.Entry] == 0 {
			continue
		}
		got, err := b.client.Provokes(ctx, func(p packet.Packet) bool { return p.Opcode() == packet.SMsgLootRemoved }, &packet.TakeLoot{Slot: it.Slot})
		if err != nil {
			return err
		} else if got {
			b.tally.Items += int(it.Count)
		}
	}
	b.tally.Copper += window.Money
	return b.do(ctx, &packet.TakeLootMoney{}, &packet.ReleaseLoot{Source: window.Source})
}
