package cli

import (
	"context"
	"crypto/tls"
	"fmt"
	"io"
	"net"
	"net/http"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/castellan-server/castellan/cmd/internal/app"
	"github.com/castellan-server/castellan/core/conf"
	"github.com/castellan-server/castellan/core/proto/logon"
	"github.com/castellan-server/castellan/core/proto/packet"
)

const healthTimeout = 5 * time.Second

func (p *program) healthCommand() *cobra.Command {
	return &cobra.Command{
		Use: "health [realmd|mangosd]", Short: "Fails unless the daemons that run here with these settings are serving",
		ValidArgs: []string{app.Logon.String(), app.World.String()}, Args: cobra.MatchAll(cobra.MaximumNArgs(1), cobra.OnlyValidArgs),
		RunE: func(cmd *cobra.Command, args []string) error {
			settings, _, err := conf.Load(p.sources)
			if err != nil {
				return err
			}
			ctx, cancel := context.WithTimeout(cmd.Context(), healthTimeout)
			defer cancel()
			for _, daemon := range []struct {
				role  app.Role
				probe func(context.Context, *conf.Settings) error
			}{{app.Logon, probeLogon}, {app.World, probeWorld}} {
				if len(args) > 0 && args[0] != daemon.role.String() {
					continue
				}
				if err := daemon.probe(ctx, settings); err != nil {
					return fmt.Errorf("%s is not serving: %w", daemon.role, err)
				}
				fmt.Fprintf(p.Stdout, "%s is serving.\n", daemon.role)
			}
			return nil
		},
	}
}

// reach returns where this machine reaches a port that listens on host.
func reach(host string, port uint16) string {
	if host == "" || net.ParseIP(host).IsUnspecified() {
		host = "127.0.0.1"
	}
	return net.JoinHostPort(host, strconv.Itoa(int(port)))
}

type dialFunc = func(ctx context.Context, network, address string) (net.Conn, error)

// dialer returns a way to a port. Where the settings take this machine for a load balancer, it sends a balancer's header.
func dialer(s *conf.Settings, port string) dialFunc {
	return func(ctx context.Context, network, address string) (net.Conn, error) {
		socket, err := new(net.Dialer).DialContext(ctx, network, address)
		if err == nil && s.BalancedPorts.Contains(port) && s.Balancers.Contains(socket.LocalAddr().(*net.TCPAddr).AddrPort().Addr()) {
			_, _ = io.WriteString(socket, "PROXY UNKNOWN\r\n") // if it fails, so does what follows
		}
		return socket, err
	}
}

// converse connects to a game port. That alone shows nothing, since the ports are open while a daemon loads.
func converse(ctx context.Context, dial dialFunc, address string, talk func(net.Conn) error) error {
	socket, err := dial(ctx, "tcp", address)
	if err != nil {
		return err
	}
	defer socket.Close()
	defer context.AfterFunc(ctx, func() { _ = socket.SetDeadline(time.Now()) })()
	return talk(socket)
}

// probeLogon begins a logon, which takes a look into the database, and leaves before any password is due.
func probeLogon(ctx context.Context, s *conf.Settings) error {
	return converse(ctx, dialer(s, app.LogonPort), reach(s.BindIP, s.RealmServerPort), func(socket net.Conn) error {
		const longestReply = 1 << 10
		conn := logon.NewConn(socket, longestReply)
		err := conn.Write(&logon.Challenge{
			Protocol: logon.ProtocolLogon, Game: "WoW", Version: [3]uint8{1, 12, 1}, Build: packet.Build,
			Platform: "x86", OS: "Win", Locale: "enUS", Account: "HEALTHCHECK",
		})
		var reply logon.ChallengeReply
		if err == nil {
			err = conn.Read(&reply)
		}
		if err == nil && reply.Result != logon.Success {
			err = fmt.Errorf("it answers a logon with: %s", reply.Result)
		}
		return err
	})
}

// probeWorld waits for the world port's greeting, and then asks REST about the databases.
func probeWorld(ctx context.Context, s *conf.Settings) error {
	err := converse(ctx, dialer(s, app.WorldPort), reach(s.BindIP, s.WorldServerPort), func(socket net.Conn) error {
		_, err := io.ReadFull(socket, make([]byte, 1))
		return err
	})
	if err != nil || !s.RestEnable {
		return err
	}
	scheme := "http://"
	if s.RestTLS.Cert != "" {
		scheme = "https://"
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, scheme+reach(s.RestIP, s.RestPort)+"/readyz", nil)
	if err != nil {
		return err
	}
	// The certificate is for the public name, and nothing secret is sent.
	transport := &http.Transport{DialContext: dialer(s, app.RESTPort), TLSClientConfig: &tls.Config{InsecureSkipVerify: true}, DisableKeepAlives: true}
	response, err := transport.RoundTrip(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		const shown = 1 << 10
		body, _ := io.ReadAll(io.LimitReader(response.Body, shown))
		return fmt.Errorf("/readyz answers %s: %s", response.Status, body)
	}
	return nil
}
