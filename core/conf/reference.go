package conf

import (
	"fmt"
	"strings"
)

const referenceHead = `# Settings

This page is generated from the code.

Keys and file syntax are VMaNGOS's. Later sources win: the default, each ` + "`-c FILE`" + `, the environment, each
` + "`--set KEY=VALUE`" + `. A key's environment name is ` + "`CASTELLAN_`" + ` and the key in capitals with ` + "`_` for `.`" + `, such
as ` + "`CASTELLAN_SOAP_PORT`" + `.

A file is UTF-8, or UTF-16 with a byte order mark. Keys may be in any case and values in quotes or not;
` + "`#`" + ` after a blank starts a comment. A bad value stops the start and names its file and line. A misspelt key
gets a warning with the nearest real one, and the VMaNGOS keys that have no effect here are listed once.

` + "`reload config`" + ` applies the settings that are marked live; the others need a restart. ` + "`castellan config sample`" + `
prints a file with all of them.

| Key | Default | Live | Meaning |
|---|---|---|---|
`

var unitNames = map[string]string{"ms": "milliseconds", "s": "seconds", "m": "minutes", "h": "hours", "d": "days"}

// Reference returns the Markdown page that lists every setting.
func Reference() string {
	var page strings.Builder
	page.WriteString(referenceHead)
	for _, f := range new(Settings).fields() {
		live := ""
		if f.live {
			live = "yes"
		}
		fmt.Fprintf(&page, "| `%s` | %s | %s | %s |\n", strings.Join(f.names, "`, `"), f.Default, live, strings.ReplaceAll(f.meaning(), "|", `\|`))
	}
	return page.String()
}

func (f field) meaning() string {
	help := f.Help
	if f.Unit != "" {
		help += " In " + unitNames[f.Unit] + "."
	}
	if f.Range != "" {
		help += " From " + strings.Replace(f.Range, ",", " to ", 1) + "."
	}
	return help
}
