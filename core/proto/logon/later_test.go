package logon

import (
	"bytes"
	"encoding/hex"
	"encoding/json"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/castellan-server/castellan/core/proto/srp"
	"github.com/castellan-server/castellan/core/testenv"
)

func laterConn(buffer *bytes.Buffer) *Conn {
	conn := NewConn(buffer, 1024)
	wrath, _ := ClientOf(12340)
	conn.SetClient(wrath)
	return conn
}

// expectBytes demands that a message is written as raw, and read back from it.
func expectBytes(t *testing.T, want Message, raw []byte) {
	t.Helper()
	var written bytes.Buffer
	if err := laterConn(&written).Write(want); err != nil || !bytes.Equal(written.Bytes(), raw) {
		t.Errorf("%T was written as %x, not %x: %v", want, written.Bytes(), raw, err)
	}
	got, conn := reflect.New(reflect.TypeOf(want).Elem()).Interface().(Message), laterConn(bytes.NewBuffer(raw))
	if err := conn.Read(got); err != nil || !reflect.DeepEqual(got, want) || len(conn.unread) > 0 {
		t.Errorf("%x was read as %+v, not %+v: %v", raw, got, want, err)
	}
}

func TestVectorsOfLaterClients(t *testing.T) {
	data, err := os.ReadFile(testenv.Shared(t, "protocol", "vectors", "login.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	checked := 0
	for line := range bytes.Lines(data) {
		var v vector
		if err := json.Unmarshal(line, &v); err != nil {
			t.Fatal(err)
		}
		// Castellan never asks for a matrix card or an authenticator.
		if flag := v.Fields.SecurityFlag; !slices.Equal(v.Protocols, []int{ProtocolLater}) || strings.Contains(flag, "MATRIX") || flag == "AUTHENTICATOR" {
			continue
		}
		v.Protocols = []int{ProtocolLogon, ProtocolReconnect} // the fields mean the same
		_, want := v.expected()
		result := map[string]Result{"FAIL_NO_TIME": NoTime, "FAIL_DB_BUSY": Busy, "FAIL_LOCKED_ENFORCED": 0x10}[v.Fields.Result]
		switch want := want.(type) {
		case *ProofReply:
			want.Result = result
		case *ReconnectProofReply:
			want.Result = result
		case *RealmList:
			if v.Fields.Realms[0].Flag == "SPECIFY_BUILD" {
				want.Realms[0].Flags, want.Realms[0].For = RealmShowBuild, Clients()[0]
			}
		}
		raw, _ := hex.DecodeString(v.Hex)
		expectBytes(t, want, raw)
		checked++
	}
	if checked != 16 {
		t.Errorf("checked %d vectors", checked)
	}
}

// No vector has these. The success is VMaNGOS's sAuthLogonProof_S_BUILD_8089.
func TestLaterProofs(t *testing.T) {
	proof := srp.Proof{1, 2, 3}
	expectBytes(t, &ProofReply{Proof: proof}, slices.Concat([]byte{1, 0}, proof[:], []byte{0, 0, 0x80, 0, 0, 0, 0, 0, 0, 0}))

	withCardAndCode := slices.Concat([]byte{1}, make([]byte, 32+20+20+1), []byte{6}, make([]byte, 20), []byte("\x06123456"))
	conn, got := laterConn(bytes.NewBuffer(append(withCardAndCode, 0x10, 0, 0, 0, 0))), new(Proof)
	if err := conn.Read(got); err != nil || got.HasPIN || conn.Read(&RealmListRequest{}) != nil {
		t.Errorf("read %+v, %v", got, err)
	}
}
