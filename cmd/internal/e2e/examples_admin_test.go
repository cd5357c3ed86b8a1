package e2e

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/pquerna/otp/totp"

	"github.com/castellan-server/castellan/admin/admintest"
	"github.com/castellan-server/castellan/cmd/internal/app"
	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/client"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/session"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/world"
)

func (x *showroom) account(name account.Name, test func(account.Account) bool) func() bool {
	return func() bool {
		found, err := x.Accounts.Find(x.Context(), name)
		return err == nil && test(found)
	}
}

func (x *showroom) opens(name account.Name, password string) func() bool {
	return func() bool {
		_, err := client.Logon(x.Context(), x.Address(app.LogonPort), string(name), password, client.LogonOptions{})
		return err == nil
	}
}

func showAccounts(x *showroom) {
	x.says("account", "level is: 7")
	x.says("account characters", "Bob")
	x.says("account onlinelist", "Bob", "127.0.0.1")
	x.says("gm list", "ALICE")
	x.says("gm ingame", "Alice")
	x.says("player list", "Bob: level 1 Human Warrior")
	x.says("pinfo", "BOB", "127.0.0.1")
	x.says("help", "ban account ACCOUNT")
	x.says("commands", "pdump")
	x.Run("account set email bob bob@example.org")
	x.does("account set email", x.account("alice", func(a account.Account) bool { return a.Email == "alice@example.org" }))
	x.Exec(store.Realmd, "UPDATE account SET last_ip = '203.0.113.9', expansion = 1")
	x.says("account info", "alice@example.org", "203.0.113.9")
	for _, by := range []string{"email", "ip", "iponline", "name"} {
		x.says("lookup account "+by, "ALICE")
	}
	for _, by := range []string{"account", "character", "email", "ip", "name"} {
		x.says("lookup player "+by, "Bob")
	}
	x.does("account set addon", x.account("alice", func(a account.Account) bool { return a.Expansion == 0 }))
	x.does("account set gmlevel", x.account("alice", func(a account.Account) bool { return a.Level == account.TicketMaster }))
	x.does("account set password", x.opens("alice", "newsecret"))
	x.does("account set locked", x.account("alice", func(a account.Account) bool { return a.Lock == 1 }))
	granted := x.row(store.Realmd, "rbac_account_permissions WHERE granted = 1")
	x.does("account permission grant", granted)
	x.does("account permission deny", not(granted), x.row(store.Realmd, "rbac_account_permissions WHERE granted = 0"))
	x.says("account permission list", "ban account")
	x.does("account permission clear", not(x.row(store.Realmd, "rbac_account_permissions")))
	x.does("account delete", not(x.row(store.Realmd, "account WHERE username = 'BOB'")), not(x.row(store.Characters, "characters WHERE name = 'Bob'")))
	x.Run("account delete alice")
	x.does("account create", x.opens("alice", "secret12"))

	// The rest act on the caller's own account.
	x.Run("account set gmlevel alice 3")
	admin := x.ra
	x.ra = admintest.Must(x.TryRA("alice", "secret12"))
	x.does("account lock", x.account("alice", func(a account.Account) bool { return a.Lock == 1 }))
	code := func(secret string) string {
		x.Clock.Advance(time.Minute)
		return admintest.Must(totp.GenerateCode(secret, x.Clock.Now()))
	}
	guarded, secrets := x.account("alice", func(a account.Account) bool { return a.Lock.HasTOTP() }), regexp.MustCompile(`[A-Z2-7]{16,}`)
	secret := secrets.FindString(x.does("account totp enrol", x.row(store.Realmd, "account_totp")))
	x.with(492039, code(secret)).does("account totp confirm", guarded)
	x.says("account totp", "need")
	x.with(492039, code(secret)).does("account totp remove", not(guarded))
	x.does("account password", x.opens("alice", "newsecret"))
	x.ra = admintest.Must(x.TryRA("alice", "newsecret"))
	x.ra.Run("account totp confirm " + code(secrets.FindString(x.ra.Run("account totp enrol"))))
	x.ra = admin
	x.does("account totp reset", not(guarded))
}

