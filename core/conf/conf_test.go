package conf_test

import (
	"net/netip"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/castellan-server/castellan/core/conf"
	"github.com/castellan-server/castellan/core/testenv"
)

func file(t *testing.T, text string) []string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "mangosd.conf")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return []string{path}
}

func TestLaterSourcesWin(t *testing.T) {
	s, warnings, err := conf.Load(conf.Sources{
		Files:       file(t, "RealmID = 2\nWorldServerPort = 1\nRealmServerPort = 1\nLoginDatabaseInfo = \"h;1;u;p;d\""),
		Environment: []string{"CASTELLAN_WORLDSERVERPORT=2", "CASTELLAN_REALMSERVERPORT=2", "CASTELLAN_ADMIN_USER=root", "CASTELLAN_TOKEN=x"},
		Overrides:   []string{"realmserverport=3"},
	})
	if err != nil || len(warnings) > 0 {
		t.Fatal(err, warnings)
	}
	if s.BindIP != "0.0.0.0" || s.RealmID != 2 || s.WorldServerPort != 2 || s.RealmServerPort != 3 ||
		s.AdminUser != "root" || s.LoginDatabase.Info != "h;1;u;p;d" {
		t.Errorf("got %+v", s)
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const clean = "[MangosdConf]\nRealmID = 7\nDataDir = \"a #b=c\"\n"
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	for name, text := range map[string]string{
		"clean":              clean,
		"BOM":                "\ufeff" + clean,
		"UTF-16":             utf16,
		"CRLF":               strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":                 strings.ReplaceAll(clean, "\n", "\r"),
		"comments":           "# note\n\trealmid\t=\t7; # seven\nDATADIR='a #b=c' # \"quoted\"",
		"latin1 in comments": "# Gr\xfc\xdfe\nRealmID = 7 # \xe9\nDataDir = 'a #b=c'",
		"quotes":             "RealmID = \"7\"\nDataDir = “a #b=c”",
	} {
		s, warnings, err := conf.Load(conf.Sources{Files: file(t, text)})
		if err != nil || len(warnings) > 0 || s.RealmID != 7 || s.DataDir != "a #b=c" {
			t.Errorf("%s: got %+v, %v, %v", name, s, warnings, err)
		}
	}
}

func TestBadValuesNameTheirPlace(t *testing.T) {
	for text, want := range map[string]string{
		"\nRealmID = one":         `mangosd.conf:2: RealmID: "one" is not a number`,
		"WorldServerPort = 70000": "mangosd.conf:1: WorldServerPort: 70000 is outside 0 to 65535",
		"RealmID = 1.5":           "1.5 is not a whole number",
		"DataDir = \"open":        "mangosd.conf:1: DataDir: the opening quote",
		"Motd = Gr\xfc\xdfe":      "mangosd.conf:1: Motd: the value is not UTF-8",
		"RealmID 1":               "mangosd.conf:1: expected Key = value",
	} {
		if _, _, err := conf.Load(conf.Sources{Files: file(t, text)}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestMisspeltKeyGetsTheNearest(t *testing.T) {
	_, warnings, err := conf.Load(conf.Sources{Files: file(t, "PlayerSaveInterval = 5")})
	const want = "mangosd.conf:1: PlayerSaveInterval is not a setting; did you mean PlayerSave.Interval?"
	if err != nil || len(warnings) != 1 || !strings.HasSuffix(warnings[0], want) {
		t.Errorf("got %v, %v", warnings, err)
	}
}

func TestVMaNGOSFilesLoadWithOneWarning(t *testing.T) {
	s, warnings, err := conf.Load(conf.Sources{Files: []string{
		testenv.Shared(t, "vmangos", "realmd.conf"), testenv.Shared(t, "vmangos", "mangosd.conf"),
	}})
	if err != nil || len(warnings) != 1 || !strings.Contains(warnings[0], "Warden.NumScans") {
		t.Fatalf("got %v, %v", warnings, err)
	}
	if s.WorldDatabase.Info != "127.0.0.1;3306;mangos;mangos;mangos" {
		t.Errorf("WorldDatabase.Info is %q", s.WorldDatabase.Info)
	}
}

func TestNetworks(t *testing.T) {
	var n conf.Networks
	if err := n.UnmarshalText([]byte("10.0.0.0/8, 192.0.2.7")); err != nil {
		t.Fatal(err)
	}
	for address, want := range map[string]bool{"10.9.9.9": true, "::ffff:192.0.2.7": true, "192.0.2.8": false} {
		if n.Contains(netip.MustParseAddr(address)) != want {
			t.Errorf("Contains(%s) is not %v", address, want)
		}
	}
	if n.UnmarshalText([]byte("example")) == nil {
		t.Error("a host name was accepted")
	}
}

func TestMisspeltVariableGetsTheNearest(t *testing.T) {
	_, warnings, err := conf.Load(conf.Sources{Environment: []string{
		"CASTELLAN_SOAP_ENABLE=0", "CASTELLAN_SOAP_PORT=1", "CASTELLAN_TOKEN=x", "CASTELLAN_TEST_MYSQL=x", "SOAP_PROT=1",
	}})
	const want = "CASTELLAN_SOAP_ENABLE is not a setting; did you mean CASTELLAN_SOAP_ENABLED?"
	if err != nil || len(warnings) != 1 || warnings[0] != want {
		t.Errorf("got %v, %v", warnings, err)
	}
}
