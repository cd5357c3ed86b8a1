package client_test

import (
	"bytes"
	"encoding/hex"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/castellan-server/castellan/core/client"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/testenv"
)

func parseTrace(t *testing.T, data []byte) (lines []client.TraceLine) {
	t.Helper()
	for text := range bytes.Lines(data) {
		var line client.TraceLine
		check(t, json.Unmarshal(text, &line))
		lines = append(lines, line)
	}
	return lines
}

// replay plays what VMaNGOS sent to a scene's first player. It returns the client, that player's
// part of the recording, and the client's own trace.
func replay(t *testing.T, path string) (c *client.Client, recorded, traced []client.TraceLine) {
	t.Helper()
	data, err := os.ReadFile(path)
	check(t, err)
	recorded = parseTrace(t, data)
	who := recorded[0].Who
	recorded = slices.DeleteFunc(recorded, func(line client.TraceLine) bool { return line.Who != who })

	var out bytes.Buffer
	ctx, c := connect(t, client.Options{Trace: client.NewTrace(&out), Who: who}, func(p *peer, request packet.Packet) {
		if request.Opcode() != packet.CMsgPing {
			return
		}
		for _, line := range recorded {
			// The scene is kept on screen, and its answers are not Sync's.
			if line.Direction == "server" && line.Opcode != packet.SMsgLogoutComplete && line.Opcode != packet.SMsgQueryTimeResponse {
				body, _ := hex.DecodeString(line.BodyHex)
				p.send(&client.Raw{Op: line.Opcode, Body: body})
			}
		}
	})
	check(t, c.Send(&packet.Ping{}))
	check(t, c.Sync(ctx))
	check(t, c.Close())
	return c, recorded, parseTrace(t, out.Bytes())
}

// acknowledgements lists the client's, each with the GUID and counter that it starts with.
func acknowledgements(lines []client.TraceLine) (acks []string) {
	for _, line := range lines {
		if line.Direction == "client" && strings.HasSuffix(line.Name, "_ACK") {
			acks = append(acks, line.Who+" "+line.Name+" "+line.BodyHex[:min(len(line.BodyHex), 24)])
		}
	}
	return acks
}

func TestEverySceneIsMirroredAndAcknowledgedAsRecorded(t *testing.T) {
	paths, _ := filepath.Glob(filepath.Join(testenv.Shared(t, "protocol", "traces"), "*.jsonl"))
	var total int
	for _, path := range paths {
		c, recorded, traced := replay(t, path)
		got, want := acknowledgements(traced), acknowledgements(recorded)
		if total += len(want); !slices.Equal(got, want) || c.Self().Uint32(field.UnitLevel) == 0 {
			t.Errorf("%s, as %v:\n got %q\nwant %q", filepath.Base(path), c.Self().GUID, got, want)
		}
	}
	if total == 0 {
		t.Error("no acknowledgement was compared")
	}
}

func TestMirrorOfTheFirstLogin(t *testing.T) {
	c, recorded, traced := replay(t, testenv.Shared(t, "protocol", "traces", "first_login_human.jsonl"))
	me := c.Self()
	if me.Type != field.TypePlayer || me.GUIDAt(field.ObjectGUID) != me.GUID || me.Float32(field.ObjectScale) != 1 ||
		me.Byte(field.UnitBytes0, 0) != 1 || me.Position.X != -8949.95 || me.Speeds != packet.BaseSpeeds() {
		t.Errorf("self: %+v", me)
	}
	const deputyWillem = 823
	units := c.Objects(field.TypeUnit)
	if !slices.ContainsFunc(units, func(o client.Object) bool { return o.Entry() == deputyWillem && o.GUID.Entry() == deputyWillem }) {
		t.Errorf("Deputy Willem is not among %d creatures", len(units))
	}
	for _, unit := range units {
		for i := range unit.Fields.All() {
			if unit.Type.Visibility(i)&field.Everyone == 0 {
				t.Errorf("VMaNGOS showed field %d of %v, which our table hides", i, unit.GUID)
			}
		}
	}
	addons := func(line client.TraceLine) []packet.Addon {
		body, _ := hex.DecodeString(line.BodyHex)
		p, err := packet.DecodeClient(packet.Frame{Opcode: line.Opcode, Body: body})
		check(t, err)
		return p.(*packet.AuthSession).Addons
	}
	if got := addons(traced[1]); len(got) != 12 || !slices.Equal(got, addons(recorded[1])) {
		t.Errorf("add-ons: %v", got)
	}
}
