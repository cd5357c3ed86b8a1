package character

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/world"
)

// ErrNotFound means that there is no such character.
var ErrNotFound = errors.New("no such character")

// Summary is what is stored about a character, as of its last save.
type Summary struct {
	world.Identity
	content.Location
	Level    uint8  `db:"level"`
	Zone     uint32 `db:"zone"`
	Money    uint32 `db:"money"`
	Played   uint32 `db:"played_time_total"` // seconds
	LastSeen int64  `db:"logout_time"`       // Unix time
	// Deleted is when it was deleted, for one that can be restored; Name and Account are those that it had.
	Deleted int64 `db:"deleted_time"`
}

// Filter selects characters. All of its conditions must hold; a zero field is none.
type Filter struct {
	ID            uint32
	Account       account.ID
	Name          string // in any letter case
	NameContains  string
	Deleted       bool      // those that can be restored, in place of the living
	DeletedBefore time.Time // with Deleted
	After         uint32    // for paging: only higher ids
	Limit         int
}

// Search returns the characters that match, by rising id.
func (s *Service) Search(ctx context.Context, f Filter) ([]Summary, error) {
	return search(ctx, s.config.DB, f)
}

func search(ctx context.Context, db store.Querier, f Filter) ([]Summary, error) {
	name, owner, conditions := "name", "account", []string{"account <> 0"}
	if f.Deleted {
		name, owner, conditions = "deleted_name", "deleted_account", []string{"deleted_time IS NOT NULL"}
	}
	var args []any
	where := func(wanted bool, condition string, values ...any) {
		if wanted {
			conditions, args = append(conditions, condition), append(args, values...)
		}
	}
	where(f.ID != 0, "guid = ?", f.ID)
	where(f.After != 0, "guid > ?", f.After)
	where(f.Account != 0, owner+" = ?", f.Account)
	where(f.Name != "", name+" = ?", Normalize(f.Name))
	// SQLite folds only ASCII, so look for the text both as it would start a name and as it would go on.
	where(f.NameContains != "", "(INSTR("+name+", ?) > 0 OR INSTR("+name+", ?) > 0)", Normalize(f.NameContains), strings.ToLower(f.NameContains))
	where(!f.DeletedBefore.IsZero(), "deleted_time < ?", f.DeletedBefore.Unix())

	query := `SELECT guid, ` + owner + ` AS account, ` + name + ` AS name, race, class, gender, level, zone, money, map,
		position_x, position_y, position_z, orientation, played_time_total, logout_time, deleted_time
		FROM characters WHERE ` + strings.Join(conditions, " AND ") + ` ORDER BY guid`
	if f.Limit > 0 {
		query, args = query+" LIMIT ?", append(args, f.Limit)
	}
	found, err := store.Select[Summary](ctx, db, query, args...)
	// MySQL takes é for e, and the game does not.
	return slices.DeleteFunc(found, func(c Summary) bool { return f.Name != "" && !strings.EqualFold(c.Name, f.Name) }), err
}

// Find returns the character with a name, or ErrNotFound.
func (s *Service) Find(ctx context.Context, name string) (Summary, error) {
	if name == "" || !isWord(name) {
		return Summary{}, ErrNotFound
	}
	return first(s.Search(ctx, Filter{Name: name}))
}

// Get returns the character with an id, or ErrNotFound.
func (s *Service) Get(ctx context.Context, id uint32) (Summary, error) {
	if id == 0 {
		return Summary{}, ErrNotFound
	}
	return first(s.Search(ctx, Filter{ID: id}))
}

func first(found []Summary, err error) (Summary, error) {
	if err == nil && len(found) == 0 {
		err = ErrNotFound
	}
	if err != nil {
		return Summary{}, err
	}
	return found[0], nil
}

// Describe answers a client that has met a character's GUID for the first time.
func (s *Service) Describe(ctx context.Context, guid packet.GUID) (*packet.NameResponse, error) {
	var who world.Identity
	if h := s.Playing(guid.Low()); h != nil {
		who = h.Identity
	} else if stored, err := s.Get(ctx, guid.Low()); err == nil {
		who = stored.Identity
	} else {
		return nil, err
	}
	return &packet.NameResponse{GUID: guid, Name: who.Name, Race: uint8(who.Race), Gender: uint8(who.Gender), Class: uint8(who.Class)}, nil
}

