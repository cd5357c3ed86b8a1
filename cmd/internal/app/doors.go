package app

import (
	"context"
	"path/filepath"

	"github.com/castellan-server/castellan/admin/console"
	"github.com/castellan-server/castellan/admin/listen"
	"github.com/castellan-server/castellan/admin/ra"
	"github.com/castellan-server/castellan/soap"
)

// doorPorts lists the ports of the admin plane.
func (a *App) doorPorts() []portSetting {
	s, hasAdminPlane := a.Settings, a.Role&World != 0
	return []portSetting{
		{RAPort, hasAdminPlane && s.RaEnable, s.RaIP, "Ra.IP", s.RaPort, "Ra.Port"},
		{SOAPPort, hasAdminPlane && s.SOAPEnabled, s.SOAPIP, "SOAP.IP", s.SOAPPort, "SOAP.Port"},
	}
}

// startDoors gives each of those ports its transport. They stop before the realm does, so a command
// under way is finished and answered.
func (a *App) startDoors(context.Context) error {
	for name, start := range map[string]func(*port) error{RAPort: a.startRA, SOAPPort: a.startSOAP} {
		if p := a.port(name); p != nil {
			if err := start(p); err != nil {
				return err
			}
		}
	}
	return nil
}

func (a *App) startRA(p *port) error {
	s, log := a.Settings, a.logs.part("ra")
	tls, err := listen.LoadTLS("Ra", s.RaTLS, log)
	if err != nil {
		return err
	}
	server := ra.New(ra.Config{
		Dispatcher: a.Dispatcher, TLS: tls, Restricted: s.RaRestricted, Allowed: s.RaAllowedIPs, IdleTimeout: s.RaIdleTimeout,
		Clock: a.Clock, Bus: a.Bus, Log: log,
	})
	p.serve = server.Serve
	a.onStop(server.Shutdown)
	return nil
}

func (a *App) startSOAP(p *port) error {
	log := a.logs.part("soap")
	tls, err := listen.LoadTLS("SOAP", a.Settings.SOAPTLS, log)
	if err != nil {
		return err
	}
	server := soap.New(soap.Config{Dispatcher: a.Tokens.KeyPasswords(), TLS: tls, Proxies: a.Settings.TrustedProxies, Log: log})
	p.serve = server.Serve
	a.onStop(server.Shutdown)
	return nil
}

// startConsole comes after the greeting, since the console takes the terminal over.
func (a *App) startConsole() {
	if a.Role&World == 0 || !a.Settings.ConsoleEnable {
		return
	}
	log := a.logs.part("console")
	c := console.New(console.Config{
		In: a.Stdin, Out: a.Stdout, HistoryFile: filepath.Join(a.DataDir, "console_history"), Interrupt: func() { a.RequestExit(0) }, Log: log,
	})
	a.logs.setConsole(c.Above(a.Stderr))
	a.onStop(c.Shutdown)
	a.serving.Go(func() {
		if err := c.Serve(a.Dispatcher); err != nil {
			log.WithError(err).Warn("the console has ended; the server keeps running")
		}
	})
}
