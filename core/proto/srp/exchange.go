package srp

import (
	"bytes"
	"errors"
	"math/big"
)

var (
	// ErrWrongPassword means that the client's proof does not fit the credentials.
	ErrWrongPassword = errors.New("wrong password")
	// ErrBadPublicKey means that the peer sent a key that would make the secret predictable.
	ErrBadPublicKey = errors.New("the public key is a multiple of the modulus")
)

// Server is the server's side of one logon. Make a new one for each attempt.
type Server struct {
	user        string
	credentials Credentials
	private     Number
	public      Number
}

// NewServer starts a logon with a fresh private key.
func NewServer(user string, c Credentials) *Server {
	private := random()
	return &Server{user, c, private, serverPublic(c.Verifier, private)}
}

// PublicKey returns B, for the challenge.
func (s *Server) PublicKey() Number { return s.public }

// Verify checks the client's public key A and proof M1. It returns the session key and M2.
func (s *Server) Verify(clientPublic Number, proof Proof) (SessionKey, Proof, error) {
	if !inGroup(clientPublic) {
		return SessionKey{}, Proof{}, ErrBadPublicKey
	}
	u := scrambler(clientPublic, s.public)
	key := interleave(serverSecret(clientPublic, s.credentials.Verifier, u, s.private))
	if !proof.Equal(clientProof(s.user, s.credentials.Salt, clientPublic, s.public, key)) {
		return SessionKey{}, Proof{}, ErrWrongPassword
	}
	return key, serverProof(clientPublic, proof, key), nil
}

// Answer is the client's side of one logon.
type Answer struct {
	PublicKey   Number     // A, to send
	Proof       Proof      // M1, to send
	ServerProof Proof      // the M2 that a server which holds the verifier replies with
	Key         SessionKey // the key, once it has
}

// Respond answers a server's challenge with a fresh private key.
func Respond(user, password string, salt Salt, serverPublic Number) (Answer, error) {
	if !inGroup(serverPublic) {
		return Answer{}, ErrBadPublicKey
	}
	private := random()
	public := clientPublic(private)
	x, u := passwordKey(user, password, salt), scrambler(public, serverPublic)
	key := interleave(clientSecret(serverPublic, private, x, u))
	proof := clientProof(user, salt, public, serverPublic, key)
	return Answer{public, proof, serverProof(public, proof, key), key}, nil
}

func inGroup(n Number) bool {
	i := integer(n[:])
	return i.Mod(i, modulus).Sign() != 0
}

// clientPublic is A = g^a.
func clientPublic(a Number) Number {
	return number(generatorPower(a[:]))
}

// serverPublic is B = kv + g^b.
func serverPublic(v, b Number) Number {
	sum := integer(v[:])
	sum.Mul(sum, big.NewInt(multiplier)).Add(sum, generatorPower(b[:]))
	return number(sum.Mod(sum, modulus))
}

// scrambler is u = H(A, B).
func scrambler(clientPublic, serverPublic Number) Proof {
	return hash(clientPublic[:], serverPublic[:])
}

// serverSecret is S = (A v^u)^b.
func serverSecret(clientPublic, v Number, u Proof, b Number) Number {
	base := power(integer(v[:]), integer(u[:]))
	base.Mul(base, integer(clientPublic[:])).Mod(base, modulus)
	return number(power(base, integer(b[:])))
}

// clientSecret is S = (B - k g^x)^(a + ux).
func clientSecret(serverPublic, a Number, x, u Proof) Number {
	exponent := integer(x[:])
	base := generatorPower(x[:])
	base.Mul(base, big.NewInt(multiplier)).Sub(integer(serverPublic[:]), base).Mod(base, modulus)
	exponent.Mul(exponent, integer(u[:])).Add(exponent, integer(a[:]))
	return number(power(base, exponent))
}

// interleave derives K by hashing the even and the odd bytes of S apart. Like the client, it first
// drops the low zero bytes, and one more if their count is odd.
func interleave(secret Number) (key SessionKey) {
	rest := bytes.TrimLeft(secret[:], "\x00")
	rest = rest[len(rest)%2:]
	for parity := range 2 {
		half := make([]byte, 0, len(secret)/2)
		for i := parity; i < len(rest); i += 2 {
			half = append(half, rest[i])
		}
		for i, b := range hash(half) {
			key[2*i+parity] = b
		}
	}
	return key
}

// clientProof is M1.
func clientProof(user string, salt Salt, clientPublic, serverPublic Number, key SessionKey) Proof {
	name := hash([]byte(Upper(user)))
	return hash(groupHash[:], name[:], salt[:], clientPublic[:], serverPublic[:], key[:])
}

// serverProof is M2.
func serverProof(clientPublic Number, m1 Proof, key SessionKey) Proof {
	return hash(clientPublic[:], m1[:], key[:])
}
