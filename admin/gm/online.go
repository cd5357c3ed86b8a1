package gm

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/world"
)

func (g *GM) onlineCommands(r *command.Registry) {
	command.Add(r, command.Spec{Path: "account onlinelist", Level: account.Console, Effect: command.Reads,
		Summary: "Lists the accounts that are playing, with their characters and addresses.", Example: "account onlinelist"}, g.accountOnlineList)
	command.Add(r, command.Spec{Path: "player list", Level: account.Moderator, Effect: command.Reads,
		Summary: "Lists the characters that are in the game.", Example: "player list"}, g.playerList)
	command.Add(r, command.Spec{Path: "gm ingame", Level: account.Player, Effect: command.Reads,
		Summary: "Lists the staff who are in the game and have not made themselves invisible.", Example: "gm ingame"}, g.gmInGame)
	command.Add(r, command.Spec{Path: "pinfo", Level: account.TicketMaster, Effect: command.Reads,
		Summary: "Shows a character and its account.", Example: "pinfo Bob"}, g.playerInfo)
}

type accountOnlineList struct {
	Limit int `help:"most to list" default:"100000" range:"1,100000"`
}

// OnlineAccount is a row of `account onlinelist`.
type OnlineAccount struct {
	account.Ref
	Character string        `json:"character"`
	IP        string        `json:"ip"`
	Level     account.Level `json:"level"`
	Expansion uint8         `json:"expansion"`
}

// OnlineAccounts is the result of `account onlinelist`.
type OnlineAccounts struct {
	Accounts []OnlineAccount `json:"accounts"`
}

// Text implements command.Result. Clients parse the table.
func (l OnlineAccounts) Text() string {
	const head = "| ID         |    Account    |       Character      |       IP        | GM | Expansion |"
	rule := strings.Repeat("=", len(head))
	text := lines{rule, head, rule}
	for _, a := range l.Accounts {
		text.add("|%11d |%15s| %20s | %15s |%4d| %9d |", a.ID, a.Name, a.Character, a.IP, a.Level, a.Expansion)
	}
	return append(text, rule).String()
}

func (g *GM) accountOnlineList(ctx context.Context, _ command.Call, p accountOnlineList) (OnlineAccounts, error) {
	stored, err := g.Accounts.Search(ctx, account.Filter{Online: true})
	expansions := make(map[account.ID]uint8, len(stored))
	for _, a := range stored {
		expansions[a.ID] = a.Expansion
	}
	list := OnlineAccounts{[]OnlineAccount{}}
	for _, c := range g.Sessions.Connections() {
		if c.Character != nil && len(list.Accounts) < p.Limit {
			list.Accounts = append(list.Accounts, OnlineAccount{c.Account.Ref, c.Character.Name, c.Address.String(), c.Account.Level, expansions[c.Account.ID]})
		}
	}
	return list, err
}

// OnlinePlayer is a character that is in the game.
type OnlinePlayer struct {
	command.Character
	Race  string `json:"race"`
	Class string `json:"class"`
	Level uint8  `json:"level"`
	Map   uint32 `json:"map"`
	Zone  string `json:"zone"`
	GM    bool   `json:"gm"` // it is in GM mode
}

// OnlinePlayers is the result of `player list` and `gm ingame`.
type OnlinePlayers struct {
	Players []OnlinePlayer `json:"players"`
	Next    uint32         `json:"next,omitzero"` // the `after` of the next page
}

// Text implements command.Result.
func (l OnlinePlayers) Text() string {
	var text lines
	if len(l.Players) == 0 {
		text.add("Nobody is listed.")
	}
	for _, p := range l.Players {
		text.add("%s: level %d %s %s in %s", p.Name, p.Level, p.Race, p.Class, p.Zone)
	}
	if l.Next != 0 {
		text.add("There are more: add after=%d.", l.Next)
	}
	return text.String()
}

func zoneName(catalog *content.Catalog, zone, mapID uint32) string {
	if area := catalog.Areas[zone]; area != nil {
		return area.Name
	}
	if m := catalog.Maps[mapID]; m != nil {
		return m.Name
	}
	return fmt.Sprintf("map %d", mapID)
}

func onlinePlayer(tx *world.Tx, p *world.Player) OnlinePlayer {
	return OnlinePlayer{characterOf(p.Identity), p.Race.String(), p.Class.String(), p.Level(), p.Map, zoneName(tx.Content(), p.Zone, p.Map), p.InGMMode()}
}

