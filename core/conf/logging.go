package conf

import (
	"fmt"
	"strings"
)

// Logging says what is logged, and where.
type Logging struct {
	ConsoleLogLevel int    `key:"LogLevel.Console" default:"2" range:"0,4" help:"0 errors, 1 warnings too, 2 and 3 information too, 4 everything."`
	FileLogLevel    int    `key:"LogLevel.File" default:"2" range:"0,4" help:"The same, for the log file."`
	LogsDir         string `key:"LogsDir" reload:"restart" help:"Folder for the log file. Empty: logs in the data folder."`

	LogFormat    LogFormat `key:"Log.Format" default:"text" help:"text or json, on the console and in the file."`
	LogMegabytes float64   `key:"Log.Rotate.Megabytes" default:"100" range:"0,1000000" help:"Size at which the log file is set aside and a new one begun; 0 never does that."`
	LogsKept     int       `key:"Log.Rotate.Keep" default:"5" range:"1,1000" help:"How many such older files are kept."`
}

// LogFormat is how a line of the log is written.
type LogFormat string

// The formats.
const (
	LogText LogFormat = "text"
	LogJSON LogFormat = "json"
)

// UnmarshalText takes a format's name in any letter case.
func (f *LogFormat) UnmarshalText(text []byte) error {
	if *f = LogFormat(strings.ToLower(strings.TrimSpace(string(text)))); *f != LogText && *f != LogJSON {
		return fmt.Errorf("%q is not text or json", text)
	}
	return nil
}
