package gm

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/admin/feed"
	"github.com/castellan-server/castellan/admin/webhook"
	"github.com/castellan-server/castellan/core/account"
)

func (g *GM) webhookCommands(r *command.Registry) {
	command.Add(r, command.Spec{Path: "webhook create", Level: account.Administrator, Effect: command.ChangesAccounts, NoKeys: true, SecretResult: true,
		Summary: "Has events sent to an address from now on, and shows the secret that signs them once.",
		Example: "webhook create https://discord.com/api/webhooks/ID/TOKEN discord types=player.login,server"}, g.webhookCreate)
	command.Add(r, command.Spec{Path: "webhook list", Level: account.Administrator, Effect: command.Reads,
		Summary: "Lists this realm's webhooks, and how their deliveries are going.", Example: "webhook list"}, g.webhookList)
	command.AddRehearsed(r, command.Spec{Path: "webhook delete", Level: account.Administrator, Effect: command.ChangesAccounts, NoKeys: true,
		Summary: "Removes a webhook.", Example: "webhook delete 3kq7zj2mfw5xh6ad"}, g.webhookDelete, g.rehearseWebhookDelete)
}

type webhookCreate struct {
	URL    webhook.URL    `help:"a whole http or https address" arg:"secret"`
	Format webhook.Format `help:"what the messages look like" enum:"json,discord" default:"json"`
	Types  feed.Types     `help:"types of event such as player.login, or families such as account, with commas between them; all if left out" arg:"named"`
}

// WebhookCreated is the result of `webhook create`.
type WebhookCreated struct {
	webhook.Hook
	Secret string `json:"secret"`
}

// Text implements command.Result.
func (w WebhookCreated) Text() string {
	return "Made webhook " + webhookLine(w.Hook) + "\nThe secret that signs its messages is shown only this once:\n" + w.Secret
}

// Changes implements command.Changer. The audit thus learns the host, though not the whole address.
func (w WebhookCreated) Changes() []command.Change {
	return []command.Change{{What: "webhook " + w.ID, Before: "none", After: w.Host}}
}

func webhookLine(h webhook.Hook) string {
	return fmt.Sprintf("%s, which sends %s to %s as %s.", h.ID, cmp.Or(strings.Join(h.Types, ", "), "every event"), h.Host, h.Format)
}

func (g *GM) webhookCreate(ctx context.Context, call command.Call, p webhookCreate) (WebhookCreated, error) {
	hook, secret, err := g.Webhooks.Create(ctx, p.URL, p.Format, p.Types, call.Caller.Name)
	return WebhookCreated{hook, secret}, err
}

// WebhookList is the result of `webhook list`.
type WebhookList struct {
	Webhooks []webhook.Hook `json:"webhooks"`
}

// Text implements command.Result.
func (l WebhookList) Text() string {
	var text lines
	text.add("Webhooks: %d", len(l.Webhooks))
	for _, h := range l.Webhooks {
		text.add("%s It is done up to event %d.", webhookLine(h), h.Delivered)
		if h.LastError != "" {
			text.add("  Failures in a row: %d. The last try: %s", h.Failures, h.LastError)
		}
	}
	return text.String()
}

func (g *GM) webhookList(context.Context, command.Call, command.None) (WebhookList, error) {
	return WebhookList{g.Webhooks.List()}, nil
}

type webhookDelete struct {
	ID string `help:"the webhook's id, which webhook list shows" arg:"subject,exact"`
}

// WebhookDeleted is the result of `webhook delete`.
type WebhookDeleted struct{ webhook.Hook }

// Text implements command.Result.
func (w WebhookDeleted) Text() string { return "Removed webhook " + w.ID + " to " + w.Host + "." }

func (g *GM) webhookDelete(ctx context.Context, _ command.Call, p webhookDelete) (WebhookDeleted, error) {
	hook, err := g.Webhooks.Delete(ctx, p.ID)
	return WebhookDeleted{hook}, err
}

func (g *GM) rehearseWebhookDelete(_ context.Context, _ command.Call, p webhookDelete) error {
	return g.Webhooks.CheckExists(p.ID)
}
