package e2e

import (
	"net"
	"net/http"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/castellan-server/castellan/cmd/internal/app"
	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/client"
	"github.com/castellan-server/castellan/core/conf"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/store/storetest"
	"github.com/castellan-server/castellan/core/testenv"
)

func expectExit(server *realmtest.Process, status int, logged ...string) {
	server.T.Helper()
	if got := server.Wait(); got != status {
		server.T.Errorf("exit status %d, want %d", got, status)
	}
	expectInOrder(server.T, server.Log.String(), logged...)
}

func TestPortInUseIsNamedWithItsSetting(t *testing.T) {
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer taken.Close()
	_, port, _ := net.SplitHostPort(taken.Addr().String())
	server := realmtest.NewProcess(t)
	for _, setting := range conf.Describe() {
		if strings.HasSuffix(setting.Key, "Port") {
			server.Launch(setting.Key + "=" + port)
			expectExit(server, 1, port, setting.Key)
		}
	}
}

func TestSecondServerOnADataFolderIsRefused(t *testing.T) {
	first := realmtest.NewProcess(t)
	first.Start()
	second := first.Daemon(app.World)
	second.Launch()
	expectExit(second, 1, "another server", first.DataDir)
	first.Kill()
	second.Start()
}

func TestWorldDaemonSaysWhenItsRowNamesAnotherPort(t *testing.T) {
	server := realmtest.NewProcess(t)
	server.Start()
	server.Kill()
	if _, err := server.Database(store.Realmd).Exec(t.Context(), "UPDATE realmlist SET port = 9"); err != nil {
		t.Fatal(err)
	}
	alone := server.Daemon(app.World)
	alone.Start()
	alone.Kill()
	expectInOrder(t, alone.Log.String(), "sends players to port 9", "WorldServerPort")
}

func TestMissingColumnIsNamedAtStartUp(t *testing.T) {
	storetest.Engines(t, func(t *testing.T, engine store.Engine) {
		server := realmtest.NewProcess(t, realmtest.On(engine))
		server.Start()
		server.Kill()
		if _, err := server.Database(store.Realmd).Exec(t.Context(), "ALTER TABLE account DROP COLUMN mutetime"); err != nil {
			t.Fatal(err)
		}
		server.Launch()
		expectExit(server, 1, "account", "mutetime")
	})
}

func TestStrictMySQLTakesTheSchemaAndAnAccount(t *testing.T) {
	dir := t.TempDir()
	socket := filepath.Join(dir, "s")
	me, err := user.Current()
	if err != nil {
		t.Fatal(err)
	}
	database := exec.CommandContext(t.Context(), testenv.Program(t, "mariadbd"), "--no-defaults", "--sql-mode=TRADITIONAL", "--user="+me.Username,
		"--datadir="+dir, "--socket="+socket, "--skip-networking", "--skip-grant-tables", "--innodb-log-file-size=8M")
	said := new(realmtest.Buffer)
	database.Stdout, database.Stderr = said, said
	if err := database.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = database.Wait() }) // the end of the test's context kills it

	realm := realmtest.Start(t)
	realm.Eventually("MariaDB is ready or has given up", func() bool { return regexp.MustCompile("ready for connections|Aborting").MatchString(said.String()) })
	info := ".Info=.;" + socket + ";root;;"
	realm.Restart("LoginDatabase"+info+"realmd", "CharacterDatabase"+info+"characters", "LogsDatabase"+info+"logs")
	defer realm.Stop()
	realm.SOAP().Run("account create alice " + realmtest.Password)
	realm.Player("Alice").Quit()
	expectInOrder(t, realmtest.Stored[string](realm, store.Realmd, "SELECT @@GLOBAL.sql_mode"), "STRICT_ALL_TABLES", "NO_ZERO_DATE")
}

func TestServerOutlivesANullInputAndAMisspeltSetting(t *testing.T) {
	server := realmtest.NewProcess(t)
	server.Start("SOAP.MinLevl=4")
	server.AwaitLog("the server keeps running")
	server.SOAP().Run("server info")
	server.Signal(os.Interrupt)
	expectExit(server, 0, "level=warning", "SOAP.MinLevl", "did you mean SOAP.MinLevel?")
}

func TestShutdownIsAnsweredBeforeTheExit(t *testing.T) {
	server := realmtest.NewProcess(t)
	for line, status := range map[string]int{"server shutdown 0": 0, "server restart 0": 2} {
		server.Start()
		server.SOAP().Run(line)
		expectExit(server, status)
		server.Start()
		server.RA().Run(line)
		expectExit(server, status)
	}

	piped := realmtest.NewProcess(t, realmtest.Stdin(strings.NewReader("account create bob pw\r\nserver shutdown 0")))
	piped.Launch()
	expectExit(piped, 0)
	expectInOrder(t, piped.Output.String(), "is ready", "\nAccount created: bob\n")
}

func TestSOAPOnTheLogonPortIsPointedToItsOwn(t *testing.T) {
	realm := realmtest.Start(t)
	reply, err := http.Post("http://"+realm.Address(app.LogonPort), "text/xml", strings.NewReader(realmtest.Envelope("server info")))
	if err == nil {
		reply.Body.Close()
		t.Error("the logon port answered HTTP")
	}
	_, port, _ := net.SplitHostPort(realm.Address(app.SOAPPort))
	expectInOrder(t, realm.Log.String(), "SOAP is on port "+port)
}

func TestClientInTheRealmsSubnetGetsItsLocalAddress(t *testing.T) {
	realm := realmtest.Start(t)
	realm.Account("alice", account.Player)
	realm.Exec(store.Realmd, "UPDATE realmlist SET address = '203.0.113.5', localAddress = '127.0.0.1'")
	session, err := client.Logon(realm.Context(), realm.Address(app.LogonPort), "alice", realmtest.Password, client.LogonOptions{})
	realm.Must(err)
	if got, want := session.Realms[0].Address, realm.Address(app.WorldPort); got != want {
		t.Errorf("the client was sent to %s, want %s", got, want)
	}
}
