package command

import (
	"context"
	"errors"
	"strings"

	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/store"
)

// flagOnlyOnSelf is the bit of command.flags that keeps a command in chat to the caller's own character.
const flagOnlyOnSelf = 0x1

// override is a row of the world's table `command`.
type override struct {
	Path  string        `db:"name"`
	Level account.Level `db:"security"`
	Flags uint8         `db:"flags,optional"`
}

// ReloadOverrides reads the world's table `command` again, and says how many rows it has. If that
// fails, the old levels stay.
func (d *Dispatcher) ReloadOverrides(ctx context.Context) (int, error) {
	overrides := map[string]override{}
	if world := d.config.Databases[store.World]; world != nil {
		err := store.Each(ctx, world, "command", func(row *override) error {
			row.Level = min(row.Level, account.Console)
			overrides[strings.ToLower(strings.Join(strings.Fields(row.Path), " "))] = *row
			return nil
		})
		if err != nil && !errors.Is(err, store.ErrNoTable) {
			return 0, err
		}
	}
	d.overrides.Store(&overrides)
	return len(overrides), nil
}

// override returns the command's row, or one that changes nothing.
func (d *Dispatcher) override(c *Command) override {
	if row, ok := (*d.overrides.Load())[c.Path]; ok {
		return row
	}
	return override{Level: c.Level}
}

func (x *dispatch) onlyOnSelf() bool {
	return x.request.Door == Chat && x.override(x.command).Flags&flagOnlyOnSelf != 0
}
