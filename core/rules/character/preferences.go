package character

import (
	"context"
	"crypto/md5"
	"database/sql"
	"errors"
	"math"

	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/reputation"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/world"
)

// Select records what the player has targeted. Meeting a faction's member puts it on the player's list.
func Select(tx *world.Tx, p *world.Player, req *packet.SetSelection) {
	p.SetGUID(field.UnitTarget, req.Target)
	if u := tx.Object(req.Target).AsUnit(); u != nil && p.Sees(&u.Object) {
		if template := tx.Content().FactionTemplates[u.Uint(field.UnitFactionTemplate)]; template != nil {
			reputation.Reveal(p, tx.Content().FactionsByID[template.Faction])
		}
	}
}

// Sheathe draws or puts away the player's weapons.
func Sheathe(_ *world.Tx, p *world.Player, req *packet.SetSheathed) {
	if req.State <= packet.SheathRanged {
		p.SetByte(world.ByteSheath, uint8(req.State))
	}
}

// ToggleHelm shows or hides the player's helmet.
func ToggleHelm(_ *world.Tx, p *world.Player, _ *packet.ToggleHelm) { toggle(p, world.PlayerHideHelm) }

// ToggleCloak shows or hides the player's cloak.
func ToggleCloak(_ *world.Tx, p *world.Player, _ *packet.ToggleCloak) {
	toggle(p, world.PlayerHideCloak)
}

func toggle(p *world.Player, flag uint32) {
	p.SetUint(field.PlayerFlags, p.Uint(field.PlayerFlags)^flag)
}

// SeeTutorial records that the account has been shown a tip.
func SeeTutorial(_ *world.Tx, p *world.Player, req *packet.TutorialFlag) {
	if word := int(req.Bit / 32); word < len(p.Tutorials) {
		p.Tutorials[word] |= 1 << (req.Bit % 32)
	}
}

// SkipTutorials switches all tips off.
func SkipTutorials(_ *world.Tx, p *world.Player, _ *packet.TutorialClear) {
	for i := range p.Tutorials {
		p.Tutorials[i] = math.MaxUint32
	}
}

// ResetTutorials has all tips shown again.
func ResetTutorials(_ *world.Tx, p *world.Player, _ *packet.TutorialReset) { clear(p.Tutorials[:]) }

// TellTimePlayed answers /played.
func TellTimePlayed(tx *world.Tx, p *world.Player, _ *packet.PlayedTimeQuery) {
	p.CountTimePlayed(tx.Now())
	p.Send(&packet.PlayedTime{Total: uint32(p.Played.Seconds()), AtLevel: uint32(p.PlayedAtLevel.Seconds())})
}

// dataOwner says where a kind of the client's files is kept: the table, its key column, and the key.
func dataOwner(kind packet.AccountDataType, owner account.ID, id uint32) (table, column string, key uint32) {
	if kind.PerCharacter() {
		return "character_account_data", "guid", id
	}
	return "account_data", "account", uint32(owner)
}

// StoreClientFile keeps one of the files in which the client saves its settings, key bindings and
// macros. The id is that of the character that the account played last.
func (s *Service) StoreClientFile(ctx context.Context, owner account.ID, id uint32, file *packet.UpdateAccountData) error {
	table, column, key := dataOwner(file.Type, owner, id)
	if key == 0 || file.Type >= packet.AccountDataTypes {
		return nil
	}
	return s.config.DB.Write(ctx, func(tx *store.Tx) error {
		return tx.Upsert(ctx, table, []string{column, "type"}, []string{"time", "data"},
			key, file.Type, s.config.Clock.Now().Unix(), append([]byte{}, file.Data...))
	})
}

// ClientFile returns what StoreClientFile kept, which may be nothing.
func (s *Service) ClientFile(ctx context.Context, owner account.ID, id uint32, kind packet.AccountDataType) ([]byte, error) {
	table, column, key := dataOwner(kind, owner, id)
	data, err := store.Get[[]byte](ctx, s.config.DB, "SELECT data FROM "+table+" WHERE "+column+" = ? AND type = ?", key, kind)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, nil
	}
	return data, err
}

// digests lets the client see which of its files differ from those kept here.
func (s *Service) digests(ctx context.Context, owner account.ID, id uint32) (*packet.AccountDataTimes, error) {
	type file struct {
		Kind packet.AccountDataType `db:"type"`
		Data []byte                 `db:"data"`
	}
	files, err := store.Select[file](ctx, s.config.DB, `SELECT type, data FROM account_data WHERE account = ?
		UNION ALL SELECT type, data FROM character_account_data WHERE guid = ?`, owner, id)
	reply := new(packet.AccountDataTimes)
	for _, f := range files {
		if f.Kind < packet.AccountDataTypes && len(f.Data) > 0 {
			reply.Digests[f.Kind] = md5.Sum(f.Data)
		}
	}
	return reply, err
}
