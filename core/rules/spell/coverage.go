package spell

import (
	"fmt"
	"slices"

	"github.com/castellan-server/castellan/core/content"
)

// doesAnything reports whether there is code for any effect of a spell. A dummy counts, since quests and the
// database's scripts listen for its landing.
func (e *Engine) doesAnything(s *content.Spell) bool {
	return slices.ContainsFunc(s.Effects[:], func(effect content.Effect) bool {
		_, known := e.effects[effect.Kind]
		return known || effect.Kind == content.EffectDummy || effect.Kind == content.EffectScript
	})
}

// Gaps says what a spell, and those that it sets off, need and the engine lacks. A dummy or a scripted effect is a
// gap until the spell has a script.
func (e *Engine) Gaps(catalog *content.Catalog, s *content.Spell) []string {
	return e.gaps(catalog, s, nil)
}

func (e *Engine) gaps(catalog *content.Catalog, s *content.Spell, within []*content.Spell) (gaps []string) {
	scripts := e.scriptsOf(s)
	lacks := func(format string, number any) {
		gap := fmt.Sprintf(format, number)
		if len(within) > 0 {
			gap += fmt.Sprintf(" of spell %d", s.ID)
		}
		if !slices.Contains(gaps, gap) {
			gaps = append(gaps, gap)
		}
	}
	for i := range s.Effects {
		effect := &s.Effects[i]
		if effect.Kind == 0 {
			continue
		}
		for _, aim := range [...]content.Aim{effect.Aim, effect.SecondAim} {
			if aim != 0 && e.aims[aim] == nil {
				lacks("target %d", aim)
			}
		}
		_, knownEffect := e.effects[effect.Kind]
		_, knownAura := e.auras[effect.Aura]
		switch {
		case needsScript(effect):
			if len(scripts) == 0 {
				lacks("a script for effect %d", i+1)
			}
			continue
		case !knownEffect:
			lacks("effect %d", effect.Kind)
		case effect.Aura != 0 && !knownAura:
			lacks("aura %d", effect.Aura)
		}
		replaced := effect.Aura == content.AuraProcSpell && slices.ContainsFunc(scripts, func(s *Script) bool { return s.Proc != nil })
		if next := catalog.Spells[effect.Trigger]; next != nil && next != s && !replaced && !slices.Contains(within, next) {
			gaps = append(gaps, e.gaps(catalog, next, append(within, s))...)
		}
	}
	return gaps
}

func needsScript(e *content.Effect) bool {
	sets := e.Kind == content.EffectTriggerSpell || e.Aura == content.AuraPeriodicTrigger || e.Aura == content.AuraProcSpell
	return e.Kind == content.EffectDummy || e.Kind == content.EffectScript || e.Aura == content.AuraDummy || e.Aura == content.AuraClassScript || sets && e.Trigger == 0
}
