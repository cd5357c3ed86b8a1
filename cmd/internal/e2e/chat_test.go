package e2e

import (
	"strings"
	"testing"
	"time"

	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
)

func say(p *realmtest.Player, kind packet.ChatType, text string) {
	p.Do(&packet.SendChat{Type: kind, Language: p.Language(), Text: text})
}

func TestSpeechCarriesAsFarAsItShould(t *testing.T) {
	realm := realmtest.Start(t)
	alice, near, far := realm.Player("Alice"), realm.Player("Nearby"), realm.Player("Faraway")
	grok := realm.Player("Grok", realmtest.As(content.Orc, content.Warrior))
	grok.GoTo(northshire)
	walk(near, north(35))
	walk(far, north(250))
	say(alice, packet.ChatSay, "... softly")
	say(alice, packet.ChatYell, "loudly")
	say(alice, packet.ChatEmote, "shrugs")
	if !alice.Hears("... softly") || !near.Hears("softly") || far.Hears("softly") || !far.Hears("loudly") || !near.Hears("shrugs") || grok.Hears("shrugs") {
		t.Error("somebody heard too much or too little")
	}
	realmtest.Expect(grok, func(c *packet.Chat) bool { return c.Text == "loudly" && c.Language == packet.LanguageCommon })

	const wave, dance = 101, 34
	alice.Do(&packet.SendTextEmote{TextEmote: wave, Target: near.GUID}, &packet.SendTextEmote{TextEmote: dance})
	realmtest.Expect(near, func(e *packet.Emote) bool { return e.Unit == alice.GUID && e.Emote == 3 })
	realmtest.Expect(near, func(e *packet.TextEmote) bool { return e.TargetName == "Nearby" })
	dancing := alice.Self().Uint32(field.UnitNPCEmoteState)
	if walk(alice, north(3)); dancing != 10 || alice.Self().Uint32(field.UnitNPCEmoteState) != 0 {
		t.Error("a dance should last until the dancer moves")
	}
}

func TestWhispersCrossMapsButNotSides(t *testing.T) {
	realm := realmtest.Start(t)
	alice, elf := realm.Player("Alice"), realm.Player("Leaf", realmtest.As(content.NightElf, content.Druid))
	realm.Player("Grok", realmtest.As(content.Orc, content.Warrior))
	say(elf, packet.ChatAFK, "back soon")
	for _, to := range []string{"LEAF", "Grok", "Nobody"} {
		realm.Must(alice.Whisper(to, "psst"))
	}
	realmtest.Expect(elf, func(c *packet.Chat) bool {
		return c.Type == packet.ChatWhisper && c.Sender == alice.GUID && c.Text == "psst"
	})
	realmtest.Expect(alice, func(c *packet.Chat) bool { return c.Type == packet.ChatWhisperInform && c.Tag == packet.TagAFK })
	realmtest.Expect(alice, func(c *packet.Chat) bool { return c.Type == packet.ChatAFK && c.Text == "back soon" })
	realmtest.Expect[*packet.ChatWrongFaction](alice)
	realmtest.Expect(alice, func(p *packet.ChatPlayerNotFound) bool { return p.Name == "Nobody" })
}

func TestChatThatCouldHarmOthersIsDropped(t *testing.T) {
	realm := realmtest.Start(t, realmtest.Set("ChatFlood.MessageCount=0"))
	alice, bob := realm.Player("Alice"), realm.Player("Bob")
	for text, delivered := range map[string]bool{
		"look: |cffffffff|Hitem:25:0:0:0|h[Practice Sword]|h|r": true,
		"a || b":                        true,
		"|cffff0000[Server] restarting": false,
		"|Hitem:25|h[unclosed":          false,
		"one\ntwo":                      false,
		strings.Repeat("x", 256):        false,
	} {
		if say(alice, packet.ChatSay, text); bob.Hears(text) != delivered {
			t.Errorf("%q: delivered should be %v", text, delivered)
		}
	}
	for _, language := range []packet.Language{packet.LanguageOrcish, packet.LanguageUniversal, packet.LanguageAddon} {
		if alice.Do(&packet.SendChat{Language: language, Text: "in tongues"}); bob.Hears("in tongues") {
			t.Errorf("Alice spoke language %d", language)
		}
	}
}

func TestFloodsAndMutesSilenceAPlayer(t *testing.T) {
	realm := realmtest.Start(t)
	bob, gm := realm.Player("Bob"), realm.Player("Alice", realmtest.Staff(account.GameMaster))
	for range 12 {
		say(bob, packet.ChatSay, "spam")
		say(gm, packet.ChatSay, "spam")
	}
	say(bob, packet.ChatSay, "Bob again")
	say(gm, packet.ChatSay, "Alice again")
	if gm.Hears("Bob again") || !bob.Hears("Alice again") {
		t.Error("the flood limit should hold for Bob alone")
	}

	realm.Clock.Advance(10 * time.Second)
	gm.Type(".mute Bob 5 enough")
	if say(bob, packet.ChatYell, "while muted"); gm.Hears("while muted") || !bob.Hears("Reason: enough") {
		t.Error("the mute did not bite")
	}
	realmtest.Expect(bob, func(n *packet.Notification) bool { return strings.Contains(n.Text, "5m0s") })
	gm.Type(".unmute Bob")
	if say(bob, packet.ChatSay, "thanks"); !gm.Hears("thanks") {
		t.Error("the unmute did not bite")
	}
}
