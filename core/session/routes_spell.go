package session

import (
	"github.com/castellan-server/castellan/core/rules/conjury"
	"github.com/castellan-server/castellan/core/rules/craft"
	"github.com/castellan-server/castellan/core/rules/revival"
)

func spellRoutes(r routes, c Config) {
	inWorld(r, c.Spells.Request)
	inWorld(r, c.Spells.UseItem)
	inWorld(r, c.Spells.CancelCast)
	inWorld(r, c.Spells.CancelChannel)
	inWorld(r, c.Spells.CancelRepeat)
	inWorld(r, c.Spells.CancelAura)

	inWorld(r, craft.Abandon)
	inWorld(r, conjury.Answer)
	inWorld(r, revival.Answer)
	inWorld(r, c.Revival.Rise)
}
