package packet

import "github.com/castellan-server/castellan/core/proto/wire"

var chatFamily = family{
	client: []kind{
		one[SendChat](),
		one[SendTextEmote](),
		one[SendEmote](),
	},
	server: []kind{
		one[Chat](),
		one[ChatPlayerNotFound](),
		one[ChatWrongFaction](),
		one[TextEmote](),
		one[Emote](),
	},
}

// ChatType is the kind of a chat message. It decides the layout, the colour and who hears it.
type ChatType uint32

// The kinds of chat.
const (
	ChatSay                  ChatType = 0x00
	ChatParty                ChatType = 0x01
	ChatRaid                 ChatType = 0x02
	ChatGuild                ChatType = 0x03
	ChatOfficer              ChatType = 0x04
	ChatYell                 ChatType = 0x05
	ChatWhisper              ChatType = 0x06
	ChatWhisperInform        ChatType = 0x07 // the sender's copy of a whisper
	ChatEmote                ChatType = 0x08
	ChatTextEmote            ChatType = 0x09
	ChatSystem               ChatType = 0x0A
	ChatMonsterSay           ChatType = 0x0B
	ChatMonsterYell          ChatType = 0x0C
	ChatMonsterEmote         ChatType = 0x0D
	ChatChannel              ChatType = 0x0E
	ChatAFK                  ChatType = 0x14
	ChatDND                  ChatType = 0x15
	ChatIgnored              ChatType = 0x16
	ChatSkill                ChatType = 0x17
	ChatLoot                 ChatType = 0x18
	ChatMonsterWhisper       ChatType = 0x1A
	ChatBattlegroundNeutral  ChatType = 0x52
	ChatBattlegroundAlliance ChatType = 0x53
	ChatBattlegroundHorde    ChatType = 0x54
	ChatRaidLeader           ChatType = 0x57
	ChatRaidWarning          ChatType = 0x58
	ChatRaidBossWhisper      ChatType = 0x59
	ChatRaidBossEmote        ChatType = 0x5A
	ChatBattleground         ChatType = 0x5C
	ChatBattlegroundLeader   ChatType = 0x5D
)

// Language is what a message is spoken in. The client garbles those that its character does not know.
type Language uint32

// The languages.
const (
	LanguageUniversal   Language = 0
	LanguageOrcish      Language = 1
	LanguageDarnassian  Language = 2
	LanguageTaurahe     Language = 3
	LanguageDwarvish    Language = 6
	LanguageCommon      Language = 7
	LanguageDemonic     Language = 8
	LanguageTitan       Language = 9
	LanguageThalassian  Language = 10
	LanguageDraconic    Language = 11
	LanguageKalimag     Language = 12
	LanguageGnomish     Language = 13
	LanguageTroll       Language = 14
	LanguageGutterspeak Language = 33
	LanguageAddon       Language = 0xFFFFFFFF // hidden messages between add-ons
)

// ChatTag is shown before the speaker's name.
type ChatTag uint8

// The tags.
const (
	TagNone ChatTag = iota
	TagAFK
	TagDND
	TagGM
)

// SendChat is sent by the client for all that the player types into the chat box, dot commands included.
type SendChat struct {
	Type     ChatType
	Language Language
	To       string // the player for ChatWhisper, the channel for ChatChannel
	Text     string
}

// Opcode implements Packet.
func (*SendChat) Opcode() Opcode { return CMsgMessageChat }

// Marshal implements Packet.
func (p *SendChat) Marshal(io *wire.IO) {
	wire.U32(io, &p.Type)
	wire.U32(io, &p.Language)
	if p.Type == ChatWhisper || p.Type == ChatChannel {
		io.String(&p.To)
	}
	io.String(&p.Text)
}

