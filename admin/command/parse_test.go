package command_test

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/castellan-server/castellan/admin/admintest"
	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/testenv"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func spec(path string, level account.Level, effect command.Effect) command.Spec {
	return command.Spec{Path: path, Level: level, Effect: effect, Summary: "A test.", Example: path}
}

// echo declares a command that answers with its parameters, and its target if it has one.
func echo[P any](r *command.Registry, s command.Spec) {
	command.Add(r, s, func(_ context.Context, call command.Call, p P) (command.Message, error) {
		return command.Say("%s", strings.TrimSpace(string(must(json.Marshal(p)))+" "+call.Target.String())), nil
	})
}

func declareSamples(p *admintest.Plane) {
	r := p.Registry
	echo[command.None](r, spec("server info", account.Player, command.Reads))
	echo[command.None](r, spec("account", account.Player, command.Reads))
	echo[struct {
		On bool `help:"x"`
	}](r, spec("account lock", account.Player, command.ChangesServer))
	echo[struct {
		Name     account.Name `help:"x" arg:"subject"`
		Password string       `help:"x" arg:"secret"`
		Addon    uint8        `help:"x" default:"0"`
	}](r, spec("account create", account.Console, command.ChangesServer))
	echo[struct {
		Who   command.Character `help:"x" arg:"target" rank:"self"`
		Level *uint8            `help:"x" range:"1,60"`
	}](r, spec("character level", account.GameMaster, command.ChangesServer))
	echo[struct {
		Who     command.Character `help:"x"`
		Subject string            `help:"x"`
		Items   []uint32          `help:"x" link:"item"`
	}](r, spec("send items", account.Administrator, command.ChangesServer))
	echo[struct {
		For    command.Term `help:"x"`
		Reason command.Rest `help:"x"`
	}](r, spec("mute", account.Moderator, command.ChangesServer))
	echo[struct {
		Text command.Verbatim `help:"x"`
	}](r, spec("announce", account.BasicAdmin, command.ChangesServer))
	echo[struct {
		Line command.Line `help:"x"`
	}](r, spec("schedule", account.Administrator, command.ChangesServer))
	echo[struct {
		On    command.Switch `help:"x"`
		Speed float32        `help:"x" range:"0.1,50" default:"1"`
		Mode  string         `help:"x" enum:"walk,swim" arg:"named"`
		Note  string         `help:"x" arg:"named"`
	}](r, spec("gm fly", account.GameMaster, command.ChangesServer))
	die := spec("die", account.Moderator, command.ChangesServer)
	die.Takes, die.NeedsTarget = command.TargetUnit, true
	echo[command.None](r, die)
}

func samples(tb testing.TB) *admintest.Plane {
	p := admintest.New(tb, store.SQLite, declareSamples)
	p.Account("Bob", account.Player)
	return p
}

const (
	bob   = `{"guid":1,"name":"Bob","account_id":1}`
	linen = "|cffffffff|Hitem:2589:0:0:0|h[Linen Cloth]|h|r"
)

func TestLinesThatClientsSend(t *testing.T) {
	p := samples(t)
	for line, want := range map[string]string{
		".server info":                        `{}`,
		" \t!SER  inF \r\n":                   `{}`,
		"account create al pw 1":              `{"Name":"al","Password":"pw","Addon":1}`,
		`acc cr "a l" 'p"w'`:                  `{"Name":"a l","Password":"p\"w","Addon":0}`,
		".char level bob 10":                  `{"Who":` + bob + `,"Level":10}`,
		"char level |Hplayer:Bob|h[Bob]|h":    `{"Who":` + bob + `,"Level":null}`,
		"on Bob .char level 10":               `{"Who":` + bob + `,"Level":10} Bob`,
		`send item Bob [a b] 25 ` + linen:     `{"Who":` + bob + `,"Subject":"a b","Items":[25,2589]}`,
		`send item Bob "" ` + linen + linen:   `{"Who":` + bob + `,"Subject":"","Items":[2589,2589]}`,
		`send item Bob ` + linen + ` 1`:       `{"Who":` + bob + `,"Subject":"Linen Cloth","Items":[1]}`,
		`mute 1h90m "gold  selling"`:          `{"For":"2h30m","Reason":"gold  selling"}`,
		`mute -1 it's "odd`:                   `{"For":"forever","Reason":"it's \"odd"}`,
		`announce [Server]`:                   `{"Text":"[Server]"}`,
		`gm fly note="a b" ON mode=SWIM 2.5`:  `{"On":true,"Speed":2.5,"Mode":"swim","Note":"a b"}`,
		`on creature:1 die`:                   `{} creature:1`,
		`on at:0,-8949.5,-132,83 server info`: `{}`,
	} {
		admintest.Equal(t, line, p.Console(line).OK().Text, want)
	}
}

