package battleground

import (
	"time"

	"github.com/castellan-server/castellan/core/world"
)

// Post is a place that changes hands by its banner: a base, a graveyard or a tower.
type Post struct {
	// Holder is who last had it for good. Attacker, unless it is Nobody, will have it if the banner stays up.
	Holder, Attacker Side
	falls            *world.Timer
}

// NewPost returns a post at peace.
func NewPost(holder Side) *Post { return &Post{Holder: holder, Attacker: Nobody} }

// Contested reports whether it is under attack.
func (p *Post) Contested() bool { return p.Attacker != Nobody }

// Serves reports whether a side has the use of it.
func (p *Post) Serves(side Side) bool { return p.Holder == side && !p.Contested() }

// Banner returns whose colours fly there.
func (p *Post) Banner() Side {
	if p.Contested() {
		return p.Attacker
	}
	return p.Holder
}

// Claim puts a side's banner up, and reports whether it was not up already. Its holder has it back at once.
// Another has it after a time, if the match is still on, and then taken is called.
func (p *Post) Claim(tx *world.Tx, side Side, after time.Duration, taken func(*world.Tx)) bool {
	if p.Banner() == side {
		return false
	}
	if p.falls.Stop(); p.Holder == side {
		p.Attacker = Nobody
		return true
	}
	p.Attacker = side
	p.falls = tx.After(nil, after, func(tx *world.Tx) {
		if Of(tx).Stage == Playing {
			p.Holder, p.Attacker = side, Nobody
			taken(tx)
		}
	})
	return true
}
