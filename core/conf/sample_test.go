package conf_test

import (
	"os"
	"regexp"
	"testing"

	"github.com/castellan-server/castellan/core/conf"
)

func TestSamplesHoldTheDefaults(t *testing.T) {
	commented := regexp.MustCompile(`(?m)^#(\S+ = )`)
	if lines := commented.FindAllString(conf.Sample(), -1); len(lines) != len(conf.Describe()) {
		t.Errorf("the sample has %d of the %d settings", len(lines), len(conf.Describe()))
	}
	for _, sample := range []string{conf.Sample(), conf.LogonSample()} {
		files := file(t, sample)
		s, warnings, err := conf.Load(conf.Sources{Files: files})
		if err != nil || len(warnings) > 0 {
			t.Fatal(warnings, err)
		}
		if err := os.WriteFile(files[0], []byte(commented.ReplaceAllString(sample, "$1")), 0o600); err != nil {
			t.Fatal(err)
		}
		found, err := s.Reload(func(_, _ *conf.Settings) {})
		if err != nil || len(found.Applied)+len(found.Waiting)+len(found.Warnings) > 0 {
			t.Errorf("with every line switched on: %+v, %v", found, err)
		}
	}
}
