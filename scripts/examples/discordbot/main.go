// Command discordbot is a Discord bot for a Castellan realm: /status, /register, /link, /announce, and a channel
// that hears of logins. It reads these environment variables:
//
//	DISCORD_TOKEN    the bot's token
//	DISCORD_GUILD    the id of the Discord server that it serves
//	DISCORD_CHANNEL  the id of the channel for logins; none if empty
//	CASTELLAN_URL    the realm's REST address; http://127.0.0.1:7880 if empty
//	CASTELLAN_TOKEN  an API key with the scopes "server info", "account create", "link code", announce and events
package main

import (
	"cmp"
	"context"
	"errors"
	"os"
	"os/signal"
	"syscall"

	"github.com/bwmarrin/discordgo"
	"github.com/sirupsen/logrus"

	"github.com/castellan-server/castellan/scripts/examples/discordbot/bot"
)

func main() {
	if err := run(); err != nil {
		logrus.Fatal(err)
	}
}

func run() error {
	token, guild, key := os.Getenv("DISCORD_TOKEN"), os.Getenv("DISCORD_GUILD"), os.Getenv("CASTELLAN_TOKEN")
	if token == "" || guild == "" || key == "" {
		return errors.New("set DISCORD_TOKEN, DISCORD_GUILD and CASTELLAN_TOKEN; docs/rest.md says how")
	}
	discord, err := discordgo.New("Bot " + token)
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	return bot.Run(ctx, bot.Config{
		Discord: discord, Guild: guild, Channel: os.Getenv("DISCORD_CHANNEL"),
		URL: cmp.Or(os.Getenv("CASTELLAN_URL"), "http://127.0.0.1:7880"), Key: key, Log: logrus.StandardLogger(),
	})
}
