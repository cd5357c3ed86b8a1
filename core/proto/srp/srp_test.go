package srp

import (
	"bytes"
	"errors"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestExchange(t *testing.T) {
	credentials := NewCredentials("alice", "Secret")
	for password, want := range map[string]error{"SECRET": nil, "secret": nil, "secrets": ErrWrongPassword} {
		server := NewServer("ALICE", credentials)
		answer, err := Respond("Alice", password, credentials.Salt, server.PublicKey())
		if err != nil {
			t.Fatal(err)
		}
		key, proof, err := server.Verify(answer.PublicKey, answer.Proof)
		if !errors.Is(err, want) || (key == answer.Key && proof == answer.ServerProof) != (want == nil) {
			t.Errorf("password %q: error %v, keys agree: %t", password, err, key == answer.Key)
		}
		if credentials.Matches("alice", password) != (want == nil) {
			t.Errorf("Matches(%q) disagrees with the exchange", password)
		}
	}
}

func TestDegeneratePublicKeysAreRefused(t *testing.T) {
	credentials := NewCredentials("alice", "secret")
	for _, public := range []Number{{}, Modulus()} {
		server := NewServer("alice", credentials)
		proof := clientProof("alice", credentials.Salt, public, server.PublicKey(), interleave(Number{}))
		if _, _, err := server.Verify(public, proof); !errors.Is(err, ErrBadPublicKey) {
			t.Errorf("Verify(%x) = %v", public, err)
		}
		if _, err := Respond("alice", "secret", credentials.Salt, public); !errors.Is(err, ErrBadPublicKey) {
			t.Errorf("Respond(%x) = %v", public, err)
		}
	}
}

func TestColumnsAreReadAsNumbers(t *testing.T) {
	c, err := ParseCredentials("abc", "00"+strings.Repeat("0", 60)+"0102")
	if err != nil || c != (Credentials{Salt{0xBC, 0x0A}, Number{2, 1}}) {
		t.Fatalf("got %x, %v", c, err)
	}
	if s, _ := c.Hex(); s != strings.Repeat("0", 61)+"ABC" {
		t.Errorf("s = %s", s)
	}
	n := Modulus()
	for _, bad := range []string{"", "0", "xyz", "-1", strings.Repeat("1", 65), formatHex(n[:])} {
		if _, err := ParseCredentials("1", bad); err == nil || !strings.Contains(err.Error(), "account.v") {
			t.Errorf("verifier %q: %v", bad, err)
		}
	}
	key := SessionKey{0: 0x0F, 38: 0x01}
	if got, err := ParseSessionKey(key.Hex()[3:]); got != key || !strings.HasSuffix(key.Hex(), "0F") {
		t.Errorf("session key %s came back as %x, %v", key.Hex(), got, err)
	}
}

func TestPINHashesThePositionsPressed(t *testing.T) {
	const seed = 3 + 10*(8+9*1) // picks 3, then 9, then 1
	if pad := string(shuffledPad(seed)); pad != "3910245678" {
		t.Fatalf("pad = %s", pad)
	}
	server, client := Nonce{1}, Nonce{2}
	inner := hash(server[:], []byte("3201"))
	if got, err := PINHash("0139", seed, server, client); err != nil || got != hash(client[:], inner[:]) {
		t.Errorf("got %x, %v", got, err)
	}
	for _, bad := range []string{"123", "12345678901", "12a45"} {
		if _, err := PINHash(bad, seed, server, client); err == nil {
			t.Errorf("PIN %q was taken", bad)
		}
	}
}

func BenchmarkMatches(b *testing.B) {
	c := NewCredentials("alice", "secret")
	for b.Loop() {
		c.Matches("alice", "secret")
	}
}

func BenchmarkServerSide(b *testing.B) {
	c, public := NewCredentials("alice", "secret"), clientPublic(random())
	for b.Loop() {
		_, _, _ = NewServer("alice", c).Verify(public, Proof{})
	}
}

func TestGeneratorPowerAgreesWithPlainPower(t *testing.T) {
	dice := rand.NewChaCha8([32]byte{})
	exponents := [][]byte{nil, {0}, bytes.Repeat([]byte{0xff}, len(Number{}))}
	for i := range 300 {
		exponent := make([]byte, 1+i%len(Number{}))
		_, _ = dice.Read(exponent)
		exponents = append(exponents, exponent)
	}
	for _, exponent := range exponents {
		if got, want := generatorPower(exponent), power(big.NewInt(Generator), integer(exponent)); got.Cmp(want) != 0 {
			t.Errorf("exponent %x: got %x, want %x", exponent, got, want)
		}
	}
}

func BenchmarkPasswordCheck(b *testing.B) {
	credentials := NewCredentials("alice", "secret")
	for b.Loop() {
		credentials.Matches("alice", "secret")
	}
}

// One logon in 65,536 has a secret that starts with a zero, another byte and a zero.
func TestOnlyTheSecretsLeadingZerosAreDropped(t *testing.T) {
	for dropped, secret := range map[int]Number{0: {7, 0, 0, 9}, 2: {0, 7, 0, 9, 5}, 4: {0, 0, 0, 7, 0, 9}, 32: {}} {
		var even []byte
		for i := dropped; i < len(secret); i += 2 {
			even = append(even, secret[i])
		}
		if key, want := interleave(secret), hash(even); key[0] != want[0] || key[2] != want[1] || key[4] != want[2] {
			t.Errorf("the key of %x is not made from byte %d on", secret, dropped)
		}
	}
}
