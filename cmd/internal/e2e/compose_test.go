package e2e

import (
	"crypto/rand"
	"encoding/json"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/castellan-server/castellan/cmd/internal/app"
	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/conf"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/store/storetest"
	"github.com/castellan-server/castellan/core/testenv"
)

// composed is a service of docker-compose.yml, as docker-compose reads it.
type composed struct {
	User        string
	Command     []string
	Environment map[string]string
	Healthcheck struct{ Test []string }
	Volumes     []struct{ Type, Target string }
	Ports       []struct {
		HostIP string `json:"host_ip"`
		Target uint16
	}
}

func composedServices(t *testing.T, dbPassword string) map[string]composed {
	args := []string{testenv.Program(t, "docker-compose"), "--env-file", os.DevNull, "config", "--format", "json"}
	chosen := []string{"DB_PASSWORD=" + dbPassword, "ADMIN_PASSWORD=" + realmtest.AdminPassword}
	for _, only := range chosen {
		command := exec.Command(args[0], args[1:]...)
		command.Dir, command.Env = checkout(t), []string{only}
		if output, err := command.CombinedOutput(); err == nil || !strings.Contains(string(output), "choose one") {
			t.Errorf("without one of its passwords, the file gives: %s", output)
		}
	}
	var file struct{ Services map[string]composed }
	if err := json.Unmarshal([]byte(outside(t, checkout(t), append(chosen, "REALM_NAME=Harbour", "REALM_ADDRESS=localhost", "GAME_DATA="), args...)), &file); err != nil {
		t.Fatal(err)
	}
	defaults := conf.Default()
	for name, s := range file.Services {
		if s.User == "" || s.User == "root" || strings.HasPrefix(s.User, "0") || len(s.Healthcheck.Test) == 0 || s.Volumes[0].Type != "volume" {
			t.Errorf("%s runs as root, or lacks a health check or a volume: %+v", name, s)
		}
		for _, p := range s.Ports {
			if forPlayers := p.Target == defaults.RealmServerPort || p.Target == defaults.WorldServerPort; forPlayers == (p.HostIP == "127.0.0.1") {
				t.Errorf("%s publishes port %d on %q", name, p.Target, p.HostIP)
			}
		}
	}
	return file.Services
}

// The daemons get the file's commands and variables. Only what containers keep apart is moved: the
// addresses and ports, and the names of the databases and their user.
func TestComposeFileAsPlainProcesses(t *testing.T) {
	server, name, password := strings.Split(testenv.MySQL(t), ";"), "castellan_test_"+strings.ToLower(rand.Text()[:8]), rand.Text()
	services := composedServices(t, password)
	root, err := storetest.Connect(t, store.Logs, storetest.Options(t, store.MySQL, store.Logs)).Maintenance()
	if err != nil {
		t.Fatal(err)
	}
	run := func(statement string) {
		if _, err := root.Exec(statement); err != nil {
			t.Fatal(err)
		}
	}
	db := services["db"].Environment
	run("CREATE USER " + name + "@'%' IDENTIFIED BY '" + db["MARIADB_PASSWORD"] + "'")
	t.Cleanup(func() {
		for _, database := range []string{"realmd", "mangos", "characters", "logs"} {
			run("DROP DATABASE IF EXISTS " + name + database)
		}
		run("DROP USER " + name + "@'%'")
		root.Close()
	})
	grants, _ := os.ReadFile(checkout(t, "scripts", "deploy", "databases.sql"))
	for statement := range strings.Lines(strings.NewReplacer("ON `", "ON `"+name, "'"+db["MARIADB_USER"]+"'", name).Replace(string(grants))) {
		if !strings.HasPrefix(statement, "--") {
			run(statement)
		}
	}

	moved := strings.NewReplacer("0.0.0.0", "127.0.0.1",
		"db;3306;"+db["MARIADB_USER"]+";"+password+";", strings.Join([]string{server[0], server[1], name, password, name}, ";"))
	ports := []string{"CASTELLAN_BINDIP=127.0.0.1", "CASTELLAN_RA_PORT=0", "CASTELLAN_SOAP_PORT=0",
		"CASTELLAN_REALMSERVERPORT=" + freePort(t), "CASTELLAN_REST_PORT=" + freePort(t), "CASTELLAN_WORLDSERVERPORT=" + freePort(t)}
	daemons := map[string]*realmtest.Process{}
	for _, daemon := range []string{"realmd", "mangosd"} {
		s, dir, variables := services[daemon], t.TempDir(), slices.Clone(ports)
		for key, value := range s.Environment {
			variables = append(variables, key+"="+moved.Replace(value))
		}
		check := append([]string{realmtest.Program(t, s.Healthcheck.Test[1])}, s.Healthcheck.Test[2:]...)
		early := exec.Command(check[0], check[1:]...)
		if early.Env = variables; early.Run() == nil {
			t.Errorf("%s counts as healthy before it runs", daemon)
		}
		daemons[daemon] = realmtest.StartInstalled(t, dir, variables, append([]string{realmtest.Program(t, s.Command[0])}, s.Command[1:]...)...)
		expectValue(t, "the health check", outside(t, dir, variables, check...), daemon+" is serving.")
	}
	enterAsAdministrator(t, daemons["realmd"].Address(app.LogonPort))
	expectInOrder(t, daemons["mangosd"].SOAP().Run("realm list"), "Harbour", "localhost")
	for name, daemon := range daemons {
		if log := daemon.Log.String(); strings.Contains(log, "level=warning") || strings.Contains(log, "level=error") || strings.Contains(log, "HEALTHCHECK") {
			t.Errorf("%s has logged:\n%s", name, log)
		}
	}
}