func showBans(x *showroom) {
	banned := func(name account.Name) func() bool {
		return x.account(name, func(a account.Account) bool { return a.Banned })
	}
	muted := x.account("bob", func(a account.Account) bool { return a.MutedUntil.Equal(x.Clock.Now().Add(30 * time.Minute)) })
	x.does("mute", muted)
	x.does("unmute", not(muted))
	x.does("ban note", x.told("baninfo account bob", "seen near a bot"))
	x.does("ban warn", hears(x.bob, "mind your language"), x.told("baninfo account bob", "mind your language"))
	x.does("kick", x.bobs(func(p *world.Player) bool { return !p.Playing() }))
	x.does("ban character", banned("bob"))
	x.says("baninfo character", "gold selling")
	x.says("banlist character", "BOB")
	x.does("unban character", not(banned("bob")))
	x.does("ban account", banned("alice"))
	x.says("baninfo account", "gold selling")
	x.says("banlist account", "ALICE")
	x.says("account list", "ALICE")
	x.does("unban account", not(banned("alice")))
	x.Exec(store.Realmd, "UPDATE account SET last_ip = '203.0.113.9' WHERE username = 'BOB'")
	x.does("ban allip", banned("bob"))
	address := x.row(store.Realmd, "ip_banned WHERE ip = '203.0.113.9'")
	x.does("ban ip", address)
	x.says("baninfo ip", "spam")
	x.says("banlist ip", "203.0.113.9")
	x.does("unban ip", not(address))
	x.says("audit list", "ban ip 203.0.113.9")
	x.says("audit verify", "intact")
	x.does("audit export", func() bool {
		text, _ := os.ReadFile(filepath.Join(x.DataDir, "exports", "week.csv"))
		return strings.Contains(string(text), "ban allip")
	})
	for table, ban := range map[string]string{
		"account_banned": "INSERT INTO account_banned (id, bandate, unbandate, bannedby, banreason, active) SELECT id, 1, 1, 'site', 'x', 1 FROM account WHERE username = 'CAROL'",
		"ip_banned":      "INSERT INTO ip_banned (ip, bandate, unbandate, bannedby, banreason) VALUES ('127.0.0.1', 1, 1, 'site', 'x')",
	} {
		carol := x.Player("Carol")
		x.Exec(store.Realmd, ban)
		x.try("reload " + table)
		carol.ExpectDisconnect()
		x.Exec(store.Realmd, "DELETE FROM "+table)
		carol.Quit()
	}
}

func showBots(x *showroom) {
	const outsider = "discord:80351110224678912"
	anyKey, anyHook, linked := x.row(store.Realmd, "admin_key"), x.row(store.Realmd, "admin_webhook"), x.row(store.Realmd, "account_link")
	x.does("key create", anyKey)
	x.says("key list", "discord", "server info")
	x.with("3kq7zj2mfw5xh6ad", realmtest.Stored[string](x.Realm, store.Realmd, "SELECT id FROM admin_key")).does("key revoke", not(anyKey))
	bot := x.REST()
	x.does("key rotate", func() bool { return bot.Try("server info").Status == http.StatusUnauthorized })
	discord := httptest.NewServer(http.NotFoundHandler())
	defer discord.Close()
	x.with("https://discord.com", discord.URL).does("webhook create", anyHook)
	x.says("webhook list", "player.login")
	x.with("3kq7zj2mfw5xh6ad", realmtest.Stored[string](x.Realm, store.Realmd, "SELECT id FROM admin_webhook")).does("webhook delete", not(anyHook))

	admin, alice, codes := x.ra, admintest.Must(x.TryRA("alice", realmtest.Password)), regexp.MustCompile(`\b[A-Z0-9]{8}\b`)
	code := codes.FindString(x.does("link code", x.row(store.Realmd, "account_link_code")))
	x.ra = alice
	x.with("K7M2QX9D", code).does("link", linked)
	x.does("link forget", not(linked))
	alice.Run("link " + codes.FindString(x.Run("link code "+outsider)))
	x.ra = admin
	x.says("link list", outsider)
	x.says("link show", "ALICE")
	x.does("link remove", not(linked))
}

func showTickets(x *showroom) {
	ticket := func(where string) func() bool {
		return x.row(store.Characters, "gm_tickets WHERE ticket_id = 7 AND "+where)
	}
	x.Run("account set gmlevel bob 2")
	x.Exec(store.Characters, "INSERT INTO gm_tickets (ticket_id, guid, name, message, comment, response) VALUES (6, ?, 'Alice', 'Lost my boots', '', '')", x.alice.GUID.Low())
	x.try("ticket reload")
	fileTicket(x.bob, "I am stuck")
	expectValue(x.T, "that the next ticket follows the one that was added", ticket("1 = 1")(), true)
	x.does("ticket viewid", ticket("viewed = 1"))
	for _, path := range []string{"ticket", "ticket list", "ticket onlinelist", "ticket viewname"} {
		x.says(path, "I am stuck")
	}
	x.ra.Run("ticket counter 1")
	x.try("ticket counter")
	x.says("ticket previous", "Lost my boots")
	x.says("ticket next", "I am stuck")
	x.does("ticket assign", ticket("assigned_to > 0"))
	x.does("ticket unassign", ticket("assigned_to = 0"))
	x.does("ticket comment", ticket("comment LIKE '%screenshot'"))
	x.does("ticket response append", ticket("response LIKE 'We have moved you.%'"))
	x.does("ticket response appendln", ticket("response LIKE '%moved%moved%'"))
	x.does("ticket response reset", ticket("response = ''"))
	x.does("ticket escalate", ticket("escalated > 0"))
	x.says("ticket escalatedlist", "I am stuck")
	x.does("ticket complete", ticket("completed = 1 AND response LIKE '%free again%'"))
	x.does("ticket close", ticket("closed_by <> 0"))
	x.says("ticket closedlist", "Bob")
	x.does("ticket delete", not(ticket("1 = 1")))
	x.Run("ticket close 6")
	x.does("ticket reset", not(x.row(store.Characters, "gm_tickets")))
	x.does("ticket togglesystem", func() bool {
		return !realmtest.Ask[*packet.TicketSystem](x.bob, &packet.TicketSystemQuery{})[0].Open
	})
	x.Run("on Bob ticket notify off")
	x.does("ticket notify", x.bobs(func(p *world.Player) bool { return p.Options&world.OptionTickets != 0 }))
}

