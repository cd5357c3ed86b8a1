package conf

// Databases says where the four databases are.
type Databases struct {
	LoginDatabase     Database `prefix:"LoginDatabase"`
	WorldDatabase     Database `prefix:"WorldDatabase"`
	CharacterDatabase Database `prefix:"CharacterDatabase"`
	LogsDatabase      Database `prefix:"LogsDatabase"`
}

// Database says how to reach one database.
type Database struct {
	Info          string `key:".Info,Info" help:"host;port;user;password;database of a MariaDB or MySQL server. Empty: a SQLite file in the data folder."`
	Connections   int    `key:".Connections" default:"8" range:"1,256" help:"Connections for reading."`
	WorkerThreads int    `key:".WorkerThreads" default:"1" range:"0,256" help:"Accepted and not needed: one writer commits concurrent writes together."`
}
