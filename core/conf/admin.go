package conf

// Admin holds the settings of the admin plane.
type Admin struct {
	AdminUser     string `key:"Admin.User" default:"ADMIN" help:"Name of the first administrator; used only while there is none."`
	AdminPassword string `key:"Admin.Password" help:"That administrator's password. Empty: a random one, shown once."`
}
