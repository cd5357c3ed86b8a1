package conf

// Logon holds the settings of the logon service.
type Logon struct {
	BindIP          string `key:"BindIP" default:"0.0.0.0" help:"Address that the logon and world ports listen on."`
	RealmServerPort uint16 `key:"RealmServerPort" default:"3724" help:"Port of the logon service."`
}
