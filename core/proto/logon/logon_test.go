package logon

import (
	"bytes"
	"encoding/hex"
	"encoding/json"
	"io"
	"os"
	"reflect"
	"slices"
	"testing"
	"testing/iotest"

	"github.com/castellan-server/castellan/core/proto/srp"
	"github.com/castellan-server/castellan/core/testenv"
)

// vector is a line of login.jsonl, with the fields of every message in one struct.
type vector struct {
	Name      string
	Hex       string
	Protocols []int `json:"protocol_versions"`
	Fields    struct {
		Result       string
		Protocol     string `json:"protocol_version"`
		Account      string `json:"account_name"`
		SecurityFlag string `json:"security_flag"`

		ServerKey      srp.Number `json:"server_public_key"`
		ClientKey      srp.Number `json:"client_public_key"`
		Prime          srp.Number `json:"large_safe_prime"`
		Salt           srp.Salt
		CRCSalt        srp.Nonce `json:"crc_salt"`
		CRCHash        srp.Proof `json:"crc_hash"`
		PINSeed        uint32    `json:"pin_grid_seed"`
		PINSalt        srp.Nonce `json:"pin_salt"`
		PINHash        srp.Proof `json:"pin_hash"`
		ClientProof    srp.Proof `json:"client_proof"`
		ServerProof    srp.Proof `json:"server_proof"`
		Survey         uint32    `json:"hardware_survey_id"`
		ChallengeData  srp.Nonce `json:"challenge_data"`
		ChecksumSalt   srp.Nonce `json:"checksum_salt"`
		ProofData      srp.Nonce `json:"proof_data"`
		ClientChecksum srp.Proof `json:"client_checksum"`

		Telemetry []any `json:"telemetry_keys"`
		Realms    []struct{ Flag string }
	}
}

// expected returns a blank message to read into and what the vector says it holds, or nil for a
// message or a protocol version that a 1.12 client does not use.
func (v vector) expected() (blank, want Message) {
	f := v.Fields
	result := map[string]Result{"FAIL_BANNED": Banned, "FAIL_INCORRECT_PASSWORD": IncorrectPassword, "SUCCESS_SURVEY": 0x0E}[f.Result]
	hello := &Challenge{
		Reconnect: f.Protocol == "TWO", Protocol: map[string]uint8{"TWO": ProtocolReconnect, "THREE": ProtocolLogon}[f.Protocol],
		Game: "WoW", Version: [3]uint8{1, 12, 1}, Build: 5875, Platform: "x86", OS: "Win", Locale: "enGB",
		UTCOffset: 60, IP: [4]byte{127, 0, 0, 1}, Account: f.Account,
	}
	logon, reconnect := slices.Contains(v.Protocols, ProtocolLogon), slices.Contains(v.Protocols, ProtocolReconnect)
	switch {
	case v.Name == "CMD_AUTH_LOGON_CHALLENGE_Client", v.Name == "CMD_AUTH_RECONNECT_CHALLENGE_Client":
		return &Challenge{Reconnect: hello.Reconnect}, hello
	case v.Name == "CMD_AUTH_LOGON_CHALLENGE_Server" && result != Success: // the same in every version
		return &ChallengeReply{}, &ChallengeReply{Result: result}
	case v.Name == "CMD_AUTH_LOGON_CHALLENGE_Server" && logon:
		return &ChallengeReply{}, &ChallengeReply{
			PublicKey: f.ServerKey, Generator: 7, Modulus: f.Prime, Salt: f.Salt, FileSalt: f.CRCSalt,
			AskPIN: f.SecurityFlag == "PIN", PINSeed: f.PINSeed, PINSalt: f.PINSalt,
		}
	case v.Name == "CMD_AUTH_LOGON_PROOF_Client" && logon:
		proof := &Proof{
			PublicKey: f.ClientKey, Proof: f.ClientProof, FileHash: f.CRCHash,
			HasPIN: f.SecurityFlag == "PIN", PINSalt: f.PINSalt, PINHash: f.PINHash,
		}
		raw, _ := hex.DecodeString(v.Hex)
		for i := range f.Telemetry {
			proof.Telemetry = append(proof.Telemetry, TelemetryKey(raw[74+30*i:]))
		}
		return &Proof{}, proof
	case v.Name == "CMD_AUTH_LOGON_PROOF_Server" && logon:
		return &ProofReply{}, &ProofReply{Proof: f.ServerProof, Survey: f.Survey}
	case v.Name == "CMD_AUTH_RECONNECT_CHALLENGE_Server":
		return &ReconnectChallengeReply{}, &ReconnectChallengeReply{result, f.ChallengeData, f.ChecksumSalt}
	case v.Name == "CMD_AUTH_RECONNECT_PROOF_Client":
		return &ReconnectProof{}, &ReconnectProof{Nonce: f.ProofData, Proof: f.ClientProof, FileHash: f.ClientChecksum}
	case v.Name == "CMD_AUTH_RECONNECT_PROOF_Server" && reconnect:
		return &ReconnectProofReply{}, &ReconnectProofReply{result}
	case v.Name == "CMD_REALM_LIST_Client":
		return &RealmListRequest{}, &RealmListRequest{}
	case v.Name == "CMD_REALM_LIST_Server" && logon:
		flags := map[string]RealmFlags{"INVALID|OFFLINE": RealmInvalid | RealmOffline}[f.Realms[0].Flag]
		return &RealmList{}, &RealmList{Realms: []Realm{{Flags: flags, Name: "A", Address: "A", Population: 400, Characters: 1, ID: 2}}}
	}
	return nil, nil
}

