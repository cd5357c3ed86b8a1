package e2e

import (
	"bufio"
	"errors"
	"math"
	"math/rand/v2"
	"net"
	"reflect"
	"strings"
	"time"

	"github.com/castellan-server/castellan/cmd/internal/app"
	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/client"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/proto/srp"
)

// rogue is a connection to the world port that acknowledges nothing by itself, so it can stay in any phase.
type rogue struct {
	realm  *realmtest.Realm
	socket net.Conn
	in     *packet.Reader
	cipher *srp.Cipher
	seed   uint32
}

func dialRogue(realm *realmtest.Realm) *rogue {
	socket, err := net.Dial("tcp", realm.Address(app.WorldPort))
	realm.Must(err)
	realm.Must(socket.SetDeadline(time.Now().Add(2 * time.Minute)))
	r := &rogue{realm: realm, socket: socket, in: packet.NewReader(bufio.NewReader(socket), packet.FromServer, packet.MaxBody)}
	r.seed = r.read().(*packet.AuthChallenge).Seed
	return r
}

func (r *rogue) prove(name string) {
	s, err := client.Logon(r.realm.Context(), r.realm.Address(app.LogonPort), name, realmtest.Password, client.LogonOptions{})
	r.realm.Must(err)
	r.send(&packet.AuthSession{Build: 5875, Account: s.Account, Proof: s.Key.WorldProof(s.Account, 0, r.seed)})
	r.cipher, r.in.Cipher = srp.NewCipher(s.Key), srp.NewCipher(s.Key)
}

func (r *rogue) send(packets ...packet.Packet) {
	var out []byte
	var err error
	for _, p := range packets {
		out, err = packet.AppendFrame(out, packet.FromClient, r.cipher, packet.Encode(p))
		r.realm.Must(err)
	}
	_, err = r.socket.Write(out)
	r.realm.Must(err)
}

func (r *rogue) read() packet.Packet {
	frame, err := r.in.Read()
	r.realm.Must(err)
	p, err := packet.DecodeServer(frame)
	r.realm.Must(err)
	return p
}

// do sends packets, and returns all that came before the server caught up. A ping is answered in the queue too.
func (r *rogue) do(packets ...packet.Packet) (replies []packet.Packet) {
	const barrier = 0xBA221E2
	for r.send(append(packets, &packet.Ping{Sequence: barrier})...); ; {
		p := r.read()
		if pong, ok := p.(*packet.Pong); ok && pong.Sequence == barrier {
			return replies
		}
		replies = append(replies, p)
	}
}

// forger makes packets out of values that should get their sender nowhere.
type forger struct {
	*rand.Rand
	guids     []packet.GUID
	numbers   []uint64 // of things that exist
	words     []string
	here, far packet.Position

	lead packet.GUID // for the next field that takes one
}

func oneOf[T any](f *forger, choices ...T) T { return choices[f.IntN(len(choices))] }

// noise returns a packet with a random body.
func (f *forger) noise(op packet.Opcode, size int) packet.Packet {
	body := make([]byte, size)
	for i := range body {
		body[i] = oneOf(f, 0, 0xFF, byte(f.Uint32()), byte(f.Uint32()))
	}
	return &client.Raw{Op: op, Body: body}
}

// wellFormed returns packets that decode, or none for an opcode without a layout. Each of the forger's GUIDs
// takes its turn as the first that the packet names.
func (f *forger) wellFormed(op packet.Opcode) (forged []packet.Packet) {
	for _, lead := range f.guids {
		p, err := packet.DecodeClient(packet.Frame{Opcode: op, Body: make([]byte, 200)})
		if errors.Is(err, packet.ErrUnknown) {
			return nil
		}
		f.lead = lead
		f.fill(reflect.ValueOf(p).Elem())
		frame := packet.Encode(p)
		if frame.Opcode = op; frame.Err == nil && len(frame.Body) <= packet.MaxClientBody {
			forged = append(forged, &client.Raw{Op: op, Body: frame.Body})
		}
	}
	return forged
}

func (f *forger) fill(v reflect.Value) {
	if !v.CanSet() {
		return
	}
	switch field := v.Addr().Interface().(type) {
	case *packet.Opcode, *packet.SpeedType: // the opcode settles these
	case *packet.GUID:
		if *field, f.lead = f.lead, 0; *field == 0 {
			*field = oneOf(f, f.guids...)
		}
	case *packet.Position:
		*field = oneOf(f, f.here, f.here, f.far)
		*oneOf(f, &field.X, &field.Y, &field.Z, &field.Facing, new(float32), new(float32)) = f.float()
	case *packet.ItemSlot:
		*field = packet.ItemSlot{Bag: oneOf[uint8](f, 255, 255, 255, 19, 63, 0), Slot: oneOf(f, 15, 23, 24, 25, 39, 69, 255, uint8(f.Uint32()))}
	case *float32:
		*field = oneOf(f, 0, f.float())
	case *bool:
		*field = f.IntN(2) == 0
	case *string:
		*field = oneOf(f, oneOf(f, f.words...), oneOf(f, "", "\xff\xfe", "|Hitem:|h", "%s%n'; --", ".additem 25", strings.Repeat("é", 1500)))
	default:
		f.fillByKind(v)
	}
}

func (f *forger) float() float32 {
	return oneOf(f, float32(math.NaN()), float32(math.Inf(1)), float32(math.Inf(-1)), math.MaxFloat32, -1e9)
}

func (f *forger) fillByKind(v reflect.Value) {
	number := oneOf(f, f.Uint64N(3), f.Uint64N(24), oneOf(f, f.numbers...), oneOf(f, f.numbers...),
		oneOf[uint64](f, 0x80, 0xFFFF, math.MaxInt32, 1<<31, math.MaxUint64, f.Uint64()))
	switch kind := v.Kind(); {
	case v.CanUint():
		v.SetUint(number)
	case v.CanInt():
		v.SetInt(int64(number))
	case kind == reflect.Struct:
		for i := range v.NumField() {
			f.fill(v.Field(i))
		}
	default:
		if kind == reflect.Slice {
			length := oneOf(f, 0, 1, 2, 3, 200)
			v.Set(reflect.MakeSlice(v.Type(), length, length))
		}
		for i := range v.Len() {
			f.fill(v.Index(i))
		}
	}
}
