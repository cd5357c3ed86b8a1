package guild

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"slices"

	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/social/chat"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/world"
)

// mostSignatures is how many the client's charter has lines for.
const mostSignatures = 9

const errVoid = remark("That charter is no longer valid.")

// petition is what a charter stands for.
type petition struct {
	ID      uint32 `db:"petition_guid"`
	Owner   uint32 `db:"owner_guid"`
	Charter uint32 `db:"charter_guid"`
	Name    string `db:"name"`

	Signers []world.Identity `db:"-"`
}

// petitionBy returns the petition that has a value in a column, or errVoid.
func petitionBy(ctx context.Context, db store.Querier, column string, value uint32) (petition, error) {
	pet, err := store.Get[petition](ctx, db, "SELECT * FROM petition WHERE "+column+" = ?", value)
	if errors.Is(err, sql.ErrNoRows) {
		return pet, errVoid
	} else if err == nil {
		pet.Signers, err = store.Select[world.Identity](ctx, db, `SELECT c.guid, c.account, c.name, c.race, c.class, c.gender FROM petition_sign s
			JOIN characters c ON c.guid = s.player_guid WHERE s.petition_guid = ? AND c.account <> 0 ORDER BY c.guid LIMIT ?`, pet.ID, mostSignatures)
	}
	return pet, err
}

func ownPetition(ctx context.Context, db store.Querier, h *world.Handle, charter packet.GUID) (petition, error) {
	pet, err := petitionBy(ctx, db, "charter_guid", charter.Low())
	if err == nil && pet.Owner != h.ID {
		err = errVoid
	}
	return pet, err
}

func dropPetition(ctx context.Context, tx *store.Tx, column string, value uint32) error {
	_, err := tx.Exec(ctx, "DELETE FROM petition_sign WHERE petition_guid IN (SELECT petition_guid FROM petition WHERE "+column+" = ?)", value)
	if err == nil {
		_, err = tx.Exec(ctx, "DELETE FROM petition WHERE "+column+" = ?", value)
	}
	return err
}

func (pet petition) signatures() *packet.Signatures {
	list := &packet.Signatures{Charter: packet.ItemGUID(pet.Charter), Owner: packet.PlayerGUID(pet.Owner), Petition: pet.ID}
	for _, signer := range pet.Signers {
		list.Signers = append(list.Signers, packet.PlayerGUID(signer.ID))
	}
	return list
}

// ReadCharter shows a player who has signed its charter.
func (s *Service) ReadCharter(ctx context.Context, h *world.Handle, req *packet.ReadCharter) error {
	pet, err := ownPetition(ctx, s.config.DB, h, req.Charter)
	if err == nil {
		h.Tell(pet.signatures())
	}
	return report(h, err)
}

// DescribePetition answers a client that has met a petition's id.
func (s *Service) DescribePetition(ctx context.Context, h *world.Handle, req *packet.PetitionQuery) error {
	pet, err := petitionBy(ctx, s.config.DB, "petition_guid", req.Petition)
	if errors.Is(err, errVoid) { // the client asks by itself, for a tooltip
		return nil
	} else if err == nil {
		h.Tell(&packet.PetitionResponse{
			Petition: pet.ID, Owner: packet.PlayerGUID(pet.Owner), Name: chat.Defuse(pet.Name), Flags: 1,
			LeastSignatures: uint32(s.config.Settings.Current().CharterSignatures), MostSignatures: mostSignatures,
		})
	}
	return report(h, err)
}

// RenameCharter changes the name on a player's charter. The signatures stay.
func (s *Service) RenameCharter(ctx context.Context, h *world.Handle, req *packet.RenameCharter) error {
	if muted(h) {
		return nil
	}
	err := s.checkCharterName(req.Name)
	if err == nil {
		err = s.config.DB.Write(ctx, func(tx *store.Tx) error {
			pet, err := ownPetition(ctx, tx, h, req.Charter)
			if err = cmp.Or(err, claimName(ctx, tx, req.Name, 0)); err == nil {
				_, err = tx.Exec(ctx, `UPDATE petition SET name = ? WHERE owner_guid = ?`, req.Name, pet.Owner)
			}
			return err
		})
	}
	if err == nil {
		h.Tell(&packet.CharterRenamed{Charter: req.Charter, Name: req.Name})
	}
	return report(h, aboutName(req.Name, err))
}

// OfferCharter asks another player for a signature.
func (s *Service) OfferCharter(ctx context.Context, h *world.Handle, req *packet.OfferCharter) error {
	signer := s.config.Characters.Playing(req.Player.Low())
	if signer == nil {
		return nil
	}
	pet, err := ownPetition(ctx, s.config.DB, h, req.Charter)
	if err = cmp.Or(err, s.checkRecruit(h, signer)); err == nil {
		signer.Post(func(_ *world.Tx, p *world.Player) {
			s.mu.Lock()
			defer s.mu.Unlock()
			s.offers[p.ID] = req.Charter
			p.Send(pet.signatures())
		})
	}
	return report(h, err)
}

func (s *Service) takeOffer(id uint32, charter packet.GUID) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	offered, asked := s.offers[id]
	if asked = asked && offered == charter; asked {
		delete(s.offers, id)
	}
	return asked
}

// Sign puts a player's name on a charter that it was offered. An account signs each once.
func (s *Service) Sign(ctx context.Context, h *world.Handle, req *packet.SignCharter) error {
	if !s.takeOffer(h.ID, req.Charter) {
		return nil
	}
	var pet petition
	result := &packet.CharterSigned{Charter: req.Charter, Signer: packet.PlayerGUID(h.ID)}
	err := s.config.DB.Write(ctx, func(tx *store.Tx) (err error) {
		switch pet, err = petitionBy(ctx, tx, "charter_guid", req.Charter.Low()); {
		case err != nil:
		case pet.Owner == h.ID:
			result.Outcome = packet.CharterIsOwn
		case s.Of(h.ID) != nil:
			result.Outcome = packet.CharterAlreadyInGuild
		case slices.ContainsFunc(pet.Signers, func(signer world.Identity) bool { return signer.Account == h.Account }):
			result.Outcome = packet.CharterAlreadySigned
		case len(pet.Signers) == mostSignatures:
			err = remark("That charter is full.")
		default:
			_, err = tx.Exec(ctx, `INSERT INTO petition_sign (owner_guid, petition_guid, player_guid, player_account) VALUES (?, ?, ?, ?)`,
				pet.Owner, pet.ID, h.ID, h.Account)
		}
		return err
	})
	if err != nil {
		return report(h, err)
	}
	h.Tell(result)
	if owner := s.config.Characters.Playing(pet.Owner); owner != nil && result.Outcome == packet.CharterOK {
		owner.Tell(result)
	}
	return nil
}

// DeclineCharter tells a charter's owner that the player will not sign.
func (s *Service) DeclineCharter(ctx context.Context, h *world.Handle, req *packet.DeclineCharter) error {
	if !s.takeOffer(h.ID, req.Charter) {
		return nil
	}
	pet, err := petitionBy(ctx, s.config.DB, "charter_guid", req.Charter.Low())
	if owner := s.config.Characters.Playing(pet.Owner); owner != nil {
		owner.Tell(&packet.CharterDeclined{Player: packet.PlayerGUID(h.ID)})
	}
	return report(h, err)
}
