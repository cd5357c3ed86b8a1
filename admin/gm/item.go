package gm

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/rules/item"
	"github.com/castellan-server/castellan/core/rules/ledger"
	"github.com/castellan-server/castellan/core/rules/save"
	"github.com/castellan-server/castellan/core/world"
)

func (g *GM) itemCommands(r *command.Registry) {
	command.AddRehearsed(r, command.Spec{Path: "additem", Level: account.GameMaster, Effect: command.ChangesCharacters, Takes: command.TargetCharacter, NeedsTarget: true,
		Summary: "Puts items in a character's bags, all or none, or takes them for a negative count.", Example: "on Bob additem 2589 5"}, g.addItem, g.rehearseAddItem)
	command.AddRehearsed(r, command.Spec{Path: "deleteitem", Level: account.GameMaster, Effect: command.ChangesCharacters,
		Summary: "Takes items from a character's bags, equipment or bank, all or none.", Example: "deleteitem 2589 5 Bob"}, g.deleteItem, g.rehearseDeleteItem)
	command.AddRehearsed(r, command.Spec{Path: "additemset", Level: account.GameMaster, Effect: command.ChangesCharacters, Takes: command.TargetCharacter, NeedsTarget: true,
		Summary: "Puts one of each item of a set in a character's bags, all or none.", Example: "on Bob additemset 189"}, g.addItemSet, g.rehearseAddItemSet)
	command.Add(r, command.Spec{Path: "modify money", Level: account.BasicAdmin, Effect: command.ChangesCharacters, Takes: command.TargetCharacter, NeedsTarget: true,
		Summary: "Gives a character copper or, for a negative amount, takes up to that much.", Example: "on Bob modify money 10000"}, g.modifyMoney)
	command.Add(r, command.Spec{Path: "repairitems", Level: account.GameMaster, Effect: command.ChangesCharacters,
		Summary: "Mends all of a character's items for nothing.", Example: "repairitems Bob"}, g.repairItems)
}

// itemKind is the parameter that names a kind of item.
type itemKind struct {
	Item string `help:"an entry of item_template, or an item's whole name" link:"item"`
}

func (g *GM) findItem(p itemKind) (*content.Item, error) {
	templates := g.World.Content().ItemTemplates
	entry, err := strconv.ParseUint(p.Item, 10, 32)
	found := templates[uint32(entry)]
	if err != nil {
		found = nil
		for _, t := range templates {
			if strings.EqualFold(t.Name, p.Item) && (found == nil || t.ID < found.ID) {
				found = t
			}
		}
	}
	if found == nil {
		return nil, command.Fail(command.NotFound, "There is no item %q. Search with: lookup item PART", p.Item)
	}
	return found, nil
}

// ItemCount is an amount of one kind of item.
type ItemCount struct {
	Entry uint32 `json:"entry"`
	Name  string `json:"name"`
	Count int64  `json:"count"`
}

// Granted is the result of the commands that give or take goods. What was taken is negative.
type Granted struct {
	Character command.Character `json:"character"`
	Items     []ItemCount       `json:"items"`
	Money     int64             `json:"money"`
	Purse     uint32            `json:"purse"` // the character's money afterwards
	changes   []command.Change
}

// Text implements command.Result.
func (g Granted) Text() string {
	var text lines
	for _, it := range g.Items {
		if it.Count < 0 {
			text.add("Took %d x %s (%d) from %s.", -it.Count, it.Name, it.Entry, g.Character.Name)
		} else {
			text.add("Gave %d x %s (%d) to %s.", it.Count, it.Name, it.Entry, g.Character.Name)
		}
	}
	if len(g.Items) == 0 {
		text.add("The money of %s changed by %+d copper, to %s.", g.Character.Name, g.Money, coins(g.Purse))
	}
	return text.String()
}

// Changes implements command.Changer.
func (g Granted) Changes() []command.Change { return g.changes }

// grant changes a character's items and money in one step, and returns once that is stored.
func (g *GM) grant(ctx context.Context, call command.Call, path string, who command.Character, money int64, stacks ...ledger.Stack) (result Granted, err error) {
	err = g.Characters.Grant(ctx, who.GUID, func(tx *world.Tx, p *world.Player) (save.Transfer, error) {
		d := item.Edit(tx, p)
		result = Granted{Character: who, Items: []ItemCount{}, Money: max(money, -int64(p.Goods.Money))}
		err := errors.Join(d.Pay(uint64(max(-result.Money, 0))), d.Earn(uint64(max(result.Money, 0))))
		for _, stack := range stacks {
			template := tx.Content().ItemTemplates[stack.Entry]
			err = cmp.Or(err, d.Create(template, uint32(max(stack.Count, 0))), d.Consume(stack.Entry, uint32(max(-stack.Count, 0)), true))
			result.Items = append(result.Items, ItemCount{stack.Entry, template.Name, stack.Count})
			result.changes = append(result.changes, changed(template.Name, p.Goods.Count(stack.Entry, true), d.Goods().Count(stack.Entry, true))...)
		}
		if result.Purse = d.Goods().Money; money != 0 {
			result.changes = append(result.changes, changed("money", p.Goods.Money, result.Purse)...)
		}
		if err != nil {
			return save.Transfer{}, command.Fail(command.Conflict, "Nothing was changed for %s: %v.", who.Name, err)
		}
		return save.Transfer{Drafts: []save.Draft{d}, Then: func(*world.Tx) { d.Announce(item.Received) }}, nil
	})
	if err == nil {
		g.recordGrant(call, path, who, result.Money, stacks...)
	}
	return result, err
}

