package conf

import "time"

// Doors holds the settings of SOAP, RA and the console.
type Doors struct {
	SOAPEnabled bool   `key:"SOAP.Enabled" default:"1" help:"Whether to serve SOAP."`
	SOAPIP      string `key:"SOAP.IP" default:"127.0.0.1" help:"Address that SOAP listens on."`
	SOAPPort    uint16 `key:"SOAP.Port" default:"7878" help:"Port of SOAP."`
	SOAPTLS     TLS    `prefix:"SOAP."`

	RaEnable      bool          `key:"Ra.Enable" default:"1" help:"Whether to serve RA, the remote console."`
	RaIP          string        `key:"Ra.IP" default:"127.0.0.1" help:"Address that RA listens on."`
	RaPort        uint16        `key:"Ra.Port" default:"3443" help:"Port of RA."`
	RaAllowedIPs  Networks      `key:"Ra.AllowedIPs" help:"Addresses and ranges that may connect, beside loopback, while Ra.Restricted is 1."`
	RaIdleTimeout time.Duration `key:"Ra.IdleTimeout" default:"1800" unit:"s" help:"How long an RA session may send no line; 0 is no limit."`
	RaTLS         TLS           `prefix:"Ra."`

	ConsoleEnable bool `key:"Console.Enable" default:"1" help:"Whether to read commands from standard input."`

	TrustedProxies Networks `key:"Admin.TrustedProxies" help:"Addresses and ranges of the reverse proxies whose X-Forwarded-For SOAP and REST believe."`
}

// TLS names the certificate of one port.
type TLS struct {
	Cert string `key:"TLS.Cert" help:"PEM file with the certificate and its chain. Empty: the port does not use TLS."`
	Key  string `key:"TLS.Key" help:"PEM file with the private key. Empty: it is in the certificate's file."`
}
