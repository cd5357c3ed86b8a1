package character

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/progress"
	"github.com/castellan-server/castellan/core/rules/save"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/world"
)

// passingFlags are the player flags that do not outlast a stay in the world.
const passingFlags = world.PlayerLeadsParty | world.PlayerFreeForAll | world.PlayerAFK | world.PlayerDND | world.PlayerGM

// gearSlots is how many slots equipment_cache covers: the equipment and the first bag.
const gearSlots = packet.EquipmentSlots + 1

// row is a row of characters.
type row struct {
	world.Identity
	content.Appearance
	content.Location
	Berth
	world.HonorRecord
	Level         uint8                                        `db:"level"`
	XP            uint32                                       `db:"xp"`
	Money         uint32                                       `db:"money"`
	Flags         uint32                                       `db:"player_flags"`
	Instance      uint32                                       `db:"instance_id"`
	Zone          uint32                                       `db:"zone"`
	TaxiNodes     save.Numbers[[8]uint32]                      `db:"known_taxi_mask"`
	Itinerary     string                                       `db:"current_taxi_path"` // flight points, with a space after each
	Online        bool                                         `db:"online"`
	Played        uint32                                       `db:"played_time_total"`
	PlayedAtLevel uint32                                       `db:"played_time_level"`
	Created       int64                                        `db:"create_time"`
	LastSeen      int64                                        `db:"logout_time"`
	Resting       bool                                         `db:"is_logout_resting"`
	RestBonus     float32                                      `db:"rest_bonus"`
	RespecSteps   uint32                                       `db:"reset_talents_multiplier"`
	LastRespec    int64                                        `db:"reset_talents_time"`
	StableSlots   uint8                                        `db:"stable_slots"`
	BankBagSlots  uint8                                        `db:"bank_bag_slots"`
	AtLogin       uint32                                       `db:"at_login_flags"`
	Options       uint32                                       `db:"extra_flags"`
	HighestRank   uint8                                        `db:"honor_highest_rank"`
	Watched       int32                                        `db:"watched_faction"`
	DeathsExpire  int64                                        `db:"death_expire_time"`
	Health        uint32                                       `db:"health"`
	Powers        [content.PowerCount]uint32                   `db:"power%d"`
	Explored      save.Numbers[[progress.ExploredWords]uint32] `db:"explored_zones"`
	Gear          save.Numbers[[2 * gearSlots]uint32]          `db:"equipment_cache"` // pairs of entry and enchantments
	Ammo          uint32                                       `db:"ammo_id"`
	ActionBars    uint8                                        `db:"action_bars"`
}

// Berth is where on a ship or a lift a character stands. Carrier is zero on firm ground.
type Berth struct {
	Carrier uint64  `db:"transport_guid"`
	Forward float32 `db:"transport_x"`
	Left    float32 `db:"transport_y"`
	Up      float32 `db:"transport_z"`
	Turned  float32 `db:"transport_o"`
}

type homeRow struct {
	Character uint32  `db:"guid"`
	Map       uint32  `db:"map"`
	Area      uint32  `db:"zone"`
	X         float32 `db:"position_x"`
	Y         float32 `db:"position_y"`
	Z         float32 `db:"position_z"`
}

type tutorialRow struct {
	Account account.ID `db:"account"`
	Seen    [8]uint32  `db:"tut%d,from0"`
}

func ownParts() []save.Part {
	return []save.Part{
		&save.Table[row]{Name: "characters", Keys: 1, Load: loadRow, Rows: func(p *world.Player) []row { return []row{rowOf(p)} }},
		&save.Table[homeRow]{Name: "character_homebind", Keys: 1, Load: save.Fill("character_homebind", loadHome), Rows: homeRows},
		&save.Table[tutorialRow]{Name: "character_tutorial", Keys: 1, Load: loadTutorials, Rows: tutorialRows},
	}
}

func loadRow(ctx context.Context, from save.Source, p *world.Player) error {
	r, err := store.Get[row](ctx, from.DB, `SELECT * FROM characters WHERE guid = ? AND account <> 0`, p.ID)
	if errors.Is(err, sql.ErrNoRows) {
		return ErrNotFound
	} else if err != nil {
		return err
	}
	return r.fill(from.Content, p)
}

