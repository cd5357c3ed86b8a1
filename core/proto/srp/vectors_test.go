package srp

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"os"
	"strings"
	"testing"

	"github.com/castellan-server/castellan/core/testenv"
)

// row is a line of a vector file.
type row []string

// wire reads a column that is in wire order.
func (r row) wire(i int) []byte {
	b, _ := hex.DecodeString(r[i])
	return b
}

// big reads a column that is a big-endian number.
func (r row) big(i int) []byte { return reversed(r.wire(i)) }

func TestVectors(t *testing.T) {
	fixedSalt := Salt(row{"CAC94AF32D817BA64B13F18FDEDEF92AD4ED7EF7AB0E19E9F2AE13C828AEAF57"}.big(0))
	sessionKey := func(r row) (any, any) {
		public, v, b := Number(r.wire(0)), Number(r.wire(1)), Number(r.wire(2))
		return interleave(serverSecret(public, v, scrambler(public, serverPublic(v, b)), b)), SessionKey(r.wire(3))
	}
	m1 := func(r row) (any, any) {
		return clientProof(r[0], Salt(r.big(4)), Number(r.big(2)), Number(r.big(3)), SessionKey(r.wire(1))), Proof(r.big(5))
	}
	cipher := func(apply func(*Cipher, []byte)) func(row) (any, any) {
		return func(r row) (any, any) {
			c, data := NewCipher(SessionKey(r.wire(0))), r.wire(1)
			apply(c, data[:6]) // the state carries from one header to the next
			apply(c, data[6:])
			return string(data), string(r.wire(2))
		}
	}
	files := map[string]func(row) (got, want any){
		"calculate_A_values": func(r row) (any, any) { return clientPublic(Number(r.big(0))), Number(r.big(1)) },
		"calculate_B_values": func(r row) (any, any) {
			return serverPublic(Number(r.big(0)), Number(r.big(1))), Number(r.big(2))
		},
		"calculate_x_values": func(r row) (any, any) { return passwordKey(r[0], r[1], fixedSalt), Proof(r.big(2)) },
		"calculate_x_salt_values": func(r row) (any, any) {
			return passwordKey("USERNAME123", "PASSWORD123", Salt(r.big(0))), Proof(r.big(1))
		},
		"calculate_v_values": func(r row) (any, any) {
			c, err := ParseCredentials(r[2], r[3])
			return err == nil && c.Matches(r[0], r[1]), true
		},
		"calculate_u_values": func(r row) (any, any) {
			return scrambler(Number(r.big(0)), Number(r.big(1))), Proof(r.big(2))
		},
		"calculate_S_values": func(r row) (any, any) {
			return serverSecret(Number(r.big(0)), Number(r.big(1)), Proof(r.big(2)), Number(r.big(3))), Number(r.big(4))
		},
		"calculate_client_S_values": func(r row) (any, any) {
			return clientSecret(Number(r.big(0)), Number(r.big(1)), Proof(r.big(2)), Proof(r.big(3))), Number(r.big(4))
		},
		"calculate_interleaved_values": func(r row) (any, any) { return interleave(Number(r.wire(0))), SessionKey(r.wire(1)) },
		"calculate_session_key_values": sessionKey,
		"zero_edge_session_key_values": sessionKey,
		"calculate_M1_values":          m1,
		"zero_edge_M1_values":          m1,
		"calculate_M2_values": func(r row) (any, any) {
			return serverProof(Number(r.big(0)), Proof(r.big(1)), SessionKey(r.wire(2))), Proof(r.big(3))
		},
		"calculate_reconnection_values": func(r row) (any, any) {
			return SessionKey(r.wire(3)).ReconnectProof(r[0], Nonce(r.wire(1)), Nonce(r.wire(2))), Proof(r.wire(4))
		},
		"calculate_world_server_proof": func(r row) (any, any) {
			server, client := binary.LittleEndian.Uint32(r.wire(2)), binary.LittleEndian.Uint32(r.wire(3))
			return SessionKey(r.wire(1)).WorldProof(r[0], client, server), Proof(r.wire(4))
		},
		"calculate_encrypt_values": cipher((*Cipher).Encrypt),
		"calculate_decrypt_values": cipher((*Cipher).Decrypt),
	}
	for name, compute := range files {
		t.Run(name, func(t *testing.T) {
			data, err := os.ReadFile(testenv.Shared(t, "protocol", "vectors", "srp6", name+".txt"))
			if err != nil || len(data) == 0 {
				t.Fatalf("read %d bytes: %v", len(data), err)
			}
			for line := range bytes.Lines(data) {
				if got, want := compute(strings.Fields(string(line))); got != want {
					t.Errorf("%sgot %x, want %x", line, got, want)
				}
			}
		})
	}
}
