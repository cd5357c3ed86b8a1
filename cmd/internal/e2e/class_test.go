package e2e

import (
	"strings"
	"testing"

	"github.com/castellan-server/castellan/core/content"
)

func TestClassSpells(t *testing.T) {
	r := newRing(t)
	for _, c := range []struct {
		race   content.Race
		class  content.Class
		trials func(*testing.T, *bout)
	}{
		{content.Human, content.Warrior, warriorTrials}, {content.Human, content.Paladin, paladinTrials}, {content.Orc, content.Hunter, hunterTrials},
		{content.Human, content.Rogue, rogueTrials}, {content.Human, content.Priest, priestTrials}, {content.Orc, content.Shaman, shamanTrials},
		{content.Human, content.Mage, mageTrials}, {content.Human, content.Warlock, warlockTrials}, {content.Tauren, content.Druid, druidTrials},
	} {
		t.Run(c.class.String(), func(t *testing.T) {
			b := r.enter("My"+strings.ToLower(c.class.String()), c.race, c.class)
			c.trials(t, b)
			b.leave()
		})
	}
	t.Run("Racials", func(t *testing.T) {
		b := r.enter("Anyone", content.Human, content.Warrior)
		racialTrials(t, b)
	})
}
