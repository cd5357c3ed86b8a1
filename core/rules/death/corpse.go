package death

import (
	"context"
	"time"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/move"
	"github.com/castellan-server/castellan/core/rules/save"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/world"
)

const (
	// A character's corpse and bones are numbered after it, clear of the corpses of an imported realm.
	firstCorpse, firstBones = 1 << 30, 1 << 31
	corpseLasts, bonesLast  = 3 * 24 * time.Hour, time.Hour
	// reclaimRange is how near its corpse, in yards, a ghost must be.
	reclaimRange = 39
)

// Flags of field.CorpseFlags.
const (
	corpseBones     = 0x01
	corpseUsual     = 0x04 // set on every one
	corpseHideHelm  = 0x08
	corpseHideCloak = 0x10
)

// showRemains puts a player's corpse into its map, or replaces it with bones.
func showRemains(tx *world.Tx, p *world.Player, body bool) {
	remains, id, lasts := *p.Remains, p.Remains.ID, corpseLasts
	if !body {
		id, lasts = firstBones+p.ID, bonesLast
	}
	c := newCorpse(p, id, remains.Position, body)
	place := func(tx *world.Tx) {
		for _, guid := range [...]packet.GUID{packet.NewGUID(packet.HighCorpse, 0, remains.ID), c.GUID} {
			if old := tx.Object(guid); old != nil {
				tx.Remove(old)
			}
		}
		if body || tx.Settings().Bones {
			tx.Add(&c.Object)
			tx.After(&c.Object, lasts, func(tx *world.Tx) { tx.Remove(&c.Object) })
		}
	}
	if remains.Map == tx.MapID() && remains.Instance == tx.Instance() {
		place(tx)
	} else if !tx.Content().Maps[remains.Map].Instanced() {
		tx.World().Map(remains.Map).Post(place)
	} else if there := tx.World().Loaded(remains.Map, remains.Instance); there != nil {
		there.Post(place)
	}
}

func newCorpse(p *world.Player, id uint32, at content.Position, body bool) *world.Corpse {
	c := world.NewCorpse(id, at)
	c.SetGUID(field.CorpseOwner, p.GUID)
	for i, coordinate := range [...]float32{at.O, at.X, at.Y, at.Z} {
		c.SetFloat(field.CorpseFacing+field.Index(i), coordinate)
	}
	c.SetUint(field.CorpseDisplayID, p.Uint(field.UnitNativeDisplayID))
	looks := [...]world.ByteField{world.ByteRace, world.ByteGender, world.ByteSkin, world.ByteFace, world.ByteHairStyle, world.ByteHairColor, world.ByteFacialHair}
	for i, look := range looks {
		c.SetByte(world.ByteField(field.CorpseBytes1)*4+1+world.ByteField(i), p.Byte(look))
	}
	c.SetUint(field.CorpseFlags, corpseUsual)
	c.SetFlags(field.CorpseFlags, corpseBones, !body)
	c.SetFlags(field.CorpseFlags, corpseHideHelm, p.Has(field.PlayerFlags, world.PlayerHideHelm))
	c.SetFlags(field.CorpseFlags, corpseHideCloak, p.Has(field.PlayerFlags, world.PlayerHideCloak))
	for _, it := range p.Goods.Items {
		if body && it.Place.Worn() {
			c.SetUint(field.CorpseItems+field.Index(it.Place.Slot), it.Template.Display|uint32(it.Template.Worn)<<24)
		}
	}
	return c
}

// Locate tells a ghost where its corpse lies or, if that is in a dungeon and the ghost is not, where the entrance is.
func Locate(tx *world.Tx, p *world.Player, _ *packet.CorpseQuery) {
	reply := new(packet.CorpseLocation)
	if r := p.Remains; r != nil {
		reply = &packet.CorpseLocation{Found: true, Map: r.Map, Position: world.Wire(r.Position).Point(), CorpseMap: r.Map}
		if m := tx.Content().Maps[r.Map]; r.Map != p.Map && m.Instanced() && m.EntranceMap >= 0 {
			const skyHigh = 2000
			reply.Map, reply.Position = uint32(m.EntranceMap), packet.Vec3{X: m.EntranceX, Y: m.EntranceY}
			reply.Position.Z, _ = tx.Terrain().Floor(reply.Map, content.Position{X: m.EntranceX, Y: m.EntranceY, Z: skyHigh}.Point())
		}
	}
	p.Send(reply)
}

// Reclaim brings a ghost that has waited near its corpse back to life: in a battleground with all of its health
// and mana, and not before the doors open.
func Reclaim(tx *world.Tx, p *world.Player, _ *packet.ReclaimCorpse) {
	if r := p.Remains; r != nil && r.Map == p.Map && r.Distance(p.Position()) <= reclaimRange && waitLeft(tx, p) == 0 && !move.Penned(tx, p) {
		if Revive(tx, p); p.Battle.Match != 0 {
			p.SetHealth(p.Uint(field.UnitMaxHealth))
			p.SetUint(field.UnitPower, p.Uint(field.UnitMaxPower))
		}
	}
}

// row is a row of corpse.
type row struct {
	ID    uint32 `db:"guid"`
	Owner uint32 `db:"player_guid"`
	content.Location
	Since    int64  `db:"time"`
	Kind     uint8  `db:"corpse_type"` // zero for bones
	Instance uint32 `db:"instance"`
}

// Part returns what this package stores about a character: where its corpse lies.
func Part() save.Part {
	const reclaimable = 1
	return &save.Table[row]{
		Name: "corpse", Keys: 1,
		Load: func(ctx context.Context, from save.Source, p *world.Player) error {
			stored, err := store.Select[row](ctx, from.DB, `SELECT * FROM corpse WHERE player_guid = ? AND corpse_type <> 0 ORDER BY time`, p.ID)
			for _, r := range stored {
				if from.Content.Maps[r.Map] != nil && r.Valid() {
					p.Remains = &world.Remains{ID: r.ID, Location: r.Location, Instance: r.Instance, Since: time.Unix(r.Since, 0)}
				}
			}
			return err
		},
		Rows: func(p *world.Player) []row {
			if r := p.Remains; r != nil {
				return []row{{r.ID, p.ID, r.Location, r.Since.Unix(), reclaimable, r.Instance}}
			}
			return nil
		},
	}
}

// ClearOld deletes the stored corpses and bones that have lain their time, and returns how many they were.
// It leaves those of characters that are playing. A ghost whose corpse is gone comes back to life at its next login.
func ClearOld(ctx context.Context, db *store.DB, now time.Time) (int64, error) {
	result, err := db.Exec(ctx, `DELETE FROM corpse WHERE (time < ? OR corpse_type = 0 AND time < ?)
		AND player_guid NOT IN (SELECT guid FROM characters WHERE online <> 0)`, now.Add(-corpseLasts).Unix(), now.Add(-bonesLast).Unix())
	if err != nil {
		return 0, err
	}
	return result.RowsAffected()
}
