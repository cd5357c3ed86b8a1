package listen

import (
	"cmp"
	"crypto/tls"
	"fmt"
	"os"
	"sync"
	"time"

	"github.com/sirupsen/logrus"

	"github.com/castellan-server/castellan/core/conf"
)

// LoadTLS returns the configuration for a port's certificate, or nil if it has none. group is the first
// word of the port's settings, such as "SOAP". A renewed certificate is picked up without a restart.
func LoadTLS(group string, files conf.TLS, log logrus.FieldLogger) (*tls.Config, error) {
	if files.Cert == "" {
		if files.Key != "" {
			return nil, fmt.Errorf("%[1]s.TLS.Key is set and %[1]s.TLS.Cert is not; name the certificate's file there", group)
		}
		return nil, nil
	}
	c := &certificate{group: group, files: [2]string{files.Cert, cmp.Or(files.Key, files.Cert)}}
	if _, err := c.current(); err != nil {
		return nil, err
	}
	return &tls.Config{MinVersion: tls.VersionTLS12, GetCertificate: func(*tls.ClientHelloInfo) (*tls.Certificate, error) {
		pair, err := c.current()
		if err != nil {
			log.WithError(err).Warn("The changed certificate cannot be used; keeping the old one")
		}
		return pair, nil
	}}, nil
}

// certificate is a key pair that follows its files.
type certificate struct {
	group string
	files [2]string // the certificate's and the key's

	mu      sync.Mutex
	changed [2]time.Time // of the files, when they were last tried
	pair    *tls.Certificate
}

// current returns the newest pair that could be read. It reports each bad state of the files once.
func (c *certificate) current() (*tls.Certificate, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	var changed [2]time.Time
	for i, name := range c.files {
		if info, err := os.Stat(name); err == nil {
			changed[i] = info.ModTime()
		}
	}
	if c.pair != nil && changed == c.changed {
		return c.pair, nil
	}
	c.changed = changed
	pair, err := tls.LoadX509KeyPair(c.files[0], c.files[1])
	if err != nil {
		return c.pair, fmt.Errorf("%[1]s.TLS.Cert %[2]q and %[1]s.TLS.Key %[3]q must be a PEM certificate and its key: %[4]w", c.group, c.files[0], c.files[1], err)
	}
	c.pair = &pair
	return c.pair, nil
}
