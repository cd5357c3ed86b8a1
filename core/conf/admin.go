package conf

import "time"

// Admin holds the settings of the admin plane.
type Admin struct {
	AdminUser     string `key:"Admin.User" default:"ADMIN" help:"Name of the first administrator; used only while there is none."`
	AdminPassword string `key:"Admin.Password" help:"That administrator's password. Empty: a random one, shown once."`

	RaMinLevel   uint8 `key:"Ra.MinAccountLevel,Ra.MinLevel" reload:"live" default:"3" range:"0,7" help:"Lowest level that may log in over RA."`
	SOAPMinLevel uint8 `key:"SOAP.MinLevel" reload:"live" default:"3" range:"0,7" help:"Lowest level that may call SOAP."`
	RestMinLevel uint8 `key:"Rest.MinLevel" reload:"live" default:"3" range:"0,7" help:"Lowest level that may call the REST API."`
	RaStricted   bool  `key:"Ra.Stricted" reload:"live" default:"0" help:"At 1, level 6 stays 6 over RA instead of acting as the console."`
	RaRestricted bool  `key:"Ra.Restricted" default:"0" help:"At 1, the same, and only loopback and Ra.AllowedIPs may connect."`

	LoginFailures int           `key:"Admin.Login.Failures" default:"8" range:"1,1000" help:"Wrong passwords in a row, for one account from one address, after which an admin door makes that address wait."`
	LoginWait     time.Duration `key:"Admin.Login.Wait" default:"5" unit:"s" range:"1,86400" help:"The first such wait. Each further failure doubles it."`
	LoginMaxWait  time.Duration `key:"Admin.Login.MaxWait" default:"900" unit:"s" range:"1,86400" help:"The longest such wait."`

	IdempotencyKeep time.Duration `key:"Admin.Idempotency.Hours" default:"48" unit:"h" range:"1,8760" help:"How long an Idempotency-Key is remembered."`
	AuditRetention  time.Duration `key:"Audit.RetentionDays" default:"0" unit:"d" range:"0,36500" help:"Age at which audit entries are removed. 0 keeps them for ever."`
}
