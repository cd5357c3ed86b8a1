package gm

import (
	"context"
	"database/sql"
	"errors"
	"fmt"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/pet"
	"github.com/castellan-server/castellan/core/rules/spawn"
	"github.com/castellan-server/castellan/core/world"
)

func (g *GM) petCommands(r *command.Registry) {
	aimed := func(path string, level account.Level, effect command.Effect, summary, arguments string) command.Spec {
		return command.Spec{Path: path, Level: level, Effect: effect, Takes: command.TargetUnit, NeedsTarget: true,
			Summary: summary + " The target is the pet or its master.", Example: "on Bob " + path + arguments}
	}
	command.Add(r, aimed("pet info", account.Moderator, command.Reads, "Describes a pet that is out.", ""), g.petInfo)
	command.Add(r, aimed("pet learnspell", account.Developer, command.ChangesCharacters, "Teaches a pet a spell, for no training points.", " 2649"), g.petLearn)
	command.Add(r, aimed("pet unlearnspell", account.Developer, command.ChangesCharacters, "Takes a spell from a pet.", " 2649"), g.petUnlearn)
	command.Add(r, aimed("pet loyalty", account.GameMaster, command.ChangesCharacters, "Changes the loyalty of a hunter's pet, by at most a level.", " 5000"), g.petLoyalty)
	command.Add(r, command.Spec{Path: "pet list", Level: account.GameMaster, Effect: command.Reads,
		Summary: "Lists a character's pets.", Example: "pet list Bob"}, g.petList)
	command.Add(r, command.Spec{Path: "pet rename", Level: account.GameMaster, Effect: command.ChangesCharacters,
		Summary: "Gives a pet a new name.", Example: "pet rename 12 Fang"}, g.petRename)
	command.Add(r, command.Spec{Path: "pet delete", Level: account.GameMaster, Effect: command.ChangesCharacters,
		Summary: "Deletes a pet for good.", Example: "pet delete 12"}, g.petDelete)
	command.Add(r, command.Spec{Path: "npc tame", Level: account.GameMaster, Effect: command.ChangesCharacters, Takes: command.TargetCreature, NeedsTarget: true,
		Summary: "Makes a beast a hunter's pet at once.", Example: "on creature:79970 npc tame Bob"}, g.npcTame)
}

// Pet describes a pet.
type Pet struct {
	Number uint32 `json:"number"`
	Name   string `json:"name"`
	Entry  uint32 `json:"entry"`
	Owner  string `json:"owner"`
	Level  uint8  `json:"level"`
	// State is current, dismissed, stabled or gone.
	State          string   `json:"state"`
	Tamed          bool     `json:"tamed"`
	XP             uint32   `json:"xp"`
	Loyalty        uint8    `json:"loyalty"`
	LoyaltyPoints  int32    `json:"loyalty_points"`
	TrainingPoints int32    `json:"training_points"`
	Spells         []uint32 `json:"spells"`
}

func describePet(owner *world.Player, of *world.Pet) Pet {
	d := Pet{
		Number: of.Number, Name: of.Name, Entry: of.Entry, Owner: owner.Name, Level: of.Level, State: "dismissed", Tamed: of.Tamed,
		XP: of.XP, Loyalty: of.Loyalty, LoyaltyPoints: of.LoyaltyPoints, TrainingPoints: of.TrainingPoints, Spells: []uint32{},
	}
	switch {
	case of.Body == nil && pet.Numbered(owner, of.Number) == nil:
		d.State = "gone"
	case of.Slot == world.PetAtHand:
		d.State = "current"
	case pet.Stabled(of):
		d.State = "stabled"
	}
	for _, button := range of.Spells {
		d.Spells = append(d.Spells, button.Action())
	}
	return d
}

func (p Pet) heading() string {
	return fmt.Sprintf("#%d: %s, of %s (entry %d, level %d), is %s.", p.Number, p.Name, p.Owner, p.Entry, p.Level, p.State)
}