// List returns an account's characters as its selection screen shows them.
func (s *Service) List(ctx context.Context, owner account.ID) (*packet.CharList, error) {
	rows, err := store.Select[row](ctx, s.config.DB, `SELECT * FROM characters WHERE account = ? ORDER BY guid LIMIT ?`, owner, packet.MaxCharacters)
	list, catalog := new(packet.CharList), s.config.World.Content()
	for _, r := range rows {
		if catalog.Starts[content.Breed{Race: r.Race, Class: r.Class}] != nil {
			list.Characters = append(list.Characters, r.portrait(catalog))
		}
	}
	if err != nil {
		return nil, err
	}
	return list, errors.Join(s.addPets(ctx, owner, list), s.addGuilds(ctx, owner, list))
}

// addGuilds names each character's guild, whose tabard the selection screen shows.
func (s *Service) addGuilds(ctx context.Context, owner account.ID, list *packet.CharList) error {
	type memberRow struct {
		ID    uint32 `db:"guid"`
		Guild uint32 `db:"guild_id"`
	}
	members, err := store.Select[memberRow](ctx, s.config.DB, `SELECT m.guid, m.guild_id FROM guild_member m JOIN characters c ON c.guid = m.guid WHERE c.account = ?`, owner)
	for _, m := range members {
		if at := slices.IndexFunc(list.Characters, func(c packet.Character) bool { return c.GUID.Low() == m.ID }); at >= 0 {
			list.Characters[at].GuildID = m.Guild
		}
	}
	return err
}

// addPets shows each living character with the living pet that it had out.
func (s *Service) addPets(ctx context.Context, owner account.ID, list *packet.CharList) error {
	type petRow struct {
		Owner   uint32 `db:"owner_guid"`
		Entry   uint32 `db:"entry"`
		Display uint32 `db:"display_id"`
		Level   uint32 `db:"level"`
	}
	pets, err := store.Select[petRow](ctx, s.config.DB, `SELECT p.owner_guid, p.entry, p.display_id, p.level FROM character_pet p
		JOIN characters c ON c.guid = p.owner_guid WHERE c.account = ? AND p.slot = ? AND p.current_health > 0`, owner, world.PetAtHand)
	for _, pet := range pets {
		at := slices.IndexFunc(list.Characters, func(c packet.Character) bool { return c.GUID.Low() == pet.Owner && c.Flags&packet.CharacterGhost == 0 })
		if t := s.config.World.Content().CreatureTemplates[pet.Entry]; t != nil && at >= 0 {
			c := &list.Characters[at]
			c.PetDisplayID, c.PetLevel, c.PetFamily = pet.Display, pet.Level, uint32(t.Family)
		}
	}
	return err
}

func (r *row) portrait(catalog *content.Catalog) packet.Character {
	c := packet.Character{
		GUID: packet.PlayerGUID(r.ID), Name: r.Name, Race: uint8(r.Race), Class: uint8(r.Class), Gender: uint8(r.Gender),
		Appearance: packet.Appearance(r.Appearance), Level: r.Level, Zone: r.Zone, Map: r.Map,
		Position: world.Wire(r.Position).Point(), FirstLogin: r.AtLogin&world.AtLoginFirst != 0,
	}
	for flag, set := range map[packet.CharacterFlags]bool{
		packet.CharacterHideHelm: r.Flags&world.PlayerHideHelm != 0, packet.CharacterHideCloak: r.Flags&world.PlayerHideCloak != 0,
		packet.CharacterGhost: r.Flags&world.PlayerGhost != 0, packet.CharacterMustRename: r.AtLogin&world.AtLoginRename != 0,
	} {
		if set {
			c.Flags |= flag
		}
	}
	var gear [gearSlots]packet.Gear
	for slot := range gear {
		if t := catalog.ItemTemplates[r.Gear.List[2*slot]]; t != nil {
			gear[slot] = packet.Gear{DisplayID: t.Display, InventoryType: uint8(t.Worn)}
		}
	}
	c.Equipment, c.FirstBag = [packet.EquipmentSlots]packet.Gear(gear[:]), gear[packet.EquipmentSlots]
	return c
}
