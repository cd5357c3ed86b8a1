package bot

import (
	"context"
	"crypto/rand"
	"fmt"
	"time"

	"github.com/bwmarrin/discordgo"

	"github.com/castellan-server/castellan/scripts/examples/discordbot/api"
)

const (
	// answerTime leaves a margin in the three seconds that Discord gives a bot.
	answerTime     = 2500 * time.Millisecond
	passwordLength = 12
	announcers     = int64(discordgo.PermissionManageServer)
)

func slashCommands() []*discordgo.ApplicationCommand {
	text := func(name, help string) []*discordgo.ApplicationCommandOption {
		return []*discordgo.ApplicationCommandOption{{Type: discordgo.ApplicationCommandOptionString, Name: name, Description: help, Required: true}}
	}
	return []*discordgo.ApplicationCommand{
		{Name: "status", Description: "Shows how the realm is doing"},
		{Name: "register", Description: "Makes a game account", Options: text("name", "The account's name")},
		{Name: "link", Description: "Links your game account to you on Discord"},
		{Name: "announce", Description: "Tells everyone in the game", Options: text("text", "What to say"), DefaultMemberPermissions: new(announcers)},
	}
}

// order is one use of a slash command.
type order struct {
	id     string // the interaction's, which makes a good Idempotency-Key
	user   string // for X-On-Behalf-Of, and as the outside id of a link
	text   string // the one option, if there is one
	member *discordgo.Member
}

// answer replies so that only the user sees it, since that may be a password or a code.
func (b *bot) answer(ctx context.Context, i *discordgo.Interaction) {
	if i.Type != discordgo.InteractionApplicationCommand || i.GuildID != b.Guild {
		return
	}
	data, o := i.ApplicationCommandData(), order{id: i.ID, user: "discord:" + i.Member.User.ID, member: i.Member}
	if len(data.Options) > 0 {
		o.text = data.Options[0].StringValue()
	}
	run := map[string]func(context.Context, order) (string, error){
		"status": b.status, "register": b.register, "link": b.link, "announce": b.announce,
	}[data.Name]
	if run == nil {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, answerTime)
	defer cancel()
	text, err := run(ctx, o)
	if err != nil {
		b.Log.WithError(err).Warn("/", data.Name, " failed")
		text = "The realm did not answer."
	}
	err = b.Discord.InteractionRespond(i, &discordgo.InteractionResponse{
		Type: discordgo.InteractionResponseChannelMessageWithSource,
		Data: &discordgo.InteractionResponseData{Content: text, Flags: discordgo.MessageFlagsEphemeral, AllowedMentions: noMentions()},
	})
	if err != nil {
		b.Log.WithError(err).Warn("Discord did not take the answer to /", data.Name)
	}
}

// refusal words a reply that is not a success. One that is no problem+json came from a proxy.
func refusal(problem *api.Failure) string {
	if problem == nil {
		return "The realm can't be reached."
	}
	return problem.Detail
}

func (b *bot) status(ctx context.Context, o order) (string, error) {
	reply, err := b.realm.GetStatusWithResponse(ctx, &api.GetStatusParams{XOnBehalfOf: &o.user})
	switch {
	case err != nil:
		return "", err
	case reply.JSON200 == nil:
		return refusal(reply.ApplicationproblemJSONDefault), nil
	}
	return fmt.Sprintf("The realm has been up for %s. Players online: %d.", time.Duration(*reply.JSON200.UptimeSeconds)*time.Second, *reply.JSON200.Online), nil
}

func (b *bot) register(ctx context.Context, o order) (string, error) {
	password := rand.Text()[:passwordLength]
	reply, err := b.realm.CreateAccountWithResponse(ctx, &api.CreateAccountParams{XOnBehalfOf: &o.user, IdempotencyKey: &o.id},
		api.CreateAccountJSONRequestBody{Account: o.text, Password: password})
	switch {
	case err != nil:
		return "", err
	case reply.JSON201 == nil:
		return refusal(reply.ApplicationproblemJSONDefault), nil
	}
	return fmt.Sprintf("Account %s is ready, with the password `%s`. Change that in the game with `.account password`.", *reply.JSON201.Account, password), nil
}

func (b *bot) link(ctx context.Context, o order) (string, error) {
	reply, err := b.realm.StartLinkWithResponse(ctx, &api.StartLinkParams{XOnBehalfOf: &o.user, IdempotencyKey: &o.id}, api.StartLinkJSONRequestBody{OutsideId: o.user})
	switch {
	case err != nil:
		return "", err
	case reply.JSON201 == nil:
		return refusal(reply.ApplicationproblemJSONDefault), nil
	}
	return fmt.Sprintf("Type `.link %s` in the game. The code expires <t:%d:R>.", *reply.JSON201.Code, reply.JSON201.Expires.Unix()), nil
}

func (b *bot) announce(ctx context.Context, o order) (string, error) {
	if o.member.Permissions&announcers == 0 {
		return "Only those who manage this Discord server may announce.", nil
	}
	reply, err := b.realm.RunAnnounceWithResponse(ctx, &api.RunAnnounceParams{XOnBehalfOf: &o.user, IdempotencyKey: &o.id}, api.RunAnnounceJSONRequestBody{Text: o.text})
	switch {
	case err != nil:
		return "", err
	case reply.JSON200 == nil:
		return refusal(reply.ApplicationproblemJSONDefault), nil
	}
	return reply.JSON200.Text, nil
}