// Text implements command.Result.
func (p Pet) Text() string {
	text := lines{p.heading()}
	if p.Tamed {
		text.add("Loyalty: level %d, %d points. Training points: %d. Experience: %d.", p.Loyalty, p.LoyaltyPoints, p.TrainingPoints, p.XP)
	}
	text.add("Spells: %v.", p.Spells)
	return text.String()
}

// Pets is the result of `pet list`.
type Pets struct {
	Pets []Pet `json:"pets"`
}

// Text implements command.Result.
func (p Pets) Text() string {
	var text lines
	for _, each := range p.Pets {
		text = append(text, each.heading())
	}
	text.add("Pets found: %d.", len(p.Pets))
	return text.String()
}

type petList struct {
	Character command.Character `help:"whose pets" arg:"target"`
}

func (g *GM) petList(ctx context.Context, _ command.Call, p petList) (Pets, error) {
	result := Pets{[]Pet{}}
	err := g.Characters.Inspect(ctx, p.Character.GUID, func(_ *world.Tx, owner *world.Player) error {
		for _, each := range owner.Retinue.Pets {
			result.Pets = append(result.Pets, describePet(owner, each))
		}
		return nil
	})
	return result, err
}

type petJob func(*world.Tx, *world.Player, *world.Pet) error

// changePet runs a job with a character's pet that is out or, if number is not zero, with that one, and stores the outcome.
func (g *GM) changePet(ctx context.Context, call command.Call, owner, number uint32, job petJob) (result Pet, err error) {
	who, err := g.Characters.Get(ctx, owner)
	if err == nil {
		err = call.OutranksOrIs(ctx, who.Account)
	}
	if err != nil {
		return result, err
	}
	err = g.Characters.Change(ctx, owner, func(tx *world.Tx, p *world.Player) error {
		found := pet.Numbered(p, number)
		if c := pet.Of(&p.Unit); c != nil && number == 0 {
			found = c.Minion.Pet
		}
		if found == nil {
			return command.Fail(command.NotFound, "%s no longer has that pet.", p.Name)
		}
		defer func() { result = describePet(p, found) }()
		return job(tx, p, found)
	})
	return result, err
}

// aimedPet describes the pet that a call is aimed at, or whose master it is aimed at, and returns that master.
func (g *GM) aimedPet(ctx context.Context, call command.Call) (found Pet, owner uint32, err error) {
	err = g.withUnit(ctx, call, func(_ *world.Tx, u *world.Unit) error {
		p := u.Principal().AsPlayer()
		if p == nil || pet.Of(&p.Unit) == nil || u != &p.Unit && u != p.Pet() {
			return command.Fail(command.NotFound, "%s neither is a player's pet nor has one out.", u.DisplayName())
		}
		found, owner = describePet(p, pet.Of(&p.Unit).Minion.Pet), p.ID
		return nil
	})
	return found, owner, err
}

func (g *GM) changeAimedPet(ctx context.Context, call command.Call, job petJob) (Pet, error) {
	_, owner, err := g.aimedPet(ctx, call)
	if err != nil {
		return Pet{}, err
	}
	return g.changePet(ctx, call, owner, 0, job)
}

func (g *GM) changeStoredPet(ctx context.Context, call command.Call, number uint32, job petJob) (Pet, error) {
	owner, err := pet.OwnerOf(ctx, g.CharacterDB, number)
	if errors.Is(err, sql.ErrNoRows) {
		err = command.Fail(command.NotFound, "No pet has the number %d; `pet list` shows a character's.", number)
	}
	if err != nil {
		return Pet{}, err
	}
	return g.changePet(ctx, call, owner, number, job)
}

func (g *GM) petInfo(ctx context.Context, call command.Call, _ command.None) (Pet, error) {
	found, _, err := g.aimedPet(ctx, call)
	return found, err
}

type petSpell struct {
	Spell uint32 `help:"the spell's id"`
}