func showGuilds(x *showroom) {
	member := func(where string) func() bool {
		return x.row(store.Characters, "guild_member WHERE guid = ? AND "+where, x.bob.GUID.Low())
	}
	x.does("guild create", x.row(store.Characters, "guild WHERE name = 'Night Watch' AND leader_guid = ?", x.alice.GUID.Low()))
	x.does("guild invite", member("1 = 1"))
	x.does("guild rank", member("`rank` = 1"))
	x.says("guild list", "Night Watch")
	x.says("lookup guild", "Alice")
	x.says("guild roster", "Bob")
	x.says("guild log", "Bob")
	x.does("guild uninvite", not(member("1 = 1")))
	x.does("guild rename", x.row(store.Characters, "guild WHERE name = 'Day Watch'"))
	x.Run(`guild create Bob "Night Watch"`)
	x.does("guild delete", not(x.row(store.Characters, "guild WHERE name = 'Night Watch'")))

	joined := x.told("channel list", "World")
	x.does("channel join", joined)
	x.says("channel list", "World")
	x.does("channel say", hears(x.alice, "Anyone for Deadmines?"))
	x.does("channel leave", not(joined))
}

func showServer(x *showroom) {
	x.says("server info", "Players online: 2")
	x.says("realm list", "Castellan")
	x.does("announce", hears(x.bob, "Restart in ten minutes"))
	x.does("notify", gets(x.bob, func(p *packet.Notification) bool { return strings.Contains(p.Text, "ten minutes") }))
	x.does("send message", gets(x.bob, func(p *packet.AreaTriggerMessage) bool { return strings.Contains(p.Text, "your ticket") }))
	x.does("server set motd", func() bool { return x.Characters.Motd() == "Welcome back" })
	x.says("server motd", "Welcome back")
	x.does("server plimit", func() bool { return x.Sessions.Census().Limit == 500 })
	x.does("server profile", func() bool {
		files, _ := filepath.Glob(filepath.Join(x.DataDir, "exports", "heap-*.pprof"))
		return len(files) == 1 && len(admintest.Must(os.ReadFile(files[0]))) > 0
	})
	x.does("server log level", x.told("server log level", "4"))
	x.does("server log filter", x.told("server log filter", "logon = on"))
	for _, path := range []string{"saveall", "save"} {
		copper := uint32(len(path))
		x.bob.Stage(func(_ *world.Tx, p *world.Player) { p.Goods.Money = copper })
		x.does(path, x.row(store.Characters, "characters WHERE name = 'Bob' AND money = ?", copper))
	}
	x.Exec(store.Characters, "INSERT INTO corpse (guid, player_guid, time, corpse_type) VALUES (900, 900, 1, 1)")
	x.does("server corpses", not(x.row(store.Characters, "corpse")))

	text := x.row(store.World, "autobroadcast JOIN mangos_string ON entry = string_id WHERE content_default = 'Join us on Discord'")
	x.does("autobroadcast add", text)
	x.says("autobroadcast list", "1000000 - Join us on Discord")
	x.does("autobroadcast delete", not(text))
	job := x.row(store.Realmd, "admin_schedule WHERE line = 'server restart 600' AND due = ?", time.Date(2026, time.March, 4, 4, 0, 0, 0, time.UTC).Unix())
	x.does("schedule", job)
	x.says("schedule list", "2026-03-04 04:00:00", "server restart 600")
	x.does("schedule cancel", not(job))

	for _, way := range []string{"shutdown", "restart", "idleshutdown", "idlerestart"} {
		var ordered session.Stop
		x.does("server "+way, func() (pending bool) { ordered, pending = x.Countdown.Cancel(); return pending })
		if ordered.Restart != strings.HasSuffix(way, "restart") || ordered.WhenIdle != strings.HasPrefix(way, "idle") || ordered.At.Sub(x.Clock.Now()) != 10*time.Minute {
			x.T.Errorf("server %s orders %+v", way, ordered)
		}
		x.Countdown.Order(ordered)
		x.does("server "+way+" cancel", func() bool {
			_, pending := x.Countdown.Cancel()
			if pending {
				x.Countdown.Order(ordered)
			}
			return !pending
		})
	}
	x.does("server maintenance", x.bobs(func(p *world.Player) bool { return !p.Playing() }), x.row(store.Realmd, "realmlist WHERE allowedSecurityLevel = 1"))

	x.shown["quit"] = true
	x.RA().Quit()
	x.says("server exit", "shutdown in 0 Seconds")
	x.Clock.Advance(time.Second)
	expectValue(x.T, "the exit status", <-x.Countdown.Due(), 0)
}
