package conf

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
)

const sampleHead = `# Settings of Castellan's %s. This file is generated from the code.
#
# Each setting is shown with its default. To change one, take the # off its line.
`

// Sample returns a settings file for castellan or mangosd, with every setting as a comment.
func Sample() string { return sample("castellan and mangosd", true, func(field) bool { return true }) }

// LogonSample returns such a file with the settings that realmd reads.
func LogonSample() string {
	return sample("realmd", false, func(f field) bool {
		return f.group == "Logon" || f.group == "Logging" ||
			slices.ContainsFunc([]string{"LoginDatabase.", "Admin.Login.", "ProxyProtocol."}, func(start string) bool { return strings.HasPrefix(f.Key, start) })
	})
}

func sample(programs string, reloads bool, wanted func(field) bool) string {
	const width = 100
	var file strings.Builder
	fmt.Fprintf(&file, sampleHead, programs)
	if reloads {
		file.WriteString(`# "Live" marks those that the command "reload config" applies; the others need a restart.` + "\n")
	}
	group := ""
	for _, f := range slices.DeleteFunc(Default().fields(), func(f field) bool { return !wanted(f) }) {
		if f.group != group {
			group = f.group
			fmt.Fprintf(&file, "\n\n######## %s\n", group)
		}
		words, line := strings.Fields(f.meaning()), "\n#"
		if f.live && reloads {
			words = append(words, "Live.")
		}
		for _, word := range words {
			if len(line)+len(word) > width {
				file.WriteString(line)
				line = "\n#"
			}
			line += " " + word
		}
		value := f.Default
		if !f.value.CanInt() && !f.value.CanUint() && !f.value.CanFloat() && f.value.Kind() != reflect.Bool {
			value = `"` + value + `"`
		}
		fmt.Fprintf(&file, "%s\n#%s = %s\n", line, f.Key, value)
	}
	return file.String()
}
