package e2e

import (
	"strings"
	"testing"

	"github.com/castellan-server/castellan/cmd/internal/doctor"
	"github.com/castellan-server/castellan/core/content"
)

func TestClassSpells(t *testing.T) {
	r := newRing(t)
	taught := doctor.Taught(r.World.Content())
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
			castEverything(t, b, taught[c.class])
			b.leave()
		})
	}
	t.Run("Racials", func(t *testing.T) {
		b := r.enter("Anyone", content.Human, content.Warrior)
		racialTrials(t, b)
		b.leave()
	})
	t.Run("Rules", func(t *testing.T) {
		b := r.enter("Adept", content.Human, content.Mage)
		castingTrials(t, b)
		auraTrials(t, b)
		resistanceTrials(t, b)
		b.leave()
	})
	t.Run("Talents", func(t *testing.T) { talentTrials(t, r) })
}
