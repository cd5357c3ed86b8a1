package spawn

import (
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/packet"
)

// shownFlags lists the static flags that the client is told of, in the order of its own bits.
var shownFlags = [...]uint32{
	content.CreatureTameable, content.CreatureSeenByGhosts, content.CreatureBoss,
	content.CreatureNoWoundAnim, content.CreatureNoFactionTip, content.CreatureMoreAudible,
}

// DescribeCreature answers a client that has met a kind of creature for the first time.
func DescribeCreature(catalog *content.Catalog, locale content.Locale, req *packet.CreatureQuery) packet.Packet {
	t := catalog.CreatureTemplates[req.Entry]
	if t == nil {
		return &packet.CreatureResponse{Entry: req.Entry, Missing: true}
	}
	reply := &packet.CreatureResponse{
		Entry: t.ID, Name: catalog.CreatureNames.Text(t.ID, locale, t.Name), Subname: catalog.CreatureNames.Subtext(t.ID, locale, t.Title),
		Type: uint32(t.Type), Family: uint32(t.Family), Rank: uint32(t.Rank),
		PetSpellList: t.PetSpells, DisplayID: t.Looks[0].Display, Civilian: t.Civilian, RacialLeader: t.RacialLeader,
	}
	for bit, flag := range shownFlags {
		if t.StaticFlags&flag != 0 {
			reply.TypeFlags |= 1 << bit
		}
	}
	return reply
}

// DescribeObject answers a client that has met a kind of game object for the first time.
func DescribeObject(catalog *content.Catalog, locale content.Locale, req *packet.GameObjectQuery) packet.Packet {
	t := catalog.ObjectTemplates[req.Entry]
	if t == nil {
		return &packet.GameObjectResponse{Entry: req.Entry, Missing: true}
	}
	return &packet.GameObjectResponse{Entry: t.ID, Type: uint32(t.Type), DisplayID: t.Display, Name: catalog.ObjectNames.Text(t.ID, locale, t.Name), Data: t.Data}
}
