package auth

import (
	"context"
	"fmt"
	"net"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/clock"
	"github.com/castellan-server/castellan/core/proto/logon"
)

const (
	// maxChoosing bounds the remote clients at the realm list.
	maxChoosing = 8192
	// realmListPause is the least time between two lists for one remote client.
	realmListPause = time.Second
	// warningPause is the least time between two warnings about one realm's address.
	warningPause = 10 * time.Minute

	// listedFlags are those of realmlist.realmflags that a client is told.
	listedFlags = logon.RealmOffline | logon.RealmShowBuild | logon.RealmNewPlayers | logon.RealmRecommended
)

// serveRealmLists answers an authenticated client until it hangs up or its time is over.
func (c *connection) serveRealmLists(ctx context.Context) error {
	c.allow(c.server.config.Settings.MaxSessionDuration)
	timer := c.server.config.Clock
	for next := timer.Now(); ; next = timer.Now().Add(realmListPause) {
		if err := c.conn.Read(&logon.RealmListRequest{}); err != nil {
			return err
		}
		if wait := next.Sub(timer.Now()); wait > 0 && !c.from.IsLoopback() {
			if err := clock.Sleep(ctx, timer, wait); err != nil {
				return err
			}
		}
		list, err := c.realmList(ctx)
		if err != nil {
			if ctx.Err() == nil {
				c.log().WithError(err).Error("Could not read the realm list")
			}
			return err
		}
		if err := c.conn.Write(list); err != nil {
			return err
		}
	}
}

// realmList lists the realms of this client's build.
func (c *connection) realmList(ctx context.Context) (*logon.RealmList, error) {
	realms, err := c.server.config.Realms.listFor(ctx, c.account.ID)
	if err != nil {
		return nil, err
	}
	realms = slices.DeleteFunc(realms, func(r listing) bool { return r.Flags&logon.RealmInvalid != 0 || !r.isFor(c.client) })
	var levels account.Levels
	if slices.ContainsFunc(realms, func(r listing) bool { return r.MinLevel > account.Player }) {
		if levels, err = c.server.config.Accounts.Levels(ctx, c.account.ID); err != nil {
			return nil, err
		}
	}
	list := &logon.RealmList{Trailer: logon.RealmListTrailer}
	if c.client.Later() {
		list.Trailer = logon.LaterRealmListTrailer
	}
	for _, r := range realms[:min(len(realms), logon.MaxRealms)] {
		list.Realms = append(list.Realms, c.entry(r, levels.On(r.ID) < min(r.MinLevel, account.Administrator)))
	}
	return list, nil
}

// entry describes a realm in the terms that this client has.
func (c *connection) entry(r listing, locked bool) logon.Realm {
	host := r.hostFor(c.from)
	if isLoopback(host) && !c.from.IsLoopback() {
		c.warnOfLoopback(r.Realm, host)
	}
	entry := logon.Realm{
		Type:       uint32(r.Type),
		Flags:      r.Flags & listedFlags,
		Name:       r.Name,
		Address:    net.JoinHostPort(host, strconv.Itoa(int(r.Port))),
		Population: r.Population,
		Characters: r.Characters,
		Category:   r.Category,
	}
	if c.client.Later() {
		entry.Locked, entry.For, entry.ID = locked, c.client, uint8(r.ID)
		return entry
	}
	// A 1.12 client knows no lock, and shows no build.
	if locked || !r.Admits(c.client.Build) {
		entry.Flags |= logon.RealmOffline
	}
	if v := c.client.Version; r.Flags&logon.RealmShowBuild != 0 {
		entry.Name += fmt.Sprintf(" (%d,%d,%d)", v[0], v[1], v[2])
	}
	return entry
}

// isFor reports whether a client is shown the realm. A row with no builds is one whose world daemon
// has yet to start, and is taken for 1.12's.
func (r Realm) isFor(client logon.Client) bool {
	return r.Admits(client.Build) || !client.Later() && strings.TrimSpace(r.Builds) == ""
}

// hostFor returns localAddress for a client in its subnet, and address for any other.
func (r Realm) hostFor(client netip.Addr) string {
	local, mask := strings.TrimSpace(r.LocalAddress), net.IPMask(net.ParseIP(strings.TrimSpace(r.LocalSubnetMask)).To4())
	subnet := net.IPNet{IP: net.ParseIP(local), Mask: mask}
	if client.IsLoopback() && isLoopback(local) || client.Is4() && subnet.Contains(client.AsSlice()) {
		return local
	}
	return strings.TrimSpace(r.Address)
}

func isLoopback(host string) bool {
	return strings.EqualFold(host, "localhost") || net.ParseIP(host).IsLoopback()
}

func (c *connection) warnOfLoopback(r Realm, host string) {
	now := c.server.config.Clock.Now()
	if last, warned := c.server.warnedAt.Load(r.ID); warned && now.Sub(last.(time.Time)) < warningPause {
		return
	}
	c.server.warnedAt.Store(r.ID, now)
	c.log().Warnf("A client on another machine was sent to %s for the realm %q and will not reach it; "+
		"set realmlist.address of realm %d to an address that players can reach", host, r.Name, r.ID)
}
