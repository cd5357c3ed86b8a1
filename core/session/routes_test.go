package session

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/testenv"
)

func readText(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// excusedOpcodes returns the names in the rows of the doc's table that give a reason.
func excusedOpcodes(t *testing.T) map[string]bool {
	_, section, _ := strings.Cut(readText(t, filepath.Join("..", "..", "docs", "protocol.md")), "## Ignored")
	excused, names := make(map[string]bool), regexp.MustCompile(`C?MSG_\w+`)
	for line := range strings.Lines(section) {
		if cells := strings.Split(line, "|"); len(cells) == 4 && strings.TrimSpace(cells[2]) != "" {
			for _, name := range names.FindAllString(cells[1], -1) {
				excused[name] = true
			}
		}
	}
	return excused
}

func TestEveryOpcodeOfVMaNGOSIsHandledOrExcused(t *testing.T) {
	rows := strings.Fields(readText(t, testenv.Shared(t, "vmangos", "handled-opcodes.tsv")))[2:]
	routed, excused := newRoutes(Config{}), excusedOpcodes(t)
	for ; len(rows) > 0; rows = rows[2:] {
		number, err := strconv.ParseUint(rows[0], 0, 16)
		if err != nil {
			t.Fatal(err)
		}
		op, name := packet.Opcode(number), rows[1]
		req, err := packet.DecodeClient(packet.Frame{Opcode: op, Body: make([]byte, 200)})
		if err != nil && !errors.Is(err, packet.ErrUnknown) {
			t.Fatal(err)
		}
		switch handled := routed[reflect.TypeOf(req)] != nil || op == packet.CMsgAuthSession; {
		case handled && excused[name]:
			t.Errorf("%s is handled, but docs/protocol.md says that it is ignored", name)
		case !handled && !excused[name]:
			t.Errorf("%s has no route, and docs/protocol.md gives no reason", name)
		}
		delete(excused, name)
	}
	for name := range excused {
		t.Errorf("docs/protocol.md lists %s, which VMaNGOS does not handle", name)
	}
}
