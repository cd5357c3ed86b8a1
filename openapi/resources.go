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

		{get, "/api/v1/status", "server info", ok, "getStatus"},
		{get, "/api/v1/realms", "realm list", ok, "listRealms"},
		{get, "/api/v1/players", "player list", ok, "listPlayers"},

		{get, "/api/v1/accounts", "account list", ok, "listAccounts"},
		{post, "/api/v1/accounts", "account create", created, "createAccount"},
		{get, "/api/v1/accounts/{account}", "account info", ok, "getAccount"},
		{get, "/api/v1/accounts/{account}/characters", "account characters", ok, "listAccountCharacters"},
		{put, "/api/v1/accounts/{account}/password", "account set password", noContent, "setPassword"},

		{get, "/api/v1/characters", "lookup player name", ok, "listCharacters"},
		{get, "/api/v1/characters/{character}", "pinfo", ok, "getCharacter"},
		{get, "/api/v1/characters/{character}/inventory", "character inventory", ok, "getInventory"},
		{get, "/api/v1/characters/{character}/honor", "honor show", ok, "getHonor"},
		{get, "/api/v1/characters/{character}/mail", "character mail", ok, "listMail"},

		{get, "/api/v1/bans/accounts", "banlist account", ok, "listAccountBans"},
		{get, "/api/v1/bans/accounts/{account}", "baninfo account", ok, "getAccountBans"},
		{put, "/api/v1/bans/accounts/{account}", "ban account", ok, "banAccount"},
		{remove, "/api/v1/bans/accounts/{account}", "unban account", noContent, "unbanAccount"},
		{get, "/api/v1/bans/addresses", "banlist ip", ok, "listAddressBans"},
		{get, "/api/v1/bans/addresses/{ip}", "baninfo ip", ok, "getAddressBan"},
		{put, "/api/v1/bans/addresses/{ip}", "ban ip", ok, "banAddress"},
		{remove, "/api/v1/bans/addresses/{ip}", "unban ip", noContent, "unbanAddress"},

		{get, "/api/v1/tickets", "ticket list", ok, "listTickets"},
		{get, "/api/v1/tickets/{id}", "ticket viewid", ok, "getTicket"},
		{put, "/api/v1/tickets/{id}/assignee", "ticket assign", ok, "assignTicket"},
		{put, "/api/v1/tickets/{id}/comment", "ticket comment", ok, "commentOnTicket"},
		{post, "/api/v1/tickets/{id}/answer", "ticket complete", ok, "answerTicket"},
		{remove, "/api/v1/tickets/{id}", "ticket close", noContent, "closeTicket"},

		{get, "/api/v1/guilds", "guild list", ok, "listGuilds"},
		{post, "/api/v1/guilds", "guild create", created, "createGuild"},
		{get, "/api/v1/guilds/{guild}", "guild roster", ok, "getGuild"},
		{remove, "/api/v1/guilds/{guild}", "guild delete", noContent, "deleteGuild"},
		{put, "/api/v1/guilds/{guild}/name", "guild rename", ok, "renameGuild"},
		{get, "/api/v1/guilds/{guild}/log", "guild log", ok, "getGuildLog"},
		{post, "/api/v1/guilds/{guild}/members", "guild invite", created, "addGuildMember"},
		{put, "/api/v1/characters/{character}/guild/rank", "guild rank", ok, "setGuildRank"},
		{remove, "/api/v1/characters/{character}/guild", "guild uninvite", noContent, "removeGuildMember"},

		{get, "/api/v1/battlegrounds", "bg status", ok, "listBattlegrounds"},

		{get, "/api/v1/channels", "channel list", ok, "listChannels"},
		{post, "/api/v1/channels/{channel}/messages", "channel say", ok, "sayInChannel"},

		{post, "/api/v1/links", "link code", created, "startLink"},
		{get, "/api/v1/links", "link list", ok, "listLinks"},
		{get, "/api/v1/links/{outside_id}", "link show", ok, "getLink"},
		{remove, "/api/v1/links/{outside_id}", "link remove", noContent, "removeLink"},

		{post, "/api/v1/webhooks", "webhook create", created, "createWebhook"},
		{get, "/api/v1/webhooks", "webhook list", ok, "listWebhooks"},
		{remove, "/api/v1/webhooks/{id}", "webhook delete", noContent, "deleteWebhook"},
	}
}
