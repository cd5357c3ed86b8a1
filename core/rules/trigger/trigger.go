// Package trigger acts on the area triggers that players step into: inns and portals. Its functions
// run in the player's map.
package trigger

import (
	"fmt"
	"time"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/condition"
	"github.com/castellan-server/castellan/core/rules/move"
	"github.com/castellan-server/castellan/core/rules/progress"
	"github.com/castellan-server/castellan/core/world"
)

// lag is how many yards a client may be ahead of the last position that it reported.
const lag = 5

// Stepped is emitted when a player has stepped into a trigger, before it rests there or is sent on.
type Stepped struct {
	Tx      *world.Tx
	Player  *world.Player
	Trigger *content.AreaTrigger
	// Scripted says that its scripts are to run: the player meets its condition, and it is not cooling down.
	Scripted bool
}

// cooldowns says when each trigger of a map runs its scripts again, for anybody.
type cooldowns struct{ until map[uint32]time.Time }

// fire reports whether a trigger's scripts run for a player, and if so starts its cooldown.
func fire(tx *world.Tx, p *world.Player, t *content.AreaTrigger) bool {
	cooling := world.Local(tx, func(*world.Tx) *cooldowns { return &cooldowns{make(map[uint32]time.Time)} })
	if tx.Now().Before(cooling.until[t.ID]) || !condition.Met(tx, t.Condition, &p.Object, &p.Object) {
		return false
	}
	cooling.until[t.ID] = tx.Now().Add(time.Duration(t.Cooldown) * time.Second)
	return true
}

// Step acts on a trigger, if the player is where its client says.
func Step(tx *world.Tx, p *world.Player, req *packet.AreaTrigger) {
	t := tx.Content().AreaTriggers[req.Trigger]
	if t == nil || p.Path != nil || p.Teleport != nil || p.Cheats.Has(world.CheatIgnoreTriggers) || !t.Holds(p.Location(), lag) {
		return
	}
	if event.Emit(tx.Bus(), Stepped{tx, p, t, fire(tx, p, t)}); t.Inn {
		progress.EnterInn(tx, p, t)
	} else if t.Portal != nil && p.Teleport == nil { // a listener may have sent it elsewhere
		pass(tx, p, t.Portal)
	}
}

func pass(tx *world.Tx, p *world.Player, portal *content.Portal) {
	tooLow := p.Level() < portal.Level && !tx.Settings().IgnorePortalLevels
	switch {
	case p.InGMMode() || p.Cheats.Has(world.CheatTriggerPass) || !tooLow && condition.Holds(tx, p, &p.Object, portal.Condition):
		if !move.Admitted(tx, p, portal.Map) {
			return
		}
		if err := move.Teleport(tx, p, portal.Destination()); err != nil {
			tx.Log().WithError(err).Warnf("area trigger %d leads nowhere", portal.Trigger)
		}
	case portal.Refusal != "":
		p.Send(&packet.AreaTriggerMessage{Text: portal.Refusal})
	case tooLow:
		p.Send(&packet.AreaTriggerMessage{Text: fmt.Sprintf("You must be at least level %d to enter.", portal.Level)})
	}
}
