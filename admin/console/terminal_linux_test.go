package console

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/castellan-server/castellan/admin/admintest"
	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/store"
)

// screen is a console on a pseudo-terminal, seen from the operator's side.
type screen struct {
	*Console
	admintest.Probes
	t           *testing.T
	master, tty *os.File
	shown       *bufio.Reader
	before      unix.Termios
	interrupted chan struct{}
	served      chan error
}

func openScreen(t *testing.T, historyFile string) *screen {
	s := &screen{Probes: admintest.NewProbes(), t: t, interrupted: make(chan struct{}), served: make(chan error, 1)}
	master := admintest.Must(unix.Open("/dev/ptmx", unix.O_RDWR|unix.O_NOCTTY|unix.O_NONBLOCK|unix.O_CLOEXEC, 0))
	admintest.Equal(t, "unlock", unix.IoctlSetPointerInt(master, unix.TIOCSPTLCK, 0), nil)
	s.master = os.NewFile(uintptr(master), "master")
	s.tty = admintest.Must(os.OpenFile(fmt.Sprint("/dev/pts/", admintest.Must(unix.IoctlGetInt(master, unix.TIOCGPTN))), os.O_RDWR|unix.O_NOCTTY, 0))
	t.Cleanup(func() { s.master.Close(); s.tty.Close() })
	admintest.Equal(t, "deadline", s.master.SetDeadline(time.Now().Add(time.Minute)), nil)
	s.shown, s.before = bufio.NewReader(s.master), s.mode()

	p := admintest.New(t, store.SQLite, s.Declare)
	s.Console = New(Config{In: s.tty, Out: s.tty, HistoryFile: historyFile, Interrupt: func() { close(s.interrupted) }, Log: p.Log})
	go func() { s.served <- s.Serve(p.Dispatcher) }()
	t.Cleanup(func() { admintest.Equal(t, "Shutdown", s.Shutdown(context.Background()), nil) })
	s.press("", prompt)
	return s
}

func (s *screen) mode() unix.Termios {
	return *admintest.Must(unix.IoctlGetTermios(int(s.tty.Fd()), unix.TCGETS))
}

// press types keys, and reads the screen until it ends in want.
func (s *screen) press(keys, want string) {
	s.t.Helper()
	go func() { _, _ = io.WriteString(s.master, keys) }() // a failure shows as a missing echo
	for text := ""; !strings.HasSuffix(text, want); {
		r, _, err := s.shown.ReadRune()
		if text += string(r); err != nil {
			s.t.Fatalf("after %.40q: %v; want %q in %q", keys, err, want, text)
		}
	}
}

func (s *screen) hasEnded() {
	s.t.Helper()
	admintest.Equal(s.t, "Serve", <-s.served, nil)
	admintest.Equal(s.t, "the terminal's mode", s.mode(), s.before)
}

func TestEditingOnATerminal(t *testing.T) {
	s := openScreen(t, "")
	s.press(".EC\thi\r", "\r\nhi\r\n"+prompt)
	s.press("\t", "echo  hold  secret\r\n"+prompt)
	s.press("echo half", "echo half")
	fmt.Fprintln(s.Above(s.tty), "a log line")
	s.press("", "\x1b[Ka log line\r\n"+prompt+"echo half")
	s.press(" done\r", "\r\nhalf done\r\n"+prompt)
	s.press("echo "+strings.Repeat("x", command.MaxLine)+"\r", "Send it over RA or SOAP.\r\n"+prompt)
	admintest.Equal(t, "Shutdown", s.Shutdown(t.Context()), nil)
	s.hasEnded()
	fmt.Fprintln(s.Above(s.tty), "after the end")
	s.press("", eraseRow+"after the end\r\n")
}

func TestSavedHistoryHoldsNoSecret(t *testing.T) {
	const up, ctrlD = "\x1b[A", "\x04"
	file := filepath.Join(t.TempDir(), "history")
	s := openScreen(t, file)
	for _, line := range []string{"echo kept", "echo kept", "sec swordfish", "secrte swordfish", "secret a swordfish"} {
		s.press(line+"\r", "\r\n"+prompt)
	}
	s.press(up+up+up+"\r", "Kept as entry 6.\r\n"+prompt)
	s.press(ctrlD, eraseRow)
	s.hasEnded()
	admintest.Equal(t, "the file", string(admintest.Must(os.ReadFile(file))), "echo kept\n")
	admintest.Equal(t, "its mode", admintest.Must(os.Stat(file)).Mode(), 0o600)
	select {
	case <-s.interrupted:
		t.Error("Ctrl-D must not stop the server")
	default:
	}
	openScreen(t, file).press(up+"\r", "\r\nkept\r\n"+prompt)
}

func TestCtrlCInterruptsEvenDuringACommand(t *testing.T) {
	s := openScreen(t, "")
	s.press("hold\r", "\r\n")
	<-s.Held
	admintest.Must(io.WriteString(s.master, "impatient"))
	s.press("\x03", "")
	<-s.interrupted
	close(s.Release)
	s.press("", "Released.\r\n")
	s.hasEnded()
}
