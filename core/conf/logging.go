package conf

// Logging says what is logged, and where.
type Logging struct {
	ConsoleLogLevel int    `key:"LogLevel.Console" default:"2" range:"0,4" help:"0 errors, 1 warnings too, 2 and 3 information too, 4 everything."`
	FileLogLevel    int    `key:"LogLevel.File" default:"2" range:"0,4" help:"The same, for the log file."`
	LogsDir         string `key:"LogsDir" help:"Folder for the log file. Empty: logs in the data folder."`
}