func TestWrongLinesSayWhatIsWrong(t *testing.T) {
	p := samples(t)
	for line, want := range map[string]string{
		"mute 7 spam":                  "Argument FOR can't be \"7\": its unit is missing",
		"mute 1d7 spam":                "its unit is missing",
		"mute 0d spam":                 "no time at all",
		"mute 99999999999999999d spam": "too long",
		"mute 1h":                      "Argument REASON is missing: x.\nUsage: mute FOR REASON",
		"char level Bob 61":            "Argument LEVEL can't be \"61\": it must be a whole number from 1 to 60",
		"char level 10":                "Argument WHO is missing, and there is no target",
		"gm fly on NaN":                "SPEED",
		"gm fly maybe":                 "on or off",
		"gm fly on mode=run":           "one of walk, swim",
		"gm fly on mood=swim":          "did you mean mode?",
		`send items Bob "open 25`:      "quote is not closed",
		"server info now":              "too many arguments",
		"die":                          "Example: on Bob die",
		"on object:1 die":              "must be a character's name or creature:GUID",
		"on at:0,1,2 die":              "The target \"at:0,1,2\" is not",
		"on Bob":                       "Usage: on TARGET COMMAND",
		"announce \xff":                "not UTF-8",

		"send items Bob s |Hspell:5|h[Death Touch]|h":      "link to item, not to spell",
		"announce " + strings.Repeat("x", command.MaxLine): "the most is",
	} {
		p.Console(line).Fails(command.BadArgument, want)
	}
	p.Console("send items Nobody s 1").Fails(command.NotFound, "Player not found!")
	p.Console("on creature:2 die").Fails(command.NotFound, "creature:2")
	for line, want := range map[string]string{
		"": "", "nosuchcommand": "", "sever info": "did you mean `server`?", "account craete x y": "did you mean `account create`?",
		"send": "goes on with: items", "account c x y": "does not have VMaNGOS's `account characters`",
	} {
		p.Console(line).Fails(command.Unknown, "There is no such command", want)
	}
}

func TestSecretsAreMaskedWhetherOrNotTheLineParses(t *testing.T) {
	p := samples(t)
	for line, want := range map[string]string{
		".acc cr  al S3CRET 1":                  ".acc cr  al *** 1",
		`on Bob account create al "S3CRET x"`:   "on Bob account create al ***",
		"account create S3CRET":                 "account create ***",
		"account create al my S3CRET":           "account create *** *** ***",
		`account create al "S3CRET`:             "account create *** ***",
		"account create al S3CRET\xff":          "account create *** ***",
		"account l S3CRET":                      "account l ***",
		"account craete al S3CRET":              "account",
		"acount create al S3CRET":               "acount",
		"on account create S3CRET":              "on",
		"server info\naccount create al S3CRET": "server info\n*** *** *** ***",
		"schedule account create al S3CRET":     "schedule account create al ***",
		`schedule "acount create al S3CRET"`:    "schedule acount",
	} {
		entry := p.Console(line).Entry()
		admintest.Equal(t, line, entry.Line, want)
		admintest.Equal(t, line+": the secret is kept", strings.Contains(entry.Target, "S3CRET") ||
			entry.Outcome != "ok" && strings.Contains(entry.Message, "S3CRET"), false)
		admintest.Equal(t, line+": kept from the history", p.Registry.HasSecrets(line), true)
	}
	admintest.Equal(t, "a plain line is kept from the history", p.Registry.HasSecrets("mute 1h spam "), false)
}

func TestJSONArgumentsStayText(t *testing.T) {
	p := samples(t)
	run := func(path, body string) admintest.Reply {
		request := command.Request{Door: command.REST, Caller: command.Operator(), Path: path}
		must(0, json.Unmarshal([]byte(body), &request.Args))
		return p.Do(request)
	}
	run("send items", `{"who":"Bob","subject":"a\" 1\n|cffff0000x","items":[25,"2589"]}`).OK(`"Subject":"a\" 1\n||cffff0000x","Items":[25,2589]`)
	run("character level", `{"target":"bob","level":7}`).OK(bob, `"Level":7`)
	run("gm fly", `{"on":true,"speed":null}`).OK(`"On":true,"Speed":1`)
	run("character level", `{"who":"Bob","level":1.5}`).Fails(command.BadArgument, "LEVEL")
	run("mute", `{"for":"1h","reason":["a"]}`).Fails(command.BadArgument, "reason")
	run("mute", `{"for":"1h"}`).Fails(command.BadArgument, "REASON is missing")
	run("ser info", `{}`).Fails(command.Unknown)

	made := run("account create", `{"name":"a|b","password":"p|w"}`).OK(`"Name":"a|b","Password":"p|w"`)
	admintest.Equal(t, "line", made.Entry().Line, `account create {"name":"a|b","password":"***"}`)
	misspelt := run("account create", `{"name":"al","pasword":"S3CRET"}`).Fails(command.BadArgument, "did you mean password?")
	admintest.Equal(t, "line", misspelt.Entry().Line, `account create {"name":"***","pasword":"***"}`)
}