type stream struct {
	io.Reader
	io.Writer
}

func TestVectors(t *testing.T) {
	data, err := os.ReadFile(testenv.Shared(t, "protocol", "vectors", "login.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	checked := map[string]bool{}
	for line := range bytes.Lines(data) {
		var v vector
		if err := json.Unmarshal(line, &v); err != nil {
			t.Fatal(err)
		}
		got, want := v.expected()
		if want == nil {
			continue
		}
		checked[v.Name] = true
		raw, _ := hex.DecodeString(v.Hex)
		twice := slices.Concat(raw, raw)
		for _, source := range []io.Reader{bytes.NewReader(twice), iotest.OneByteReader(bytes.NewReader(twice))} {
			var written bytes.Buffer
			conn := NewConn(stream{source, &written}, len(raw))
			for range 2 {
				if err := conn.Read(got); err != nil || !reflect.DeepEqual(got, want) {
					t.Errorf("%s: %v\n got %+v\nwant %+v", v.Name, err, got, want)
				}
			}
			if err := conn.Write(want); err != nil || !bytes.Equal(written.Bytes(), raw) {
				t.Errorf("%s: wrote %x, %v", v.Name, written.Bytes(), err)
			}
		}
	}
	if len(checked) != 10 {
		t.Errorf("checked only %v", checked)
	}
}

func TestRefusedProofHasTwoBytes(t *testing.T) {
	var out bytes.Buffer
	if err := NewConn(&out, 0).Write(&ProofReply{Result: UnknownAccount}); err != nil || out.String() != "\x01\x04" {
		t.Errorf("wrote %x, %v", out.Bytes(), err)
	}
}

func FuzzRead(f *testing.F) {
	messages := func() []Message {
		return []Message{
			&Challenge{}, &Challenge{Reconnect: true}, &ChallengeReply{}, &Proof{}, &ProofReply{}, &ReconnectChallengeReply{},
			&ReconnectProof{}, &ReconnectProofReply{}, &RealmListRequest{}, &RealmList{Realms: make([]Realm, 2)},
		}
	}
	encode := func(tb testing.TB, m Message) []byte {
		var out bytes.Buffer
		if err := NewConn(&out, 0).Write(m); err != nil {
			tb.Fatal(err)
		}
		return out.Bytes()
	}
	for _, m := range messages() {
		f.Add(encode(f, m))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		for i, m := range messages() {
			if later := (&Conn{stream: bytes.NewBuffer(data), limit: 1024, later: true}); later.Read(messages()[i]) == nil && len(later.unread) >= len(data) {
				t.Errorf("%x was read without being consumed", data)
			}
			if NewConn(bytes.NewBuffer(data), 1024).Read(m) != nil {
				continue
			}
			first, again := encode(t, m), messages()[i]
			if err := NewConn(bytes.NewBuffer(first), len(first)).Read(again); err != nil || !bytes.Equal(encode(t, again), first) {
				t.Errorf("%x came back as %+v, %v", first, again, err)
			}
		}
	})
}
