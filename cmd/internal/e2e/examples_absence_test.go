package e2e

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/world"
)

// tryAbsence gives commands a character that is not playing, and looks at what it finds when it comes back.
func tryAbsence(x *showroom) {
	const intellect, frozen, shieldBlock = 1459, 9454, 2565
	x.Run("character level Bob 20")
	x.Run(fmt.Sprint("on Bob cast self ", 2687))
	x.bob.GoTo(pasture)
	x.bob.Quit()
	for _, line := range []string{"freeze", "aura 1459 60", "aura 2565 60", "unaura 2565", "cooldown clear", "itemmove 15 33", "setskill 43 77", "taxicheat on", "start", "deplenish"} {
		x.ra.Run("on Bob " + line)
	}
	x.Clock.Advance(20 * time.Second)
	expectIn(x.T, x.ra.Run("on Bob list auras"), "Freeze", "Arcane Intellect")
	expectIn(x.T, x.ra.Run("on Bob unit aiinfo"), "nobody")
	x.bob = x.Player("Bob")
	for what, holds := range map[string]func() bool{
		"frozen": x.bobBears(frozen), "buffed": x.bobBears(intellect), "without the aura that was taken": not(x.bobBears(shieldBlock)),
		"at home": x.standsAt("Bob", 0, northshire.X, northshire.Y, 1), "all but dead": x.bobShows(field.UnitHealth, 1),
		"as the commands left him": x.bobs(func(p *world.Player) bool {
			return len(p.Magic.Cooldowns) == 0 && p.Goods.At(world.Own(33)) != nil && p.Skill(43).Value == 77 && p.Options&world.OptionAllFlights != 0
		}),
	} {
		expectValue(x.T, "that Bob is "+what, holds(), true)
	}
	x.bob.Quit()
	x.ra.Run("namedie Bob")
	x.bob = x.Player("Bob")
	expectValue(x.T, "that Bob lives", x.bobs((*world.Player).Alive)(), false)
}

// tryRaces takes a human to the Horde.
func tryRaces(x *showroom) {
	const pinto, stormwindFaction, orgrimmar, common, orcish, perception, bloodFury = 2414, 72, 76, 668, 669, 20600, 20572
	pair := x.World.Content().ItemPairs[0]
	for _, line := range []string{"modify rep 72 exalted", fmt.Sprint("additem ", pinto), fmt.Sprint("additem ", pair.Alliance), "quest add 7", `guild create Bob "Old Friends"`} {
		x.ra.Run("on Bob " + line)
	}
	expectRefusals(x.Realm, command.Conflict, map[string]string{"on Bob character race 2": "guild uninvite Bob", "on Bob character race 1": "already"})
	x.Run(`guild delete "Old Friends"`)
	forgotten := gets(x.alice, func(p *packet.InvalidatePlayer) bool { return p.Player == x.bob.GUID })
	x.ra.Run("on Bob character race 2")
	x.bob.ExpectDisconnect()
	x.bob = x.Player("Bob")
	x.alice.Do()
	for what, holds := range map[string]func() bool{
		"Alice's client forgets him": forgotten, "he looks like an orc": x.bobShows(field.UnitDisplayID, 51), "he is in Orgrimmar": x.standsAt("Bob", 1, 1633, -4439, 1),
		"he has an orc's spells": x.bobs(func(p *world.Player) bool {
			return p.Knows(orcish) && p.Knows(bloodFury) && !p.Knows(common) && !p.Knows(perception)
		}),
		"his item is exchanged": x.owns("Bob", pair.Horde, 1), "his horse is gone": x.owns("Bob", pinto, 0),
		"he has a wolf": x.bobs(func(p *world.Player) bool {
			return slices.ContainsFunc(p.Goods.Items, func(it world.Item) bool { return strings.Contains(it.Template.Name, "Wolf") })
		}),
		"Orgrimmar exalts him": x.told("character reputation Bob", fmt.Sprint(orgrimmar, " - Orgrimmar: Exalted")),
		"Stormwind hates him":  x.told("character reputation Bob", fmt.Sprint(stormwindFaction, " - Stormwind: Hated")),
	} {
		expectValue(x.T, "that "+what, holds(), true)
	}
}