func (r *row) fill(catalog *content.Catalog, p *world.Player) error {
	start := catalog.Starts[content.Breed{Race: r.Race, Class: r.Class}]
	if start == nil || r.Gender > content.Female {
		return fmt.Errorf("the world has no characters of race %d, class %d and gender %d", r.Race, r.Class, r.Gender)
	}
	p.Instance, p.Honor.HonorRecord = r.Instance, r.HonorRecord
	p.Identity, p.Zone, p.TaxiNodes, p.AtLogin, p.Options = r.Identity, r.Zone, r.TaxiNodes.List, r.AtLogin, r.Options
	if p.Place(r.Location); r.Carrier != 0 {
		offset := packet.Position{X: r.Forward, Y: r.Left, Z: r.Up, Facing: r.Turned}
		p.Motion = packet.MoveInfo{Flags: packet.MoveOnTransport, Transport: packet.GUID(r.Carrier), TransportOffset: offset}
	}
	for word := range strings.FieldsSeq(r.Itinerary) {
		stop, _ := strconv.ParseUint(word, 10, 32) // no flight leads to point 0
		p.Itinerary = append(p.Itinerary, uint32(stop))
	}
	p.Home, p.HomeArea = start.Location, start.Zone
	p.Goods.Money, p.Rest.Bonus, p.DeathsExpire = r.Money, r.RestBonus, time.Unix(r.DeathsExpire, 0)
	p.Respecs = world.Respecs{Steps: r.RespecSteps, Last: time.Unix(r.LastRespec, 0)}
	p.Retinue.StableSlots = r.StableSlots
	p.Created, p.LastSeen = time.Unix(r.Created, 0), time.Unix(r.LastSeen, 0)
	p.Played, p.PlayedAtLevel = time.Duration(r.Played)*time.Second, time.Duration(r.PlayedAtLevel)*time.Second

	for b, value := range map[world.ByteField]uint8{
		world.ByteSkin: r.Skin, world.ByteFace: r.Face, world.ByteHairStyle: r.HairStyle, world.ByteHairColor: r.HairColor,
		world.ByteFacialHair: r.FacialHair, world.ByteBankBagSlots: r.BankBagSlots,
		world.ByteActionBars: r.ActionBars, world.ByteHighestRank: r.HighestRank,
	} {
		p.SetByte(b, value)
	}
	p.SetUint(field.UnitLevel, uint32(max(r.Level, 1)))
	p.SetUint(field.PlayerXP, r.XP)
	p.SetUint(field.PlayerFlags, r.Flags&^passingFlags)
	p.SetFlags(field.PlayerFlags, world.PlayerResting, r.Resting)
	p.SetInt(field.PlayerWatchedFactionIndex, r.Watched)
	p.SetUint(field.PlayerAmmoID, r.Ammo)
	p.SetUint(field.UnitHealth, r.Health)
	for i, power := range r.Powers {
		p.SetUint(field.UnitPower+field.Index(i), power)
	}
	for i, word := range r.Explored.List {
		p.SetUint(field.PlayerExploredZones+field.Index(i), word)
	}
	return nil
}

func rowOf(p *world.Player) row {
	r := row{
		Identity: p.Identity, Location: p.Location(), Instance: p.Instance, Zone: p.Zone, Online: p.Playing() && !p.Gone(),
		Appearance: content.Appearance{
			Skin: p.Byte(world.ByteSkin), Face: p.Byte(world.ByteFace), HairStyle: p.Byte(world.ByteHairStyle),
			HairColor: p.Byte(world.ByteHairColor), FacialHair: p.Byte(world.ByteFacialHair),
		},
		Level: p.Level(), XP: p.Uint(field.PlayerXP), Money: p.Goods.Money, Health: p.Uint(field.UnitHealth),
		Flags: p.Uint(field.PlayerFlags) &^ passingFlags, AtLogin: p.AtLogin, Options: p.Options,
		Played: uint32(p.Played.Seconds()), PlayedAtLevel: uint32(p.PlayedAtLevel.Seconds()),
		Created: p.Created.Unix(), LastSeen: p.LastSeen.Unix(), RespecSteps: p.Respecs.Steps, LastRespec: max(p.Respecs.Last.Unix(), 0),
		Resting: p.Has(field.PlayerFlags, world.PlayerResting), RestBonus: p.Rest.Bonus, StableSlots: p.Retinue.StableSlots,
		BankBagSlots: p.Byte(world.ByteBankBagSlots), ActionBars: p.Byte(world.ByteActionBars), HighestRank: p.Byte(world.ByteHighestRank),
		Watched: p.Int(field.PlayerWatchedFactionIndex), Ammo: p.Uint(field.PlayerAmmoID), DeathsExpire: max(p.DeathsExpire.Unix(), 0),
	}
	if at := p.Motion.TransportOffset; p.Aboard() && (p.Teleport == nil || p.Teleport.Next == nil) {
		r.Berth = Berth{uint64(p.Motion.Transport.Low()), at.X, at.Y, at.Z, at.Facing}
	}
	r.TaxiNodes.List, r.HonorRecord = p.TaxiNodes, p.Honor.HonorRecord
	for _, stop := range p.Itinerary {
		r.Itinerary += fmt.Sprint(stop, " ")
	}
	for i := range r.Powers {
		r.Powers[i] = p.Uint(field.UnitPower + field.Index(i))
	}
	for i := range r.Explored.List {
		r.Explored.List[i] = p.Uint(field.PlayerExploredZones + field.Index(i))
	}
	for _, it := range p.Goods.Items {
		if slot := it.Place.Slot; it.Place.Bag == world.OnPerson && slot < gearSlots {
			r.Gear.List[2*slot], r.Gear.List[2*slot+1] = it.Template.ID, it.Enchantments[0].ID|it.Enchantments[1].ID<<16
		}
	}
	return r
}

func loadHome(catalog *content.Catalog, p *world.Player, r homeRow) {
	if at := (content.Position{X: r.X, Y: r.Y, Z: r.Z}); catalog.Maps[r.Map] != nil && at.Valid() {
		p.Home, p.HomeArea = content.Location{Map: r.Map, Position: at}, r.Area
	}
}

func homeRows(p *world.Player) []homeRow {
	return []homeRow{{p.ID, p.Home.Map, p.HomeArea, p.Home.X, p.Home.Y, p.Home.Z}}
}

func loadTutorials(ctx context.Context, from save.Source, p *world.Player) error {
	rows, err := store.Select[tutorialRow](ctx, from.DB, `SELECT * FROM character_tutorial WHERE account = ?`, p.Account)
	for _, r := range rows {
		p.Tutorials = r.Seen
	}
	return err
}

// tutorialRows has no row for an account that has seen none, so that making a character leaves the account's alone.
func tutorialRows(p *world.Player) []tutorialRow {
	if p.Tutorials == [8]uint32{} {
		return nil
	}
	return []tutorialRow{{p.Account, p.Tutorials}}
}