func TestHelpSchemaAndCompletionComeFromTheDeclaration(t *testing.T) {
	r := samples(t).Registry
	fly := r.Get("gm fly")
	admintest.Equal(t, "usage", fly.Usage(), "gm fly on/off [SPEED] [mode=MODE] [note=NOTE]")
	schema := string(must(json.Marshal(fly.ArgsSchema())))
	for _, part := range []string{`"required":["on"]`, `"maximum":50,"minimum":0.1,"type":"number"`, `"enum":["walk","swim"]`} {
		admintest.Equal(t, "schema has "+part, strings.Contains(schema, part), true)
	}
	admintest.Equal(t, "data", string(must(json.Marshal(fly.DataSchema()))), `{"properties":{"message":{"type":"string"}},"type":"object"}`)
	admintest.Equal(t, "reference", strings.Contains(r.Reference(), "Level 7 (Console), *console only*"), true)
	for line, want := range map[string]string{"s": "[schedule send server]", ".ser ": "[info]", "on Bob d": "[die]", "mute 1h ": "[]"} {
		admintest.Equal(t, "completion of "+line, fmt.Sprint(r.Complete(line)), want)
	}
	for scope, valid := range map[string]bool{"send": true, "send items": true, "events": true, "sen": false, "ban": false, "": false} {
		admintest.Equal(t, "scope "+scope, r.CheckScopes(command.Scopes{scope}) == nil, valid)
	}
}

// Each start of each word must mean what a plain search of VMaNGOS's table says, with a random half of
// its commands and some of ours registered in a random order.
func TestAbbreviationsFollowVMaNGOS(t *testing.T) {
	var table []string
	for _, row := range strings.Split(strings.TrimSpace(string(must(os.ReadFile(testenv.Shared(t, "vmangos", "commands.tsv"))))), "\n")[1:] {
		table = append(table, strings.Split(row, "\t")[0])
	}
	r, dice := new(command.Registry), rand.New(rand.NewPCG(1, 2))
	for _, i := range dice.Perm(len(table))[:len(table)/2] {
		echo[command.None](r, spec(table[i], account.Player, command.Reads))
	}
	for _, ours := range []string{"audit list", "aaa", "account aaa", "schedule"} {
		echo[command.None](r, spec(ours, account.Player, command.Reads))
	}
	for _, path := range table {
		words := strings.Fields(path)
		for depth := range words {
			for cut := 1; cut <= len(words[depth]); cut++ {
				typed := strings.Join(append(slices.Clone(words[:depth]), words[depth][:cut]), " ")
				at := slices.IndexFunc(table, func(other string) bool { return strings.HasPrefix(other+" ", typed+" ") })
				if at < 0 {
					at = slices.IndexFunc(table, func(other string) bool { return strings.HasPrefix(other, typed) })
				}
				got, _ := r.Under(typed)
				admintest.Equal(t, typed, got, strings.Join(strings.Fields(table[at])[:depth+1], " "))
			}
		}
	}
}

func TestBadDeclarationsAreRefused(t *testing.T) {
	type noHelp struct{ A int }
	type afterRest struct {
		A command.Rest `help:"x"`
		B int          `help:"x"`
	}
	type badDefault struct {
		A uint8 `help:"x" default:"300"`
	}
	good := spec("x", account.Player, command.Reads)
	for want, err := range map[string]error{
		"no help": define[noHelp](good), "rest of the line": define[afterRest](good), "0 to 255": define[badDefault](good),
		"Effect": define[command.None](spec("x", account.Player, 0)), "a path is": define[command.None](spec("X y", account.Player, command.Reads)),
	} {
		admintest.Equal(t, fmt.Sprint(err, " has ", want), strings.Contains(fmt.Sprint(err), want), true)
	}
}

func define[P any](s command.Spec) error {
	_, err := command.Define(s, func(context.Context, command.Call, P) (command.Message, error) { return command.Message{}, nil })
	return err
}
