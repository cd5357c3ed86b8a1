package admintest

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"net"
	"os"
	"sync"
	"testing"
	"time"
)

// Pipes is a listener in memory, whose clients have whatever address a test gives them.
type Pipes struct {
	arrivals chan net.Conn
	closed   chan struct{}
	close    sync.Once
}

// NewPipes returns an open listener.
func NewPipes() *Pipes { return &Pipes{arrivals: make(chan net.Conn), closed: make(chan struct{})} }

// Dial returns the client's end of a connection from an IP address, once it has been accepted.
func (p *Pipes) Dial(ip string) net.Conn {
	ours, theirs := net.Pipe()
	p.arrivals <- addressed{theirs, &net.TCPAddr{IP: net.ParseIP(ip), Port: 50000}}
	return ours
}

// Accept implements net.Listener.
func (p *Pipes) Accept() (net.Conn, error) {
	select {
	case conn := <-p.arrivals:
		return conn, nil
	case <-p.closed:
		return nil, net.ErrClosed
	}
}

// Close implements net.Listener.
func (p *Pipes) Close() error {
	p.close.Do(func() { close(p.closed) })
	return nil
}

// Addr implements net.Listener.
func (*Pipes) Addr() net.Addr { return &net.TCPAddr{} }

type addressed struct {
	net.Conn
	from net.Addr
}

func (a addressed) RemoteAddr() net.Addr { return a.from }

// Must returns the value, and panics if there is an error.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// WriteCertificate writes a new certificate for 127.0.0.1 and its key to one file, and returns the
// configuration of a client that trusts it.
func WriteCertificate(tb testing.TB, file string) *tls.Config {
	tb.Helper()
	key := Must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader))
	template := &x509.Certificate{NotAfter: time.Now().Add(time.Hour), IPAddresses: []net.IP{loopback().AsSlice()}}
	certificate := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: Must(x509.CreateCertificate(rand.Reader, template, template, key.Public(), key))})
	private := pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: Must(x509.MarshalPKCS8PrivateKey(key))})
	if err := os.WriteFile(file, append(certificate, private...), 0o600); err != nil {
		tb.Fatal(err)
	}
	client := &tls.Config{RootCAs: x509.NewCertPool(), ServerName: loopback().String()}
	client.RootCAs.AppendCertsFromPEM(certificate)
	return client
}
