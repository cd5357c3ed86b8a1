package packet

import (
	"bytes"
	"encoding/hex"
	"errors"
	"hash/crc32"
	"io"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/srp"
)

// These are the forms that no trace shows, with the bytes that VMaNGOS's source writes for them.
func TestUnrecordedLayouts(t *testing.T) {
	for want, p := range map[string]Packet{
		"1b 00000000 00 00000000 03000000": &AuthResponse{Result: AuthWaitQueue, QueuePosition: 3},
		"0c":                               &AuthResponse{Result: AuthOK, Brief: true},
		"05000080":                         &CreatureResponse{Entry: 5, Missing: true},
		"06000080":                         &GameObjectResponse{Entry: 6, Missing: true},
		"07000080":                         &ItemResponse{Entry: 7, Missing: true},
		"01000000 357300":                  &ServerMessage{ServerShutdownIn, "5s"},
		"686900":                           &Notification{"hi"},
		"03000000 686900":                  &AreaTriggerMessage{"hi"},
		"01":                               &TransferAborted{TransferInstanceFull},
		"01000000 48510000 00000000":       &TransferPending{Map: 1, Transport: 20808},
		"0105 20000000":                    &MoveTimeSkippedRelay{5, 32},
		"04000000 02":                      &FactionAtWarUpdate{4, FactionAtWar},
		"4e00 1c01":                        &SupercededSpell{Old: 78, New: 284},
		"0105 01000000 0000803f 00000000 00000040 000080bf": &KnockBack{5, 1, Impulse{Cos: 1, XYSpeed: 2, ZSpeed: -1}},
		"1a 00000000 02000000 4100 0900000000000000 02000000 6200 00": &Chat{
			Type: ChatMonsterWhisper, SenderName: "A", Target: 9, Text: "b",
		},
	} {
		f := Encode(p)
		back, err := DecodeServer(f)
		if hex.EncodeToString(f.Body) != strings.ReplaceAll(want, " ", "") || !reflect.DeepEqual(back, p) {
			t.Errorf("%v: wrote %x, want %s; read %+v, %v", f.Opcode, f.Body, want, back, err)
		}
	}
}

func TestOnlyClientsMaySendExtraBytes(t *testing.T) {
	if p, err := DecodeClient(Frame{Opcode: CMsgPageTextQuery, Body: []byte{7, 0, 0, 0, 9}}); err != nil || p.(*PageTextQuery).Page != 7 {
		t.Errorf("client: %v, %v", p, err)
	}
	if _, err := DecodeServer(Frame{Opcode: SMsgPong, Body: []byte{7, 0, 0, 0, 9}}); err == nil {
		t.Error("server: no error")
	}
	for _, op := range []Opcode{SMsgPong, OpcodeCount, 0xFFFF} {
		if _, err := DecodeClient(Frame{Opcode: op}); !errors.Is(err, ErrUnknown) {
			t.Errorf("%v from a client: %v", op, err)
		}
	}
}

func TestAddons(t *testing.T) {
	if crc := crc32.ChecksumIEEE(stockAddonKey[:]); crc != StockAddonKeyCRC {
		t.Errorf("the key's CRC is %#x", crc)
	}
	got := Encode(AnswerAddons([]Addon{{Name: "Blizzard_A", KeyCRC: StockAddonKeyCRC}, {Name: "Mine"}, {Name: "Blizzard_B"}}))
	want := "0201000000000000" + "010000" + "020101" + hex.EncodeToString(stockAddonKey[:]) + "0000000000"
	if hex.EncodeToString(got.Body) != want {
		t.Errorf("got %x", got.Body)
	}

	bare := Encode(&AuthSession{Account: "A"})
	for _, tail := range []string{"", "\x00\x00\x00\x00", "\x05", "\xff\xff\xff\x7f\x78\x9c"} {
		p, err := DecodeClient(Frame{Opcode: bare.Opcode, Body: append(bytes.Clone(bare.Body), tail...)})
		if err != nil || AnswerAddons(p.(*AuthSession).Addons) != nil {
			t.Errorf("tail %x: %+v, %v", tail, p, err)
		}
	}
}

func TestGUIDs(t *testing.T) {
	if g := CreatureGUID(299, 79949); g != 0xF130_00012B_01384D || g.Entry() != 299 || g.Low() != 79949 || !g.IsCreature() || g.IsPlayer() {
		t.Errorf("creature: %v", g)
	}
	if g := ItemGUID(0xFFFF_FFFF); g != 0x4000_0000_FFFF_FFFF || g.Entry() != 0 || g.Low() != 0xFFFF_FFFF {
		t.Errorf("item: %v", g)
	}
	if !PlayerGUID(1).IsPlayer() || GUID(0).IsPlayer() || GUID(1<<32|1).IsPlayer() {
		t.Error("IsPlayer must hold for the GUIDs of characters alone")
	}
}

func TestGameTime(t *testing.T) {
	// The number is that of the SMSG_LOGIN_SETTIMESPEED vector; the day is a Saturday.
	if got := NewGameTime(time.Date(2022, time.August, 13, 8, 10, 59, 0, time.UTC)); got != 376648202 {
		t.Errorf("got %d", got)
	}
}

