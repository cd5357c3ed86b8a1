package openapi

import "net/http"

// Resource is a route that a command serves. Its arguments are the command's, by name: those in braces
// come from the path, and the others from the body of a POST or PUT, or else from the query. Its reply
// is the command's data.
type Resource struct {
	Method  string
	Path    string
	Command string
	Status  int    // of success
	ID      string // the operationId; empty for a route that openapi.yaml spells out
}

// TakesBody reports whether the arguments come as JSON.
func (r Resource) TakesBody() bool { return r.Method == http.MethodPost || r.Method == http.MethodPut }

// Resources lists the resources. A line here is all that a new one needs.
func Resources() []Resource {
	const (
		get, post, put, remove = http.MethodGet, http.MethodPost, http.MethodPut, http.MethodDelete
		ok, created, noContent = http.StatusOK, http.StatusCreated, http.StatusNoContent
	)
	return []Resource{
		{get, "/api/v1/audit", "audit list", ok, ""},
		{post, "/api/v1/keys", "key create", created, ""},
		{get, "/api/v1/keys", "key list", ok, ""},
		{remove, "/api/v1/keys/{id}", "key revoke", noContent, ""},

		{post, "/api/v1/accounts", "account create", created, "createAccount"},
		{put, "/api/v1/accounts/{account}/password", "account set password", noContent, "setPassword"},

		{get, "/api/v1/bans/accounts", "banlist account", ok, "listAccountBans"},
		{get, "/api/v1/bans/accounts/{account}", "baninfo account", ok, "getAccountBans"},
		{put, "/api/v1/bans/accounts/{account}", "ban account", ok, "banAccount"},
		{remove, "/api/v1/bans/accounts/{account}", "unban account", noContent, "unbanAccount"},
		{get, "/api/v1/bans/addresses", "banlist ip", ok, "listAddressBans"},
		{get, "/api/v1/bans/addresses/{ip}", "baninfo ip", ok, "getAddressBan"},
		{put, "/api/v1/bans/addresses/{ip}", "ban ip", ok, "banAddress"},
		{remove, "/api/v1/bans/addresses/{ip}", "unban ip", noContent, "unbanAddress"},
	}
}
