package realmtest

import (
	"github.com/castellan-server/castellan/cmd/internal/app"
	"github.com/castellan-server/castellan/rest/resttest"
)

// Stranger returns a REST client without a token.
func (r *Realm) Stranger() *resttest.Client {
	r.T.Helper()
	return resttest.New(r.T, "http://"+r.Address(app.RESTPort), r.Dispatcher.Registry().All())
}

// REST returns a REST client that has just logged in as the first administrator.
func (r *Realm) REST() *resttest.Client {
	r.T.Helper()
	return r.Stranger().Login(AdminName, AdminPassword)
}
