package world

import (
	"math/bits"
	"slices"
	"strings"

	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
)

const (
	// maxUpdateBytes and maxOutOfRange keep one packet well within what its header can say.
	maxUpdateBytes = 32 << 10
	maxOutOfRange  = 2000
	// everything is what a player may know of itself.
	everything = field.Everyone | field.Private | field.Owner | field.SpecialInfo | field.Party
)

// updates is the next object update for one client.
type updates struct {
	gone   []packet.GUID // sent ahead of the blocks
	blocks []byte
	count  int
	aboard bool // it creates the player together with its ship or lift
	tx     *Tx  // the map that will send it when the running job ends
}

// Send sends the player's client a packet, behind the objects that it has been shown so far.
func (p *Player) Send(pk packet.Packet) {
	if p.Playing() {
		p.SendFrame(packet.Encode(pk))
	}
}

// SendFrame is Send for a packet that is already encoded.
func (p *Player) SendFrame(frame packet.Frame) {
	p.sendUpdates()
	p.TellFrame(frame)
}

// SystemText returns the packets that show text in the chat box as the server's own, one to a line.
func SystemText(text string) []packet.Frame {
	const maxLine = 1000 // bytes
	var frames []packet.Frame
	for line := range strings.Lines(text) {
		for line = strings.TrimRight(line, "\r\n"); line != ""; {
			piece := strings.ToValidUTF8(line[:min(len(line), maxLine)], "")
			frames = append(frames, packet.Encode(&packet.Chat{Type: packet.ChatSystem, Text: piece}))
			line = line[min(len(line), maxLine):]
		}
	}
	return frames
}

// Inform shows text in the player's chat box as the server's own.
func (h *Handle) Inform(text string) {
	for _, frame := range SystemText(text) {
		h.TellFrame(frame)
	}
}

// Update sends the client a block about something that only it knows of, such as one of its items.
// It does nothing while the player is not in the world, since entering sends everything anew.
func (p *Player) Update(block *packet.Block) {
	if p.InWorld() {
		p.queueBlock(packet.AppendBlock(nil, block))
	}
}

func (p *Player) queueBlock(block []byte) {
	if len(p.updates.blocks)+len(block) > maxUpdateBytes {
		p.sendUpdates()
	}
	u := &p.updates
	switch {
	case u.count == 0: // most updates have one block, which all who get it can share
		u.blocks = slices.Clip(block)
	case cap(u.blocks)-len(u.blocks) < len(block):
		u.blocks = append(slices.Grow(u.blocks, 3*len(u.blocks)+len(block)), block...)
	default:
		u.blocks = append(u.blocks, block...)
	}
	u.count++
	p.awaitFlush()
}

func (p *Player) queueOutOfRange(guid packet.GUID) {
	// A waiting block may be the one that creates it.
	if p.updates.count > 0 || len(p.updates.gone) >= maxOutOfRange {
		p.sendUpdates()
	}
	p.updates.gone = append(p.updates.gone, guid)
	p.awaitFlush()
}

func (p *Player) awaitFlush() {
	if p.updates.tx == nil {
		p.updates.tx, p.tx.informed = p.tx, append(p.tx.informed, p)
	}
}

func (p *Player) sendUpdates() {
	if p.updates.tx == nil {
		return
	}
	u := p.updates
	p.updates = updates{}
	if len(u.gone) > 0 {
		u.blocks = append(packet.AppendBlock(nil, &packet.Block{Type: packet.BlockOutOfRange, GUIDs: u.gone}), u.blocks...)
		u.count++
	}
	frame := packet.UpdateFrame(u.count, u.blocks)
	if u.aboard {
		packet.MarkTransport(frame)
	}
	if len(frame.Body) > u.tx.Settings().CompressAbove {
		frame = packet.Compress(frame)
	}
	p.TellFrame(frame)
}

// flush tells the clients of every field that has changed, and sends all waiting updates.
func (tx *Tx) flush() {
	for len(tx.changed) > 0 {
		o := tx.changed[len(tx.changed)-1]
		tx.changed = slices.Delete(tx.changed, len(tx.changed)-1, len(tx.changed))
		if o.listed = false; o.tx == tx {
			tx.announceChanges(o)
		}
	}
	informed := tx.informed
	tx.informed = tx.informed[:0]
	for _, p := range informed {
		p.sendUpdates()
	}
	clear(informed) // or it would keep those who have left in memory
}