// Chat is sent by the server to everyone who hears a message. The client shows it once it knows the
// sender's name, for which it may send NameQuery.
type Chat struct {
	Type       ChatType
	Language   Language
	Sender     GUID   // for ChatWhisperInform, the player whispered to
	SenderName string // for creatures
	Target     GUID   // for creatures: whom the text's $N stands for
	Channel    string // for ChatChannel
	Rank       uint32 // for ChatChannel: the sender's honour rank
	Text       string
	Tag        ChatTag
}

// Opcode implements Packet.
func (*Chat) Opcode() Opcode { return SMsgMessageChat }

// Marshal implements Packet.
func (p *Chat) Marshal(io *wire.IO) {
	wire.U8(io, &p.Type)
	wire.U32(io, &p.Language)
	switch p.Type {
	case ChatSay, ChatParty, ChatYell:
		wire.U64(io, &p.Sender, &p.Sender) // who gets the speech bubble, and who is named
	case ChatMonsterSay, ChatMonsterYell:
		wire.U64(io, &p.Sender)
		fallthrough
	case ChatMonsterEmote, ChatMonsterWhisper, ChatRaidBossWhisper, ChatRaidBossEmote:
		io.SizedString(&p.SenderName)
		wire.U64(io, &p.Target)
	case ChatChannel:
		io.String(&p.Channel)
		wire.U32(io, &p.Rank)
		fallthrough
	default:
		wire.U64(io, &p.Sender)
	}
	io.SizedString(&p.Text)
	wire.U8(io, &p.Tag)
}

// ChatPlayerNotFound is the server's answer to a whisper to someone who is not online. The client says so.
type ChatPlayerNotFound struct {
	Name string
}

// Opcode implements Packet.
func (*ChatPlayerNotFound) Opcode() Opcode { return SMsgChatPlayerNotFound }

// Marshal implements Packet.
func (p *ChatPlayerNotFound) Marshal(io *wire.IO) { io.String(&p.Name) }

// ChatWrongFaction is the server's answer to a whisper to an enemy. The client says so.
type ChatWrongFaction struct{ empty }

// Opcode implements Packet.
func (*ChatWrongFaction) Opcode() Opcode { return SMsgChatWrongFaction }

// SendTextEmote is sent by the client for a stock emote such as /wave.
type SendTextEmote struct {
	TextEmote uint32 // in EmotesText.dbc
	Variant   uint32 // passed on unchanged
	Target    GUID
}

// Opcode implements Packet.
func (*SendTextEmote) Opcode() Opcode { return CMsgTextEmote }

// Marshal implements Packet.
func (p *SendTextEmote) Marshal(io *wire.IO) {
	wire.U32(io, &p.TextEmote, &p.Variant)
	wire.U64(io, &p.Target)
}

// TextEmote is sent by the server to those near a SendTextEmote. The client words the sentence itself.
type TextEmote struct {
	Sender     GUID
	TextEmote  uint32
	Variant    uint32
	TargetName string
}

// Opcode implements Packet.
func (*TextEmote) Opcode() Opcode { return SMsgTextEmote }

// Marshal implements Packet.
func (p *TextEmote) Marshal(io *wire.IO) {
	wire.U64(io, &p.Sender)
	wire.U32(io, &p.TextEmote, &p.Variant)
	io.SizedString(&p.TargetName)
}

// SendEmote is sent by the client to play an animation with no text.
type SendEmote struct {
	Emote uint32 // in Emotes.dbc
}

// Opcode implements Packet.
func (*SendEmote) Opcode() Opcode { return CMsgEmote }

// Marshal implements Packet.
func (p *SendEmote) Marshal(io *wire.IO) { wire.U32(io, &p.Emote) }

// Emote is sent by the server to those who see a unit. The client plays the animation once.
type Emote struct {
	Emote uint32 // in Emotes.dbc
	Unit  GUID
}

// Opcode implements Packet.
func (*Emote) Opcode() Opcode { return SMsgEmote }

// Marshal implements Packet.
func (p *Emote) Marshal(io *wire.IO) {
	wire.U32(io, &p.Emote)
	wire.U64(io, &p.Unit)
}