// visiblePlayers visits the players with ids above after whom the caller could see, until visit returns false.
func (g *GM) visiblePlayers(call command.Call, after uint32, visit func(*world.Tx, *world.Player) bool) {
	more := true
	for _, h := range g.Characters.Players() {
		if h.ID > after && more {
			// One that has left meanwhile is simply not listed.
			_ = h.Call(func(tx *world.Tx, p *world.Player) error {
				if p.Options&world.OptionInvisible == 0 || p.Access <= call.Level {
					more = visit(tx, p)
				}
				return nil
			})
		}
	}
}

func (g *GM) playerList(_ context.Context, call command.Call, page characterPage) (OnlinePlayers, error) {
	list := OnlinePlayers{Players: []OnlinePlayer{}}
	g.visiblePlayers(call, page.After, func(tx *world.Tx, p *world.Player) bool {
		if len(list.Players) == page.Limit {
			list.Next = list.Players[page.Limit-1].GUID
		} else {
			list.Players = append(list.Players, onlinePlayer(tx, p))
		}
		return list.Next == 0
	})
	return list, nil
}

// StaffOnline is the result of `gm ingame`.
type StaffOnline struct {
	Names []string `json:"names"`
}

// Text implements command.Result.
func (s StaffOnline) Text() string {
	if len(s.Names) == 0 {
		return "No GM is in the game."
	}
	return "GMs in the game: " + strings.Join(s.Names, ", ")
}

func (g *GM) gmInGame(_ context.Context, call command.Call, _ command.None) (StaffOnline, error) {
	list := StaffOnline{[]string{}}
	g.visiblePlayers(call, 0, func(_ *world.Tx, p *world.Player) bool {
		// Senior staff are listed only while they work as GMs.
		if p.InGMMode() || p.Access > account.Player && p.Access <= account.GameMaster {
			list.Names = append(list.Names, p.Name)
		}
		return true
	})
	return list, nil
}

// PlayerInfo is the result of `pinfo`.
type PlayerInfo struct {
	OnlinePlayer
	Online   bool             `json:"online"`
	Position content.Position `json:"position"`
	Money    uint32           `json:"money"`
	Played   int64            `json:"played_seconds"`
	LastSeen time.Time        `json:"last_seen"`
	Latency  int64            `json:"latency_ms,omitzero"`
	Owner    account.Account  `json:"account"`
}

// coins words an amount of copper.
func coins(copper uint32) string {
	return fmt.Sprintf("%dg %ds %dc", copper/10000, copper/100%100, copper%100)
}

// Text implements command.Result.
func (i PlayerInfo) Text() string {
	var text lines
	text.add("%s (guid %d)%s: level %d %s %s", i.Name, i.GUID, offlineNote(i.Online), i.Level, i.Race, i.Class)
	text.add("In %s, at %s", i.Zone, coordinates(content.Location{Map: i.Map, Position: i.Position}))
	text.add("Money: %s. Played: %s. Last seen: %s", coins(i.Money), span(time.Duration(i.Played)*time.Second), stamp(i.LastSeen))
	text.add("Account: %s (id %d), level %s, %s, %s", i.Owner.Name, i.Owner.ID, i.Owner.Level, banState(i.Owner.Standing), muteState(i.Owner.MutedUntil))
	text.add("Address: %s. E-mail: %s. Latency: %d ms", i.Owner.LastIP, i.Owner.Email, i.Latency)
	return text.String()
}

func (g *GM) playerInfo(ctx context.Context, call command.Call, p anyone) (info PlayerInfo, err error) {
	owners, err := g.listAccounts(ctx, call, account.Filter{ID: p.Character.Account}, accountPage{Limit: 1})
	if err != nil {
		return info, err
	}
	if len(owners.Accounts) > 0 {
		info.Owner = owners.Accounts[0]
	}
	if connection, ok := g.Sessions.Connection(p.Character.Account); ok {
		info.Latency = connection.Latency.Milliseconds()
	}
	err = g.Characters.Inspect(ctx, p.Character.GUID, func(tx *world.Tx, player *world.Player) error {
		info.OnlinePlayer, info.Online, info.Position = onlinePlayer(tx, player), player.Playing(), player.Location().Position
		info.Money, info.Played, info.LastSeen = player.Goods.Money, int64(player.Played.Seconds()), player.LastSeen.UTC()
		return nil
	})
	return info, err
}
