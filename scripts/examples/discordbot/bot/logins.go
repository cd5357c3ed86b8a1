package bot

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/bwmarrin/discordgo"

	"github.com/castellan-server/castellan/scripts/examples/discordbot/api"
)

const (
	reconnectWait = time.Second
	// longestSilence is three missed heartbeats.
	longestSilence = 45 * time.Second
)

var errKeyRefused = errors.New("the realm refuses the key, or the key lacks the scope `events`")

// followLogins keeps a stream open, and resumes it after the last event that it saw.
func (b *bot) followLogins(ctx context.Context) error {
	params := &api.StreamEventsParams{Types: new("player.login")}
	for {
		err := b.readStream(ctx, params)
		if errors.Is(err, errKeyRefused) {
			return err
		}
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(reconnectWait):
			b.Log.WithError(err).Info("resuming the login feed")
		}
	}
}

func (b *bot) readStream(ctx context.Context, params *api.StreamEventsParams) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	watchdog := time.AfterFunc(longestSilence, cancel)
	defer watchdog.Stop()
	response, err := b.realm.StreamEvents(ctx, params)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	switch response.StatusCode {
	case http.StatusOK:
		b.Log.Info("following logins")
	case http.StatusUnauthorized, http.StatusForbidden:
		return errKeyRefused
	case http.StatusGone: // logins that old are no news
		params.LastEventID = nil
		fallthrough
	default:
		return fmt.Errorf("the realm answered %s", response.Status)
	}
	lines := bufio.NewScanner(response.Body)
	for lines.Scan() {
		watchdog.Reset(longestSilence)
		switch field, value, _ := strings.Cut(lines.Text(), ": "); field {
		case "id":
			if id, err := strconv.ParseInt(value, 10, 64); err == nil {
				params.LastEventID = &id
			}
		case "data":
			if err := b.postLogin(value); err != nil {
				b.Log.WithError(err).Warn("a login was not posted")
			}
		}
	}
	return lines.Err()
}

func (b *bot) postLogin(data string) error {
	var event struct {
		Data struct {
			Name, Race, Class string
			Level             int
		}
	}
	if err := json.Unmarshal([]byte(data), &event); err != nil {
		return err
	}
	who := event.Data
	_, err := b.Discord.ChannelMessageSendComplex(b.Channel, &discordgo.MessageSend{
		Content: fmt.Sprintf("**%s** logged in (level %d %s %s).", who.Name, who.Level, who.Race, who.Class), AllowedMentions: noMentions(),
	})
	return err
}
