package conf

import (
	"slices"
	"strings"
	"testing"
)

// FuzzSettings checks that a file's errors name it, and gives each value to its own setting and to one other.
func FuzzSettings(f *testing.F) {
	fields := Default().fields()
	for i, field := range fields {
		if i%8 == 0 {
			f.Add(field.Key+" = "+field.Default, uint16(i+1))
		}
	}
	for _, seed := range []string{
		"\ufeff[MangosdConf]\r\nRealmID = \"7\"; # seven\rDataDir = “a #b”", "\xff\xfeA\x00=\x001\x00", "Motd = 'open", "= 1", "RealmId = 1e99",
		"LoginDatabaseInfo = h;1;u;p;d\nRa.AllowedIPs = 10.0.0.0/8, ::1", "Rate.XP.Kill = NaN\nPlayerSaveInterval = 9223372036854775807",
	} {
		f.Add(seed, uint16(len(seed)))
	}
	f.Fuzz(func(t *testing.T, text string, other uint16) {
		given, err := parseFile("x.conf", strings.NewReader(text))
		if err != nil && !strings.HasPrefix(err.Error(), "x.conf") {
			t.Errorf("the error names no file: %v", err)
		}
		for _, a := range given {
			if a.key == "" || strings.ContainsAny(a.key+a.value, "\r\n\x00") {
				t.Errorf("%q was read as %+v", text, a)
			}
			_ = fields[int(other)%len(fields)].set(a.value) // most values are refused; none may panic
			if at := slices.IndexFunc(fields, func(f field) bool { return f.answersTo(a.key) }); at >= 0 {
				_ = fields[at].set(a.value)
			} else {
				suggest(a.key, fields, nil)
			}
		}
	})
}
