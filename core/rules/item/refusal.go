package item

import (
	"errors"
	"fmt"

	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/world"
)

// Refusal is the error for something that the rules of items forbid.
type Refusal struct{ packet.InventoryFailure }

// refuse names up to two items, which the client then unlocks.
func refuse(result packet.InventoryResult, about ...*world.Item) error {
	r := &Refusal{packet.InventoryFailure{Result: result}}
	if len(about) > 0 && about[0] != nil {
		r.Item = about[0].GUID()
		if result == packet.InventoryLevelTooLow {
			r.Level = uint32(about[0].Template.RequiredLevel)
		}
	}
	if len(about) > 1 && about[1] != nil {
		r.Other = about[1].GUID()
	}
	return r
}

var reasons = map[packet.InventoryResult]string{
	packet.InventoryFull:           "the bags are full",
	packet.InventoryTooManyOwned:   "a character can't own that many of the item",
	packet.InventoryNotEnoughMoney: "there is not enough money",
	packet.InventoryItemNotFound:   "the character doesn't have that many of the item",
	packet.InventoryBagNotEmpty:    "the bag is not empty",
	packet.InventoryWrongSlot:      "it does not fit that slot",
	packet.InventoryWrongBag:       "it does not fit that bag",
	packet.InventoryCantEquip:      "it can't be equipped",
	packet.InventoryLevelTooLow:    "the character's level is too low for it",
	packet.InventoryNoProficiency:  "the character lacks the skill for it",
	packet.InventoryNeverUsable:    "the character can never use it",
	packet.InventoryDead:           "the character is dead",
}

func (r *Refusal) Error() string {
	if reason, ok := reasons[r.Result]; ok {
		return reason
	}
	return fmt.Sprintf("refused with inventory result %d", r.Result)
}

// ResultOf returns the client's reason for an error, which is "not now" for any but a Refusal.
func ResultOf(err error) packet.InventoryResult {
	if refusal, ok := errors.AsType[*Refusal](err); ok {
		return refusal.Result
	}
	return packet.InventoryNotNow
}

// Report shows the client why something was refused.
func Report(p *world.Player, err error) {
	failure := packet.InventoryFailure{Result: packet.InventoryNotNow}
	if refusal, ok := errors.AsType[*Refusal](err); ok {
		failure = refusal.InventoryFailure
	}
	p.Send(&failure)
}
