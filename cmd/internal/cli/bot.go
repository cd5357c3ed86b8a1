package cli

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"hash/crc32"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/client/bot"
)

const tourTimeout = 4 * time.Hour

// botRun is one run of `castellan bot`.
type botRun struct {
	*program
	bot.Config
	limit time.Duration
	area  string
	crowd crowdFlags
}

func (p *program) botCommand() *cobra.Command {
	b := &botRun{program: p}
	cmd := &cobra.Command{
		Use: "bot", Args: cobra.NoArgs, RunE: b.run, Short: "Plays a new warrior on a running server, as a smoke test, or a crowd as a load",
		Long: "Plays a character on a running server, by the game's protocol alone: it hunts, loots, rests and returns to its corpse\n" +
			"until it has reached a level. Without --account, it makes one on the server that runs on the data folder.",
	}
	flags := cmd.Flags()
	flags.StringVar(&b.Address, "address", "", "the logon service as HOST:PORT (default: this machine's, at RealmServerPort)")
	flags.StringVar(&b.Realm, "realm", "", "the realm's name (default: the first)")
	flags.StringVar(&b.Account, "account", "", "the account to play on")
	flags.StringVar(&b.Password, "password", "", "its password")
	flags.StringVar(&b.Name, "name", "", "the character, which is made if the account lacks it (default: a new one)")
	flags.Uint8Var(&b.Level, "level", 3, "the level at which to stop")
	flags.StringVar(&b.area, "quests", "", "first do all the quests of northshire or valley, on the full world, teleporting between them")
	flags.DurationVar(&b.limit, "timeout", time.Hour, "how long it may take, or 0 for no limit; with --quests the default is "+tourTimeout.String())
	flags.IntVar(&b.crowd.count, "count", 0, "play so many warriors and mages, spread over both continents, on the server of the data folder")
	flags.DurationVar(&b.crowd.length, "for", time.Minute, "with --count, how long they play once all have entered")
	flags.DurationVar(&b.crowd.stay, "stay", 0, "with --count, about how long each plays before it logs out and in again (default: throughout)")
	cmd.MarkFlagsRequiredTogether("account", "password")
	for _, alone := range []string{"address", "account", "name", "level", "quests", "timeout"} {
		cmd.MarkFlagsMutuallyExclusive("count", alone)
	}
	return cmd
}

func (b *botRun) run(cmd *cobra.Command, _ []string) error {
	const highestLevel = 60
	if cmd.Flags().Changed("count") {
		return b.runCrowd(cmd.Context())
	} else if cmd.Flags().Changed("for") || cmd.Flags().Changed("stay") {
		return errors.New("--for and --stay need --count")
	}
	if b.Level < 1 || b.Level > highestLevel {
		return fmt.Errorf("--level %d is not from 1 to %d", b.Level, highestLevel)
	}
	goal := fmt.Sprintf("level %d", b.Level)
	if tour, known := bot.Tours()[strings.ToLower(b.area)]; known {
		if b.Tour, goal = &tour, "the last quest"; !cmd.Flags().Changed("timeout") {
			b.limit = tourTimeout
		}
	} else if b.area != "" {
		return fmt.Errorf("--quests %q is neither northshire nor valley", b.area)
	}
	ctx := cmd.Context()
	if b.limit > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, b.limit, fmt.Errorf("%s was not reached within %v; raise --timeout", goal, b.limit))
		defer cancel()
	}
	if err := b.complete(ctx); err != nil {
		return err
	}
	b.Report = func(line string) { fmt.Fprintln(b.Stdout, line) }
	tally, err := bot.Run(ctx, b.Config)
	if tally.Level > 0 {
		fmt.Fprintf(b.Stdout, "%s stopped at %v\n", b.Name, tally)
	}
	if err != nil && ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return err
}

// complete fills in what the flags leave open.
func (b *botRun) complete(ctx context.Context) error {
	if b.Address == "" {
		settings, err := b.settings()
		if err != nil {
			return err
		}
		b.Address = reach(settings.BindIP, settings.RealmServerPort)
	}
	if b.Name == "" {
		b.Name = botName()
	}
	if b.Account != "" {
		return nil
	}
	const passwordLength = 16
	b.Account, b.Password = "BOT"+rand.Text()[:8], rand.Text()[:passwordLength]
	operator := &execution{program: b.program}
	pass, err := operator.pass()
	if err != nil {
		return fmt.Errorf("no account can be made for the bot, so give --account and --password: %w", err)
	}
	lines := []string{"account create " + b.Account + " " + b.Password}
	if b.Tour != nil {
		lines = append(lines, fmt.Sprint("account set gmlevel ", b.Account, " ", uint8(account.TicketMaster))) // the lowest that may teleport
	}
	for _, line := range lines {
		if err := operator.must(ctx, pass, line); err != nil {
			return fmt.Errorf("making an account for the bot: %w", err)
		}
	}
	fmt.Fprintf(b.Stdout, "Account created: %s\n", b.Account)
	return nil
}

// botNames is how many names spellName has.
const botNames = 12 * 12 * 12 * 12

func botName() string { return spellName(int(crc32.ChecksumIEEE([]byte(rand.Text())) % botNames)) }

// spellName makes a name of a number. Few letters in strict turn spell no word that the server would refuse.
func spellName(n int) string {
	name := []byte("Bot")
	for i := range 8 {
		letters := [2]string{"eo", "bdlmvz"}[i%2]
		name, n = append(name, letters[n%len(letters)]), n/len(letters)
	}
	return string(name)
}
