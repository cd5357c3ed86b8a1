package packet

import "github.com/castellan-server/castellan/core/proto/wire"

var actionBarFamily = family{
	client: []kind{
		one[SetActionButton](),
		one[SetActionBarToggles](),
	},
	server: []kind{
		one[ActionButtons](),
	},
}

// ActionButtonCount is how many buttons the action bars have together.
const ActionButtonCount = 120

// ActionType says what an action button holds.
type ActionType uint8

// The kinds of action.
const (
	ActionSpell          ActionType = 0x00
	ActionClick          ActionType = 0x01
	ActionMacro          ActionType = 0x40
	ActionCharacterMacro ActionType = 0x41
	ActionItem           ActionType = 0x80
)

// ActionButton is the content of a button: an id in the low 24 bits and its type above. Zero is empty.
type ActionButton uint32

const (
	actionTypeShift = 24
	actionMask      = 1<<actionTypeShift - 1
)

// NewActionButton packs the id of a spell, macro or item with its type.
func NewActionButton(action uint32, t ActionType) ActionButton {
	return ActionButton(action&actionMask | uint32(t)<<actionTypeShift)
}

// Action returns the id of the spell, macro or item.
func (b ActionButton) Action() uint32 { return uint32(b) & actionMask }

// Type returns what Action is the id of.
func (b ActionButton) Type() ActionType { return ActionType(b >> actionTypeShift) }

// ActionButtons is sent by the server at login. The client fills its action bars.
type ActionButtons struct {
	Buttons [ActionButtonCount]ActionButton
}

// Opcode implements Packet.
func (*ActionButtons) Opcode() Opcode { return SMsgActionButtons }

// Marshal implements Packet.
func (p *ActionButtons) Marshal(io *wire.IO) { wire.Words(io, p.Buttons[:]) }

// SetActionButton is sent by the client when the player fills or empties a button.
type SetActionButton struct {
	Slot   uint8
	Button ActionButton
}

// Opcode implements Packet.
func (*SetActionButton) Opcode() Opcode { return CMsgSetActionButton }

// Marshal implements Packet.
func (p *SetActionButton) Marshal(io *wire.IO) {
	wire.U8(io, &p.Slot)
	wire.U32(io, &p.Button)
}

// SetActionBarToggles is sent by the client with a bit for each extra bar that is shown. It may come
// with no character in the world.
type SetActionBarToggles struct {
	Bars uint8
}

// Opcode implements Packet.
func (*SetActionBarToggles) Opcode() Opcode { return CMsgSetActionBarToggles }

// Marshal implements Packet.
func (p *SetActionBarToggles) Marshal(io *wire.IO) { wire.U8(io, &p.Bars) }
