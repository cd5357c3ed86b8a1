// Package e2e holds the tests that go through a whole server: its real ports, databases and game clients.
package e2e
