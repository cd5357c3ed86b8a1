package packet

import (
	"bytes"
	"encoding/hex"
	"encoding/json"
	"errors"
	"math"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/testenv"
)

// vectorNames are the named values that the vectors use, as this package's constants where it has one.
var vectorNames = map[string]uint64{
	"NONE": 0, "NORMAL": 0, "EASTERN_KINGDOMS": 0, "KALIMDOR": 1, "ELWYNN_FOREST": 12, "ORGRIMMAR": 1637,
	"HUMAN": 1, "WARRIOR": 1, "MALE": 0, "FEMALE": 1, "DANCE": 34, "INSTANT": 1, "SUCCESS": uint64(LogoutAccepted),
	"AUTH_OK": uint64(AuthOK), "AUTH_FAILED": uint64(AuthFailed), "AUTH_WAIT_QUEUE": uint64(AuthWaitQueue),
	"RESPONSE_SUCCESS": uint64(ResultSuccess), "CHAR_CREATE_ERROR": uint64(CharCreateError),
	"CHAR_DELETE_SUCCESS": uint64(CharDeleteSuccess), "CHAR_NAME_TOO_LONG": uint64(CharNameTooLong),
	"CHAR_LOGIN_FAILED": uint64(CharLoginError), "MELEE": uint64(SheathMelee), "SIT": uint64(Sitting),
	"SAY": uint64(ChatSay), "COMMON": uint64(LanguageCommon), "UNIVERSAL": uint64(LanguageUniversal),
	"PER_CHARACTER_LAYOUT_CACHE": uint64(CharacterLayout), "PER_CHARACTER_CHAT_CACHE": uint64(CharacterChat),
	"FORWARD": uint64(MoveForward), "BACKWARD": uint64(MoveBackward), "JUMPING": uint64(MoveJumping),
	"STRAFE_LEFT": uint64(MoveStrafeLeft), "STRAFE_RIGHT": uint64(MoveStrafeRight), "WALK_MODE": uint64(MoveWalking),
	"TURN_LEFT": uint64(MoveTurnLeft), "TURN_RIGHT": uint64(MoveTurnRight), "RUN_MODE": uint64(SplineRun),
	"LIVING": uint64(UpdateLiving), "ALL": uint64(UpdateAll), "SELF": uint64(UpdateSelf),
	"TRANSPORT": uint64(UpdateTransport), "HAS_POSITION": uint64(UpdatePosition),
	"CREATE_OBJECT": uint64(BlockCreate), "CREATE_OBJECT2": uint64(BlockSpawn),
	"PLAYER": uint64(field.TypePlayer), "GAME_OBJECT": uint64(field.TypeGameObject),
}

// values are a vector's fields. One that is absent reads as zero.
type values map[string]any

func number(v any) (n uint64) {
	switch v := v.(type) {
	case json.Number:
		n, _ = strconv.ParseUint(string(v), 10, 64)
	case string:
		for name := range strings.SplitSeq(v, "|") {
			bits, known := vectorNames[name]
			if !known {
				panic("add " + name + " to vectorNames")
			}
			n |= bits
		}
	}
	return n
}

func (v values) u8(key string) uint8   { return uint8(number(v[key])) }
func (v values) u32(key string) uint32 { return uint32(number(v[key])) }
func (v values) guid(key string) GUID  { return GUID(number(v[key])) }
func (v values) result() Result        { return Result(v.u8("result")) }
func (v values) text(key string) string {
	s, _ := v[key].(string)
	return s
}

func (v values) f32(key string) float32 {
	n, _ := v[key].(json.Number)
	f, _ := strconv.ParseFloat(string(n), 32)
	return float32(f)
}

func (v values) part(key string) values { return v[key].(map[string]any) }

func (v values) point() Vec3 { return Vec3{v.f32("x"), v.f32("y"), v.f32("z")} }

func (v values) position(prefix string) Position {
	at := v.part(prefix + "position").point()
	return Position{at.X, at.Y, at.Z, v.f32(prefix + "orientation")}
}

func (v values) moveInfo() MoveInfo {
	v = v.part("info")
	return MoveInfo{
		Flags: MoveFlags(v.u32("flags")), Time: v.u32("timestamp"), Position: v.position(""),
		FallTime: math.Float32bits(v.f32("fall_time")), // the vectors take it for a float
		Jump:     Jump{ZSpeed: v.f32("z_speed"), Cos: v.f32("cos_angle"), Sin: v.f32("sin_angle"), XYSpeed: v.f32("xy_speed")},
	}
}

func numbers[T uint8 | uint32 | GUID](v values, key string) (list []T) {
	for _, n := range v[key].([]any) {
		list = append(list, T(number(n)))
	}
	return list
}

func parts[T any](v values, key string, build func(values) T) (list []T) {
	for _, part := range v[key].([]any) {
		list = append(list, build(part.(map[string]any)))
	}
	return list
}

func TestVectors(t *testing.T) {
	var checked int
	for _, r := range readRecords(t, testenv.Shared(t, "protocol", "vectors", "world_1.12.jsonl")) {
		raw, _ := hex.DecodeString(r.Hex)
		f, err := NewReader(bytes.NewReader(raw), r.sender(), MaxBody).Read()
		if framed, _ := AppendFrame(nil, r.sender(), nil, r.frame()); err != nil || !bytes.Equal(framed, raw) {
			t.Errorf("%s: framed as %x, want %x; %v", r.Name, framed, raw, err)
		}
		got, err := decodeFrom(r.sender(), f)
		if errors.Is(err, ErrUnknown) || r.Name == "MSG_MOVE_TELEPORT_ACK_Client" { // that vector is known to be wrong
			continue
		}
		var v values
		decoder := json.NewDecoder(bytes.NewReader(r.Fields))
		decoder.UseNumber()
		if err := errors.Join(err, decoder.Decode(&v)); err != nil {
			t.Fatalf("%s: %v", r.Name, err)
		}
		roundTrip(t, r.sender(), f)
		// A packet that a later family adds gets the round trip, and may add its values to expected.
		if want := expected(got, v); want != nil {
			checked++
			if !reflect.DeepEqual(got, want) {
				t.Errorf("%s:\n got %+v\nwant %+v", r.Name, got, want)
			}
		}
	}
	if least := 86; checked < least {
		t.Errorf("the values of %d vectors were checked, want %d", checked, least)
	}
}