func (tx *Tx) announceChanges(o *Object) {
	tx.catchUpWith(o)
	tell := func(to ...*Player) {
		if len(to) == 0 {
			return
		}
		block := packet.Block{Type: packet.BlockValues, GUID: o.GUID, Values: tx.values(o, to[0], o.changes)}
		if len(block.Values.Words) == 0 {
			return
		}
		if c := o.AsCreature(); c != nil {
			c.tailor(&block.Values, to[0])
		}
		encoded := packet.AppendBlock(nil, &block)
		for _, p := range to {
			p.queueBlock(encoded)
		}
	}
	changed := func(i field.Index) bool { return o.changes[i/32]>>(i%32)&1 != 0 }
	if c := o.AsCreature(); c != nil && (c.Minion != nil || changed(field.UnitNPCFlags) || changed(field.UnitDynamicFlags)) {
		for _, viewer := range o.viewers {
			tell(viewer)
		}
	} else if u := o.AsUnit(); u != nil && u.Principal().AsPlayer() != nil && u.Principal().AsPlayer().Party != nil {
		tell(slices.DeleteFunc(slices.Clone(o.viewers), func(p *Player) bool { return !p.confides(o) })...)
		tell(slices.DeleteFunc(slices.Clone(o.viewers), func(p *Player) bool { return p.confides(o) })...)
	} else {
		tell(o.viewers...)
	}
	if p := o.AsPlayer(); p != nil {
		tell(p)
	}
	clear(o.changes)
}

// shown is the fields with which a player is created for anyone. One who joins a crowd needs those of all its members.
type shown struct {
	packet.Values
	percent bool
}

// values picks the fields that a viewer may see: those in the mask or, without
// one, those that are not zero.
func (tx *Tx) values(o *Object, viewer *Player, mask []uint32) packet.Values {
	audience := field.Everyone
	switch {
	case o == &viewer.Object:
		audience = everything
	case viewer.owns(o):
		audience |= field.Owner
	case viewer.confides(o):
		audience |= field.Party
	}
	percent := audience == field.Everyone && o.AsUnit() != nil && !tx.Settings().ShowHealthValues
	common := mask == nil && audience == field.Everyone && o.AsPlayer() != nil
	if common && o.shown != nil && o.shown.percent == percent {
		return o.shown.Values
	}
	values := packet.Values{Mask: slices.Clone(o.kind.Visible(audience))}
	for word := range values.Mask {
		if mask != nil {
			values.Mask[word] &= mask[word]
		}
		for rest := values.Mask[word]; rest != 0; rest &= rest - 1 {
			i := field.Index(word*32 + bits.TrailingZeros32(rest))
			value := o.values[i]
			switch {
			case mask == nil && value == 0:
				values.Mask[word] &^= 1 << (i % 32)
				continue
			case percent && (i == field.UnitHealth || i == field.UnitMaxHealth):
				// Rounded up, so that the living never show as dead.
				whole := uint64(max(o.values[field.UnitMaxHealth], 1))
				value = uint32((uint64(value)*100 + whole - 1) / whole)
			}
			values.Words = append(values.Words, value)
		}
	}
	if common {
		o.shown = &shown{values, percent}
	}
	return values
}

// createBlock returns what makes o on a viewer's client. For all but o itself, a member of a party, a creature and a game object, it is the same for every viewer.
func (tx *Tx) createBlock(o *Object, viewer *Player) []byte {
	self := o == &viewer.Object
	block := packet.Block{Type: packet.BlockCreate, GUID: o.GUID, ObjectType: o.kind, Values: tx.values(o, viewer, nil)}
	block.Movement = packet.Movement{Flags: packet.UpdateForObject, Info: packet.MoveInfo{Position: Wire(o.position)}}
	if u := o.AsUnit(); u != nil {
		block.Movement = packet.Movement{Flags: packet.UpdateForUnit, Info: u.MoveInfo(tx), Speeds: u.Speeds}
		if u.Path != nil {
			u.Path.describe(tx, &block.Movement)
		}
	}
	if c := o.AsCreature(); c != nil {
		c.tailor(&block.Values, viewer)
	} else if g := o.AsGameObject(); g != nil {
		tx.tailorObject(g, &block.Values, viewer)
	}
	if self {
		block.Movement.Flags = packet.UpdateForSelf
	}
	return packet.AppendBlock(nil, &block)
}
