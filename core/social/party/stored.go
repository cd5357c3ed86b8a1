package party

import (
	"context"
	"fmt"

	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/world"
)

type partyRow struct {
	ID        uint32            `db:"group_id"`
	Leader    uint32            `db:"leader_guid"`
	Method    packet.LootMethod `db:"loot_method"`
	Threshold uint8             `db:"loot_threshold"`
	Master    uint32            `db:"looter_guid"`
	Icon1     uint32            `db:"icon1"`
	Icon2     uint32            `db:"icon2"`
	Icon3     uint32            `db:"icon3"`
	Icon4     uint32            `db:"icon4"`
	Icon5     uint32            `db:"icon5"`
	Icon6     uint32            `db:"icon6"`
	Icon7     uint32            `db:"icon7"`
	Icon8     uint32            `db:"icon8"`
	Raid      bool              `db:"is_raid"`
}

type memberRow struct {
	Party uint32 `db:"group_id"`
	world.Member
}

// load reads the parties, and mends those whose characters were deleted behind the server's back.
func (s *Service) load(ctx context.Context) error {
	rows, err := store.Select[partyRow](ctx, s.config.DB, "SELECT * FROM `groups` ORDER BY group_id")
	if err != nil {
		return fmt.Errorf("reading the parties: %w", err)
	}
	all, err := store.Select[memberRow](ctx, s.config.DB, `SELECT m.group_id, m.member_guid, m.assistant, m.subgroup, c.name
		FROM group_member m JOIN characters c ON c.guid = m.member_guid WHERE c.account <> 0 ORDER BY m.group_id, m.member_guid`)
	if err != nil {
		return fmt.Errorf("reading the parties' members: %w", err)
	}
	members := make(map[uint32][]world.Member)
	for _, row := range all {
		members[row.Party] = append(members[row.Party], row.Member)
	}
	var mended []*world.Party
	for _, row := range rows {
		s.lastID = row.ID
		party := s.assemble(row, members[row.ID])
		if len(party.Members) < 2 {
			s.store(row.ID, nil)
			continue
		}
		if s.publish(party); party.Leader != row.Leader || len(party.Members) != len(members[row.ID]) {
			s.store(row.ID, nil) // first, since no two rows may name one leader
			mended = append(mended, party)
		}
	}
	for _, party := range mended {
		s.store(party.ID, party)
	}
	return nil
}

func (s *Service) assemble(row partyRow, members []world.Member) *world.Party {
	party := &world.Party{
		ID: row.ID, Leader: row.Leader, Raid: row.Raid, Method: min(row.Method, packet.NeedBeforeGreed), Master: row.Master, Threshold: row.Threshold,
	}
	for icon, target := range []uint32{row.Icon1, row.Icon2, row.Icon3, row.Icon4, row.Icon5, row.Icon6, row.Icon7, row.Icon8} {
		party.Icons[icon] = packet.PlayerGUID(target)
	}
	for _, m := range members {
		if s.Of(m.ID) == nil && vacancy(party) >= 0 {
			if !hasRoom(party, m.Subgroup) {
				m.Subgroup = uint8(vacancy(party))
			}
			party.Members = append(party.Members, m)
		}
	}
	if party.Member(party.Leader) == nil && len(party.Members) > 0 {
		party.Leader = party.Members[0].ID
	}
	if party.Member(party.Master) == nil {
		party.Master = party.Leader
	}
	return party
}

// store queues a party's rows to be replaced or, for nil, deleted. The icons' columns have room only for players.
func (s *Service) store(id uint32, party *world.Party) {
	if party != nil && party.Battle {
		return
	}
	err := s.config.DB.Enqueue(func(ctx context.Context, tx *store.Tx) error {
		for _, table := range []string{"group_member", "`groups`"} {
			if _, err := tx.Exec(ctx, "DELETE FROM "+table+" WHERE group_id = ?", id); err != nil {
				return err
			}
		}
		if party == nil {
			return nil
		}
		return insert(ctx, tx, party)
	}, nil)
	if err != nil {
		s.config.Log.WithError(err).Errorf("could not store party %d", id)
	}
}

func insert(ctx context.Context, tx *store.Tx, party *world.Party) error {
	values := []any{party.ID, party.Leader, uint8(party.Method), party.Threshold, party.Master, party.Raid}
	for _, target := range party.Icons {
		if !target.IsPlayer() {
			target = 0
		}
		values = append(values, target.Low())
	}
	_, err := tx.Exec(ctx, "INSERT INTO `groups` "+`(main_tank_guid, main_assistant_guid, group_id, leader_guid, loot_method, loot_threshold,
		looter_guid, is_raid, icon1, icon2, icon3, icon4, icon5, icon6, icon7, icon8) VALUES (0, 0, `+store.Placeholders(len(values))+`)`, values...)
	for i := 0; err == nil && i < len(party.Members); i++ {
		m := party.Members[i]
		_, err = tx.Exec(ctx, `INSERT INTO group_member (group_id, member_guid, assistant, subgroup) VALUES (?, ?, ?, ?)`, party.ID, m.ID, m.Assistant, m.Subgroup)
	}
	return err
}
