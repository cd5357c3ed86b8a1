// Package testenv finds what some tests need beyond Go: the shared test material, a MariaDB server
// and outside client programs. Only tests import it.
//
// Each is switched on by an environment variable. Without it the test is skipped, unless
// CASTELLAN_TEST_REQUIRE is set, as it is in CI: then the test fails.
package testenv

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// Shared returns the path of a file in the shared test material, which CASTELLAN_TEST_SHARED names.
func Shared(tb testing.TB, path ...string) string {
	tb.Helper()
	full := filepath.Join(need(tb, "CASTELLAN_TEST_SHARED"), filepath.Join(path...))
	if _, err := os.Stat(full); err != nil {
		tb.Fatalf("CASTELLAN_TEST_SHARED: %v", err)
	}
	return full
}

// MySQL returns CASTELLAN_TEST_MYSQL: "host;port;user;password" of a server on which that user may
// create and drop databases.
func MySQL(tb testing.TB) string {
	tb.Helper()
	return need(tb, "CASTELLAN_TEST_MYSQL")
}

// Program returns the path of an outside client, such as php or telnet, if CASTELLAN_TEST_CLIENTS is set.
func Program(tb testing.TB, name string) string {
	tb.Helper()
	need(tb, "CASTELLAN_TEST_CLIENTS")
	path, err := exec.LookPath(name)
	if err != nil {
		tb.Fatalf("CASTELLAN_TEST_CLIENTS is set, but: %v", err)
	}
	return path
}

func need(tb testing.TB, variable string) string {
	tb.Helper()
	value := os.Getenv(variable)
	switch {
	case value != "":
	case os.Getenv("CASTELLAN_TEST_REQUIRE") != "":
		tb.Fatalf("%s is not set, and CASTELLAN_TEST_REQUIRE forbids skipping", variable)
	default:
		tb.Skipf("set %s to run this test", variable)
	}
	return value
}

// Long reports whether a test that has a short and a full length is to run in full: when
// CASTELLAN_TEST_LONG is set, and not under the race detector.
func Long() bool {
	return !Race && os.Getenv("CASTELLAN_TEST_LONG") != ""
}