func (g *GM) petLearn(ctx context.Context, call command.Call, p petSpell) (Pet, error) {
	return g.changeAimedPet(ctx, call, func(tx *world.Tx, _ *world.Player, of *world.Pet) error {
		if lesson := tx.Content().Spells[p.Spell]; lesson == nil {
			return command.Fail(command.NotFound, "There is no spell %d.", p.Spell)
		} else if !g.Pets.Learn(tx, of.Body, lesson) {
			return command.Fail(command.Conflict, "%s already knows spell %d, or has no room for it.", of.Name, p.Spell)
		}
		return nil
	})
}

func (g *GM) petUnlearn(ctx context.Context, call command.Call, p petSpell) (Pet, error) {
	return g.changeAimedPet(ctx, call, func(tx *world.Tx, _ *world.Player, of *world.Pet) error {
		if !g.Pets.Unlearn(tx, of.Body, p.Spell) {
			return command.Fail(command.NotFound, "%s does not know spell %d.", of.Name, p.Spell)
		}
		return nil
	})
}

type petLoyalty struct {
	Points int32 `help:"to add or, if negative, to take; a pet that runs out at the first level runs away" range:"-100000,100000"`
}

func (g *GM) petLoyalty(ctx context.Context, call command.Call, p petLoyalty) (Pet, error) {
	return g.changeAimedPet(ctx, call, func(tx *world.Tx, _ *world.Player, of *world.Pet) error {
		if !of.Tamed {
			return command.Fail(command.Conflict, "%s is no hunter's pet, so it has no loyalty.", of.Name)
		}
		g.Pets.AddLoyalty(tx, of.Body, p.Points)
		return nil
	})
}

type petNumber struct {
	Number uint32 `help:"the pet's number, as pet list shows it"`
}

type petRename struct {
	petNumber
	Name string `help:"the new name: one that a character could have"`
}

func (g *GM) petRename(ctx context.Context, call command.Call, p petRename) (Pet, error) {
	return g.changeStoredPet(ctx, call, p.Number, func(tx *world.Tx, _ *world.Player, of *world.Pet) error {
		if err := g.Pets.SetName(tx, of, p.Name); err != nil {
			return command.Fail(command.BadArgument, "%.32q is no name for a pet: %v.", p.Name, err)
		}
		return nil
	})
}

func (g *GM) petDelete(ctx context.Context, call command.Call, p petNumber) (Pet, error) {
	return g.changeStoredPet(ctx, call, p.Number, func(tx *world.Tx, owner *world.Player, of *world.Pet) error {
		g.Pets.Forget(tx, owner, of)
		return nil
	})
}

type npcTame struct {
	Hunter command.Character `help:"who gets it; in the game, the caller if left out" arg:"optional" rank:"self"`
}

var tameRefusals = map[packet.TameRefusal]string{
	packet.TameWrongClass: "only hunters tame", packet.TameInvalid: "no such living creature is in that map", packet.TameOwned: "it has a master",
	packet.TameUntameable: "it is not a tameable beast", packet.TameTooHigh: "its level is too high",
	packet.TameOtherSummon: "another pet is out", packet.TameTooMany: "another pet must first be stabled or abandoned",
}

func (g *GM) npcTame(ctx context.Context, call command.Call, p npcTame) (result Pet, err error) {
	if p.Hunter.GUID == 0 {
		if p.Hunter = call.Self; p.Hunter.GUID == 0 {
			return result, command.Fail(command.BadArgument, "Name the hunter who is to get the pet.")
		}
	}
	if _, err := g.playing(p.Hunter); err != nil {
		return result, err
	}
	err = g.Characters.Change(ctx, p.Hunter.GUID, func(tx *world.Tx, hunter *world.Player) error {
		wild := spawn.Find(tx, call.Target.GUID)
		if why := pet.WhyUntameable(&hunter.Unit, wild); why != 0 {
			return command.Fail(command.Conflict, "%s can't tame it: %s.", hunter.Name, tameRefusals[why])
		}
		if !hunter.Alive() || !hunter.Sees(&wild.Object) {
			return command.Fail(command.Conflict, "%s must be alive, and within sight of it.", hunter.Name)
		}
		result = describePet(hunter, g.Pets.Tame(tx, hunter, wild).Minion.Pet)
		return nil
	})
	return result, err
}
