package realmtest

import (
	"encoding/hex"
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/castellan-server/castellan/core/client"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/testenv"
)

// recorder keeps the packets of all of a realm's clients.
type recorder struct {
	lines Buffer
	trace *client.Trace
}

func newRecorder(t *testing.T) *recorder {
	r := new(recorder)
	r.trace = client.NewTrace(&r.lines)
	t.Cleanup(func() {
		dir, recorded := os.Getenv("CASTELLAN_TEST_TRACES"), r.lines.String()
		if dir == "" || recorded == "" {
			return
		}
		file, err := os.CreateTemp(dir, strings.ReplaceAll(t.Name(), "/", "-")+"-*.jsonl")
		if err == nil {
			_, err = file.WriteString(recorded)
			file.Close()
		}
		if err != nil {
			t.Errorf("CASTELLAN_TEST_TRACES: %v", err)
		}
	})
	return r
}

// Scene is a list of packets, in both directions and of any number of clients.
type Scene []client.TraceLine

func parseScene(t *testing.T, text string) (scene Scene) {
	t.Helper()
	for line := range strings.Lines(text) {
		scene = append(scene, client.TraceLine{})
		if err := json.Unmarshal([]byte(line), &scene[len(scene)-1]); err != nil {
			t.Fatal(err)
		}
	}
	return scene
}

// Recorded returns one of the scenes that were recorded from VMaNGOS, such as "teleport".
func Recorded(t *testing.T, name string) Scene {
	t.Helper()
	text, err := os.ReadFile(testenv.Shared(t, "protocol", "traces", name+".jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	return parseScene(t, string(text))
}

// Scene returns all that the realm's clients have sent and received. Slice it from an earlier length for what is new.
func (r *Realm) Scene() Scene { return parseScene(r.T, r.recorder.lines.String()) }

// Decode returns the packet of a line.
func Decode(t *testing.T, line client.TraceLine) packet.Packet {
	t.Helper()
	decode := packet.DecodeServer
	if line.Direction == "client" {
		decode = packet.DecodeClient
	}
	body, _ := hex.DecodeString(line.BodyHex) // what is not hex then fails to decode
	decoded, err := decode(packet.Frame{Opcode: line.Opcode, Body: body})
	if err != nil {
		t.Fatal(err)
	}
	return decoded
}

// From returns the scene from the first packet with a name on.
func (s Scene) From(name string) Scene { return s[s.index(name):] }

// Before returns the scene up to the first packet with a name.
func (s Scene) Before(name string) Scene { return s[:s.index(name)] }

func (s Scene) index(name string) int {
	if at := slices.IndexFunc(s, func(line client.TraceLine) bool { return line.Name == name }); at >= 0 {
		return at
	}
	return len(s)
}

// Received lists the kinds of packet that one client got, in order, without the barrier's and the
// ignored ones. Object updates are one kind whether compressed or not, and a run of one kind counts once.
func (s Scene) Received(who string, ignored ...string) (kinds []string) {
	for _, line := range s {
		name := strings.Replace(line.Name, "COMPRESSED_UPDATE", "UPDATE", 1)
		if line.Who == who && line.Direction == "server" && name != "SMSG_QUERY_TIME_RESPONSE" && !slices.Contains(ignored, name) {
			kinds = append(kinds, name)
		}
	}
	return slices.Compact(kinds)
}

// ExpectSame fails the test unless a client got the same kinds of packet, in the same order, in both scenes.
func ExpectSame(t *testing.T, ours, recorded Scene, who string, ignored ...string) {
	t.Helper()
	got, want := ours.Received(who, ignored...), recorded.Received(who, ignored...)
	if len(want) == 0 || !slices.Equal(got, want) {
		t.Errorf("%s got\n  %s\nand from VMaNGOS\n  %s", who, strings.Join(got, " "), strings.Join(want, " "))
	}
}

// Subtest runs a part of a test on the same realm, so that several can share the full world.
func (r *Realm) Subtest(name string, part func(*Realm)) {
	whole := r.T
	defer func() { r.T = whole }()
	whole.Run(name, func(t *testing.T) {
		r.T = t
		part(r)
	})
}