type addItem struct {
	itemKind
	Count int32 `help:"how many; negative to take them" default:"1" range:"-100000,100000"`
}

func (p addItem) Check(command.Call) error {
	if p.Count == 0 {
		return command.Fail(command.BadArgument, "COUNT can't be 0.")
	}
	return nil
}

func (g *GM) addItem(ctx context.Context, call command.Call, p addItem) (Granted, error) {
	template, err := g.findItem(p.itemKind)
	if err != nil {
		return Granted{}, err
	}
	return g.grant(ctx, call, "additem", call.Target.Character, 0, ledger.Stack{Entry: template.ID, Count: int64(p.Count)})
}

func (g *GM) rehearseAddItem(_ context.Context, _ command.Call, p addItem) error {
	_, err := g.findItem(p.itemKind)
	return err
}

type deleteItem struct {
	itemKind
	Count int32 `help:"how many" default:"1" range:"1,100000"`
	subject
}

func (g *GM) deleteItem(ctx context.Context, call command.Call, p deleteItem) (Granted, error) {
	template, err := g.findItem(p.itemKind)
	if err != nil {
		return Granted{}, err
	}
	return g.grant(ctx, call, "deleteitem", p.Character, 0, ledger.Stack{Entry: template.ID, Count: -int64(p.Count)})
}

func (g *GM) rehearseDeleteItem(_ context.Context, _ command.Call, p deleteItem) error {
	_, err := g.findItem(p.itemKind)
	return err
}

type addItemSet struct {
	Set uint32 `help:"the set's id" link:"itemset" range:"1,100000"`
}

func (g *GM) piecesOf(p addItemSet) (pieces []ledger.Stack, _ error) {
	for _, t := range g.World.Content().ItemTemplates {
		if t.Set == p.Set {
			pieces = append(pieces, ledger.Stack{Entry: t.ID, Count: 1})
		}
	}
	if len(pieces) == 0 {
		return nil, command.Fail(command.NotFound, "No item belongs to set %d. Search with: lookup itemset PART", p.Set)
	}
	slices.SortFunc(pieces, func(a, b ledger.Stack) int { return cmp.Compare(a.Entry, b.Entry) })
	return pieces, nil
}

func (g *GM) addItemSet(ctx context.Context, call command.Call, p addItemSet) (Granted, error) {
	pieces, err := g.piecesOf(p)
	if err != nil {
		return Granted{}, err
	}
	return g.grant(ctx, call, "additemset", call.Target.Character, 0, pieces...)
}

func (g *GM) rehearseAddItemSet(_ context.Context, _ command.Call, p addItemSet) error {
	_, err := g.piecesOf(p)
	return err
}

type modifyMoney struct {
	Copper int32 `help:"how much; negative to take it"`
}

func (g *GM) modifyMoney(ctx context.Context, call command.Call, p modifyMoney) (Granted, error) {
	return g.grant(ctx, call, "modify money", call.Target.Character, int64(p.Copper))
}

// Repaired is the result of `repairitems`.
type Repaired struct {
	Character command.Character `json:"character"`
	Items     int               `json:"items"`
}

// Text implements command.Result.
func (r Repaired) Text() string {
	return "Mended " + strconv.Itoa(r.Items) + " items of " + r.Character.Name + "."
}

func (g *GM) repairItems(ctx context.Context, _ command.Call, p subject) (Repaired, error) {
	result := Repaired{Character: p.Character}
	err := g.Characters.Grant(ctx, p.Character.GUID, func(tx *world.Tx, player *world.Player) (save.Transfer, error) {
		d := item.Edit(tx, player)
		for i, it := range d.Goods().Items {
			if it.Durability < it.Template.MaxDurability && !it.Place.Sold() {
				d.Goods().Items[i].Durability = it.Template.MaxDurability
				result.Items++
			}
		}
		return save.Transfer{Drafts: []save.Draft{d}}, nil
	})
	return result, err
}
