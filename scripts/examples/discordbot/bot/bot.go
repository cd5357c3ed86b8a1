// Package bot joins one Discord server to one realm. It holds a scoped key and no password, sends users'
// text only as named arguments, and says in each call which user it acts for.
package bot

import (
	"context"
	"fmt"
	"net/http"

	"github.com/bwmarrin/discordgo"
	"github.com/sirupsen/logrus"

	"github.com/castellan-server/castellan/scripts/examples/discordbot/api"
)

// Config is what the bot needs.
type Config struct {
	Discord *discordgo.Session // not yet open
	Guild   string
	Channel string // for logins; none if empty
	URL     string
	Key     string
	Log     logrus.FieldLogger
}

type bot struct {
	Config
	realm *api.ClientWithResponses
}

// Run serves until ctx ends, or until the realm refuses the key for the login feed.
func Run(ctx context.Context, c Config) error {
	realm, err := api.NewClientWithResponses(c.URL, api.WithRequestEditorFn(func(_ context.Context, r *http.Request) error {
		r.Header.Set("Authorization", "Bearer "+c.Key)
		return nil
	}))
	if err != nil {
		return err
	}
	b := &bot{c, realm}
	c.Discord.Identify.Intents = discordgo.IntentsGuilds
	c.Discord.AddHandler(func(_ *discordgo.Session, i *discordgo.InteractionCreate) { b.answer(ctx, i.Interaction) })
	if err := c.Discord.Open(); err != nil {
		return fmt.Errorf("connecting to Discord: %w", err)
	}
	defer c.Discord.Close()
	if _, err := c.Discord.ApplicationCommandBulkOverwrite(c.Discord.State.User.ID, c.Guild, slashCommands()); err != nil {
		return fmt.Errorf("declaring the slash commands: %w", err)
	}
	if c.Channel == "" {
		<-ctx.Done()
		return nil
	}
	return b.followLogins(ctx)
}

// noMentions keeps a message from pinging anybody, whatever it says.
func noMentions() *discordgo.MessageAllowedMentions {
	return &discordgo.MessageAllowedMentions{Parse: []discordgo.AllowedMentionType{}}
}
