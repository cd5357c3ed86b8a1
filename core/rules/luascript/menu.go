package luascript

import (
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/rules/gossip"
	"github.com/castellan-server/castellan/core/world"
)

// menu holds the functions of the options that a player has been shown.
type menu map[*content.GossipOption]*lua.LFunction

// showMenu reads a player, a text and a list of options.
func showMenu(tx *world.Tx, speaker *world.Object, a args) {
	p, list, actions := a.player(2), a.OptTable(4, a.NewTable()), menu{}
	if list.Len() > gossip.MostOptions {
		a.RaiseError("a menu has at most %d options", gossip.MostOptions)
	}
	var options []*content.GossipOption
	for i := range list.Len() {
		f := a.fields(list.RawGetInt(i+1), "menu's option", "text", "run", "icon", "input")
		action := f.need("run", lua.LTFunction).(*lua.LFunction)
		option := &content.GossipOption{
			Kind: content.OptionChat, Text: shown(f.word("text"), longestText),
			Icon: uint8(lua.LVAsNumber(f.RawGetString("icon"))), Coded: f.flag("input"),
		}
		options, actions[option] = append(options, option), action
	}
	gossip.Compose(tx, p, speaker, shown(strings.ReplaceAll(a.CheckString(3), "\n", "$B"), longestPage), options)
	a.thing(2).menu = actions
}

// choose runs an option's function, and closes the window unless that has shown another menu.
func (m *machine) choose(e gossip.Chosen) {
	t := m.things[&e.Player.Object]
	if t == nil || t.menu[e.Option] == nil {
		return
	}
	action := t.menu[e.Option]
	t.menu = nil
	if m.try(action, e.Speaker, e.Player, e.Code); t.menu == nil {
		gossip.Close(e.Player)
	}
}