func TestOffsetIsNeverZero(t *testing.T) {
	if got := NewOffset(Vec3{1, 0, 0}, Vec3{0, 0.5, 0.25}); got != 4|0x7FE<<11|0x3FF<<22 {
		t.Errorf("got %#x", got)
	}
	if NewOffset(Vec3{}, Vec3{X: 0.1}) == 0 {
		t.Error("a waypoint at the destination would freeze the client")
	}
}

func TestValuesInAnyOrder(t *testing.T) {
	dice, model := rand.New(rand.NewPCG(1, 2)), map[field.Index]uint32{}
	var v Values
	for range 500 {
		i := field.Index(dice.IntN(field.TypePlayer.Count()))
		model[i] = dice.Uint32()
		v.Set(i, model[i])
	}
	for i, value := range v.All() {
		if got, _ := v.Get(i); value != model[i] || got != value {
			t.Fatalf("field %d is %d or %d, want %d", i, value, got, model[i])
		}
	}
	if _, present := v.Get(field.PlayerEnd); present || len(v.Words) != len(model) {
		t.Errorf("%d values, want %d", len(v.Words), len(model))
	}
}

func creatureBlock() *Block {
	b := &Block{Type: BlockCreate, GUID: CreatureGUID(299, 1), ObjectType: field.TypeUnit}
	b.Movement = Movement{Flags: UpdateForUnit | UpdateAttacking, Speeds: BaseSpeeds(), Victim: 1, Info: MoveInfo{Flags: MoveOnSpline}}
	b.Movement.Spline = Spline{Flags: SplineFinalTarget, Facing: FinalFacing{Target: 1}, Points: make([]Vec3, 4)}
	b.Values.Reset(field.TypeUnit)
	for i := field.UnitHealth; i < field.UnitAuras; i++ {
		b.Values.Set(i, uint32(i))
	}
	return b
}

func TestHotPathMatchesUpdateObject(t *testing.T) {
	want := &UpdateObject{Blocks: []Block{{Type: BlockOutOfRange, GUIDs: []GUID{7}}, *creatureBlock()}}
	plain := UpdateFrame(2, AppendBlock(AppendBlock(nil, &want.Blocks[0]), &want.Blocks[1]))
	compressed := Compress(plain)
	got, err := DecodeServer(compressed)
	if !bytes.Equal(plain.Body, Encode(want).Body) || compressed.Opcode != SMsgCompressedUpdateObject || !reflect.DeepEqual(got, want) {
		t.Errorf("%v decoded as %+v, %v", compressed.Opcode, got, err)
	}
	if small := Compress(UpdateFrame(0, nil)); small.Opcode != SMsgUpdateObject {
		t.Error("a small update was compressed")
	}
}

func TestEncipheredStream(t *testing.T) {
	key := srp.SessionKey{1, 2, 3, 39: 4}
	frames := []Frame{Encode(&Ping{1, 2}), {Opcode: CMsgCharEnum, Body: []byte{}}, {Opcode: 0xFFFF, Body: make([]byte, 300)}}
	unsendable := []Frame{
		{Body: make([]byte, MaxBody+1)},
		Encode(&CharList{Characters: make([]Character, MaxCharacters+1)}),
		Encode(&CompressedMoves{Moves: []Frame{{Body: make([]byte, 254)}}}),
	}
	for _, from := range []Sender{FromClient, FromServer} {
		var stream []byte
		cipher := srp.NewCipher(key)
		for i, f := range frames {
			if _, err := AppendFrame(stream, from, cipher, unsendable[i]); err == nil {
				t.Errorf("%v was framed", unsendable[i].Opcode)
			}
			stream, _ = AppendFrame(stream, from, cipher, f)
		}
		r := NewReader(iotest.OneByteReader(bytes.NewReader(stream)), from, 300)
		r.Cipher = srp.NewCipher(key)
		for _, want := range frames {
			if got, err := r.Read(); !reflect.DeepEqual(got, want) {
				t.Fatalf("%v: read %v, %v", from, got, err)
			}
		}
		if _, err := r.Read(); !errors.Is(err, io.EOF) {
			t.Errorf("%v at the end: %v", from, err)
		}
	}
}

func TestBadHeaders(t *testing.T) {
	for header, want := range map[string]error{
		"\x00\x03\x37\x00\x00\x00": ErrFraming, // too short for its opcode
		"\x00\x0f\x37\x00\x00\x00": ErrFraming, // over the limit
		"\x00\x04\x37\x00\x01\x00": ErrFraming, // no such opcode
		"\x00\x05\x37\x00\x00\x00": io.ErrUnexpectedEOF,
	} {
		if _, err := NewReader(strings.NewReader(header), FromClient, 10).Read(); !errors.Is(err, want) {
			t.Errorf("%x: %v", header, err)
		}
	}
}

func BenchmarkRelay(b *testing.B) {
	f := Encode(&Move{Op: MsgMoveHeartbeat})
	b.ReportAllocs()
	for b.Loop() {
		p, _ := DecodeClient(f)
		Encode(&MoveRelay{f.Opcode, 1, p.(*Move).Info})
	}
}

func BenchmarkAppendBlock(b *testing.B) {
	block, buf := creatureBlock(), make([]byte, 0, 1024)
	b.ReportAllocs()
	for b.Loop() {
		AppendBlock(buf, block)
	}
}

func BenchmarkCompress(b *testing.B) {
	f := UpdateFrame(20, bytes.Repeat(AppendBlock(nil, creatureBlock()), 20))
	b.ReportAllocs()
	for b.Loop() {
		Compress(f)
	}
}
