package e2e

import (
	"context"
	"net/http"
	"sync"
	"testing"

	"github.com/castellan-server/castellan/admin/admintest"
	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/rest/resttest"
)

func TestAStoppingServerIsHealthyButNotReady(t *testing.T) {
	t.Parallel()
	realm := realmtest.Start(t)
	monitor, site := realm.Stranger(), realm.SOAP()
	probe := func(route string) int {
		response, err := http.Head(monitor.URL + route)
		realm.Must(err)
		response.Body.Close()
		return response.StatusCode
	}
	admintest.Equal(t, "ready", probe("/readyz"), http.StatusOK)

	// The server lets a site's call end before it goes on stopping.
	begun, release := make(chan struct{}), make(chan struct{})
	command.Add(realm.Dispatcher.Registry(), command.Spec{Path: "linger", Effect: command.Reads, Summary: "Waits.", Example: "linger"},
		func(context.Context, command.Call, command.None) (command.Message, error) {
			close(begun)
			<-release
			return command.Say("Done."), nil
		})
	var work sync.WaitGroup
	defer work.Wait()
	defer close(release)
	work.Go(func() {
		if reply, err := site.Call("linger"); err != nil || reply.Failed {
			t.Errorf("the call under way got %+v, %v", reply, err)
		}
	})
	<-begun
	work.Go(realm.Stop)
	realm.Eventually("it is not ready", func() bool { return probe("/readyz") == http.StatusServiceUnavailable })
	monitor.Get("/readyz").Expect(http.StatusServiceUnavailable).Has("code", "unavailable")
	admintest.Equal(t, "healthy", probe("/healthz"), http.StatusOK)
}

func TestEventsWaitForTheLogsDatabase(t *testing.T) {
	t.Parallel()
	relay := realmtest.NewRelay(t, store.Logs)
	realm := realmtest.Start(t, realmtest.Set("LogsDatabase.Info="+relay.Info), realmtest.ExpectErrors())
	realm.Must(realm.Feed.Flush(realm.Context()))
	before, live := realm.Feed.Newest(), realm.REST().Events("types=player")

	relay.Cut(true)
	realm.Player("Bob").Quit()
	realm.Player("Carol")
	admintest.Equal(t, "the newest event during the outage", realm.Feed.Newest(), before)
	late := resumed(realm, before).Events("types=player")
	relay.Cut(false)

	for _, stream := range []*resttest.Stream{live, late} {
		stream.Next("player.login").Has("data.name", "Bob")
		stream.Next("player.logout").Has("data.name", "Bob")
		stream.Next("player.login").Has("data.name", "Carol")
	}
}
