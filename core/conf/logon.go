package conf

import "time"

// Logon holds the settings of the logon service.
type Logon struct {
	BindIP          string `key:"BindIP" default:"0.0.0.0" help:"Address that the logon and world ports listen on."`
	RealmServerPort uint16 `key:"RealmServerPort" default:"3724" help:"Port of the logon service."`

	MaxSessionDuration time.Duration `key:"MaxSessionDuration" default:"300" unit:"s" help:"How long a client may stay at the realm list; 0 is no limit."`

	NeedVerifiedEmail  bool  `key:"ReqEmailVerification" default:"0" help:"Refuse game logons to accounts whose email_verif a web site has not set."`
	VerifiedEmailSince int64 `key:"ReqEmailSince" default:"0" help:"Spares the accounts that were made before this Unix time."`

	WrongPassMaxCount   uint32        `key:"WrongPass.MaxCount" default:"0" help:"Wrong game passwords in a row that lead to a ban; 0 never bans. Guessing is throttled either way."`
	WrongPassBanTime    time.Duration `key:"WrongPass.BanTime" default:"600" unit:"s" help:"Length of that ban; 0 is for ever."`
	WrongPassBanAccount bool          `key:"WrongPass.BanType" default:"0" help:"0 bans the address. 1 bans the account, which lets a stranger lock its owner out."`
}
