package app

import (
	"context"
	"errors"
	"fmt"
	"net"
	"strconv"
)

// The names of the ports.
const (
	LogonPort = "logon"
	WorldPort = "world"
	RAPort    = "RA"
	SOAPPort  = "SOAP"
	RESTPort  = "REST"
)

// port is a listening socket. All are opened first, so that one in use fails the start at once, and
// none is served until all that stands behind them is ready.
type port struct {
	name     string
	host     string // as configured
	listener net.Listener
	serve    func(net.Listener) error
}

// portSetting says where a port is to be, and which settings say so.
type portSetting struct {
	name          string
	wanted        bool
	host, hostKey string
	number        uint16
	numberKey     string
}

func (a *App) portSettings() []portSetting {
	s := a.Settings
	return append([]portSetting{
		{LogonPort, a.Role&Logon != 0, s.BindIP, "BindIP", s.RealmServerPort, "RealmServerPort"},
		{WorldPort, a.Role&World != 0, s.BindIP, "BindIP", s.WorldServerPort, "WorldServerPort"},
		{RESTPort, a.Role&World != 0 && s.RestEnable, s.RestIP, "Rest.IP", s.RestPort, "Rest.Port"},
	}, a.doorPorts()...)
}

func (a *App) openPorts(ctx context.Context) error {
	for _, s := range a.portSettings() {
		if !s.wanted {
			continue
		}
		listener, err := new(net.ListenConfig).Listen(ctx, "tcp", net.JoinHostPort(s.host, strconv.Itoa(int(s.number))))
		if err != nil {
			return fmt.Errorf("can't open %s port %d; stop what is using it, or change %s or %s: %w", s.name, s.number, s.numberKey, s.hostKey, err)
		}
		a.ports = append(a.ports, &port{name: s.name, host: s.host, listener: listener})
		a.onStop(func(context.Context) error {
			if err := listener.Close(); !errors.Is(err, net.ErrClosed) {
				return err
			}
			return nil
		})
	}
	return nil
}

// port returns an open port, or nil.
func (a *App) port(name string) *port {
	for _, p := range a.ports {
		if p.name == name {
			return p
		}
	}
	return nil
}

// number is the port's own even if its setting was 0, which lets the system choose. A port that is not open has 0.
func (p *port) number() uint16 {
	if p == nil {
		return 0
	}
	return uint16(p.listener.Addr().(*net.TCPAddr).Port)
}

func (p *port) shown() string { return net.JoinHostPort(p.host, strconv.Itoa(int(p.number()))) }

// Address returns where a program on this machine reaches a port, or nothing if it is not open.
func (a *App) Address(name string) string {
	switch p := a.port(name); {
	case p == nil:
		return ""
	case p.listener.Addr().(*net.TCPAddr).IP.IsUnspecified():
		return net.JoinHostPort("127.0.0.1", strconv.Itoa(int(p.number())))
	default:
		return p.listener.Addr().String()
	}
}

func (a *App) servePorts() {
	for _, p := range a.ports {
		a.serving.Go(func() {
			if err := p.serve(a.behindBalancers(p)); err != nil && !errors.Is(err, net.ErrClosed) {
				a.logs.WithError(err).Errorf("the %s port has failed", p.name)
				a.RequestExit(1)
			}
		})
	}
}
