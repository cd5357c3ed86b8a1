package doctor

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"strconv"

	"github.com/castellan-server/castellan/admin/listen"
	"github.com/castellan-server/castellan/cmd/internal/app"
	"github.com/castellan-server/castellan/core/conf"
	"github.com/castellan-server/castellan/core/store/backup"
)

func checkFolder(ctx context.Context, e *exam) {
	if dir := e.Settings.LogsDir; dir != "" {
		if err := usable(dir); err != nil {
			e.fault(fmt.Errorf("LogsDir: %w", err), "name a folder in which this user can write, or none")
		}
	}
	if err := usable(e.DataDir); err != nil {
		e.fault(err, "run as the folder's owner, or give another --data")
		return
	}
	if _, err := os.Stat(e.DataDir); err != nil {
		e.say("%s does not exist yet; the first start makes it", e.DataDir)
		return
	}
	if app.IsPrivate(e.DataDir) {
		e.say("%s is private to its owner", e.DataDir)
	} else {
		e.warn("the next start closes it, if it is this user's own", "others can look into %s, which holds keys", e.DataDir)
	}
	if err := backup.CheckFinished(e.DataDir); err != nil {
		e.fault(err, "")
	}
	if e.running = app.Running(ctx, e.DataDir); e.running != 0 {
		e.say("%s is running from it", e.running)
	}
}

// usable returns why the server could not write in a folder, or make it.
func usable(dir string) error {
	info, err := os.Stat(dir)
	switch {
	case errors.Is(err, fs.ErrNotExist) && filepath.Dir(dir) != dir:
		return usable(filepath.Dir(dir))
	case err != nil:
		return err
	case !info.IsDir():
		return fmt.Errorf("%s is not a folder", dir)
	}
	file, err := os.CreateTemp(dir, ".doctor-")
	if err == nil {
		_, err = file.WriteString("\n") // which finds a full disk
		err = errors.Join(err, file.Close(), os.Remove(file.Name()))
	}
	if failure, failed := errors.AsType[*fs.PathError](err); failed {
		return fmt.Errorf("can't write in %s: %w", dir, failure.Err)
	}
	return err
}

func checkPorts(ctx context.Context, e *exam) {
	s := e.Settings
	for _, p := range []struct {
		name          string
		of            app.Role
		wanted        bool
		host, hostKey string
		number        uint16
		numberKey     string
		group         string // of an admin port's settings
		tls           conf.TLS
	}{
		{app.LogonPort, app.Logon, true, s.BindIP, "BindIP", s.RealmServerPort, "RealmServerPort", "", conf.TLS{}},
		{app.WorldPort, app.World, true, s.BindIP, "BindIP", s.WorldServerPort, "WorldServerPort", "", conf.TLS{}},
		{app.RESTPort, app.World, s.RestEnable, s.RestIP, "Rest.IP", s.RestPort, "Rest.Port", "Rest", s.RestTLS},
		{app.RAPort, app.World, s.RaEnable, s.RaIP, "Ra.IP", s.RaPort, "Ra.Port", "Ra", s.RaTLS},
		{app.SOAPPort, app.World, s.SOAPEnabled, s.SOAPIP, "SOAP.IP", s.SOAPPort, "SOAP.Port", "SOAP", s.SOAPTLS},
	} {
		if !p.wanted {
			continue
		}
		open := func(number uint16) (net.Listener, error) {
			return new(net.ListenConfig).Listen(ctx, "tcp", net.JoinHostPort(p.host, strconv.Itoa(int(number))))
		}
		anyPort, err := open(0)
		if err != nil {
			e.fault(fmt.Errorf("the %s port can't listen on %q: %w", p.name, p.host, err), "set "+p.hostKey+" to an address of this machine, or to 0.0.0.0")
			continue
		}
		anyPort.Close()
		if _, err := listen.LoadTLS(p.group, p.tls, silent()); err != nil {
			e.fault(err, "name PEM files that this user can read in "+p.group+".TLS.Cert and "+p.group+".TLS.Key")
		} else if p.group != "" && p.tls.Cert == "" && !anyPort.Addr().(*net.TCPAddr).IP.IsLoopback() {
			e.warn("set "+p.group+".TLS.Cert, or "+p.hostKey+" to 127.0.0.1, unless a firewall or a container keeps others out",
				"%s takes passwords on %s without TLS", p.name, p.host)
		}
		if e.running&p.of != 0 {
			e.say("%s port %d is left to the running server", p.name, p.number)
		} else if listener, err := open(p.number); err != nil {
			e.warn("unless that is this server's other daemon, stop what has it or change "+p.numberKey, "%s port %d can't be opened: %v", p.name, p.number, err)
		} else {
			defer listener.Close() // held, so that two settings with one number show
			e.say("%s port %d is free", p.name, p.number)
		}
	}
}
