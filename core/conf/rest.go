package conf

import "time"

// Rest holds the settings of the REST API, its tokens and its events.
type Rest struct {
	RestEnable  bool   `key:"Rest.Enable" default:"1" help:"Whether to serve the REST API."`
	RestIP      string `key:"Rest.IP" default:"127.0.0.1" help:"Address that the REST API listens on."`
	RestPort    uint16 `key:"Rest.Port" default:"7880" help:"Port of the REST API."`
	RestTLS     TLS    `prefix:"Rest."`
	RestOrigins string `key:"Rest.CORS.Origins" help:"Origins whose web pages may call the API, such as https://example.org, with commas between them. Empty: none."`

	RestRate  int `key:"Rest.RateLimit" default:"20" range:"0,1000000" help:"Requests a second for each login or key, and for each address without one. Loopback is exempt; 0 is no limit."`
	RestBurst int `key:"Rest.RateBurst" default:"100" range:"1,1000000" help:"Requests that may come at once before Rest.RateLimit applies."`

	AccessTokenLife  time.Duration `key:"Rest.AccessToken.Seconds" default:"900" unit:"s" range:"1,86400" help:"How long an access token works."`
	RefreshTokenLife time.Duration `key:"Rest.RefreshToken.Days" default:"30" unit:"d" range:"1,365" help:"How long a refresh token may lie unused."`

	EventRetention time.Duration `key:"Events.RetentionHours" default:"72" unit:"h" range:"1,8760" help:"How long events are kept for streams and webhooks to catch up on."`
	EventsOfReads  bool          `key:"Events.ReadingCommands" default:"0" help:"At 1, commands that change nothing raise command.run too."`
}
