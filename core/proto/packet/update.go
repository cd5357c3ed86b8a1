package packet

import (
	"fmt"

	"github.com/castellan-server/castellan/core/proto/wire"
)

var updateFamily = family{
	server: []kind{
		one[UpdateObject](),
		one[DestroyObject](),
	},
}

// UpdateObject is sent by the server to create objects in the client's world, change their fields,
// and remove those that left its sight. A busy server builds it with AppendBlock and UpdateFrame.
type UpdateObject struct {
	HasTransport bool
	Blocks       []Block
}

// Opcode implements Packet.
func (*UpdateObject) Opcode() Opcode { return SMsgUpdateObject }

// Marshal implements Packet.
func (p *UpdateObject) Marshal(io *wire.IO) {
	count := len(p.Blocks)
	marshalUpdateHead(io, &count, &p.HasTransport)
	wire.Repeat(io, count, &p.Blocks, (*Block).marshal)
}

const updateHeadBytes = 5

func marshalUpdateHead(io *wire.IO, count *int, hasTransport *bool) {
	wire.U32(io, count)
	io.Bool(hasTransport)
}

// DestroyObject is sent by the server when an object in sight ceases to be. The client removes it at once.
type DestroyObject struct {
	GUID GUID
}

// Opcode implements Packet.
func (*DestroyObject) Opcode() Opcode { return SMsgDestroyObject }

// Marshal implements Packet.
func (p *DestroyObject) Marshal(io *wire.IO) { wire.U64(io, &p.GUID) }

// AppendBlock appends the encoding of a block to buf, so that one encoding can serve many viewers.
// The block's Values must come from Reset and Set, or hold a word for each bit of their mask.
func AppendBlock(buf []byte, b *Block) []byte {
	io := wire.Writer(buf)
	b.marshalParts(io)
	return io.Written()
}

// UpdateFrame wraps count blocks from AppendBlock in an UpdateObject. It copies blocks, so the
// buffer can be reused. Keep blocks within MaxUpdateBlocks.
func UpdateFrame(count int, blocks []byte) Frame {
	var hasTransport bool
	io := wire.Writer(make([]byte, 0, updateHeadBytes+len(blocks)))
	marshalUpdateHead(io, &count, &hasTransport)
	io.Bytes(blocks)
	return Frame{Opcode: SMsgUpdateObject, Body: io.Written(), Err: io.Err()}
}

// MarkTransport sets HasTransport in a frame from UpdateFrame.
func MarkTransport(f Frame) { f.Body[updateHeadBytes-1] = 1 }

const (
	// MaxUpdateBlocks is how many bytes of blocks fit one frame, compressed or not.
	MaxUpdateBlocks = MaxBody - updateHeadBytes
	// CompressAbove is the size up to which VMaNGOS leaves an UpdateObject uncompressed.
	CompressAbove = 128
)

// Compress returns the compressed form of an UpdateObject frame of more than CompressAbove bytes.
// It returns any other frame, and one that would not shrink, unchanged.
func Compress(f Frame) Frame {
	if f.Opcode != SMsgUpdateObject || len(f.Body) <= CompressAbove || f.Err != nil {
		return f
	}
	io := wire.Writer(make([]byte, 0, len(f.Body)/2))
	if io.Compressed(&f.Body, maxInflated); io.Err() != nil || len(io.Written()) >= len(f.Body) {
		return f
	}
	return Frame{Opcode: SMsgCompressedUpdateObject, Body: io.Written()}
}

// Decompress undoes Compress.
func Decompress(f Frame) (Frame, error) {
	if f.Opcode != SMsgCompressedUpdateObject {
		return f, nil
	}
	plain, io := Frame{Opcode: SMsgUpdateObject}, wire.Reader(f.Body)
	if io.Compressed(&plain.Body, maxInflated); io.Err() != nil {
		return Frame{}, fmt.Errorf("%v of %d bytes: %w", f.Opcode, len(f.Body), io.Err())
	}
	return plain, nil
}
