package conf

// Movement holds the settings for checking what clients report.
type Movement struct {
	CheckMovement bool `key:"Anticheat.Enable" default:"1" help:"Put back and log players who move faster or farther than they can."`
	TrustStaff    bool `key:"Anticheat.PlayersOnly" default:"1" help:"Leave accounts above level 0 out of that check."`
}
