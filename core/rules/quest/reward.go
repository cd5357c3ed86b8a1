package quest

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/combat"
	"github.com/castellan-server/castellan/core/rules/condition"
	"github.com/castellan-server/castellan/core/rules/item"
	"github.com/castellan-server/castellan/core/rules/loot"
	"github.com/castellan-server/castellan/core/rules/progress"
	"github.com/castellan-server/castellan/core/rules/reputation"
	"github.com/castellan-server/castellan/core/rules/spell"
	"github.com/castellan-server/castellan/core/world"
)

// finished reports whether a player may turn a quest in, if it has the goods with it.
func finished(tx *world.Tx, p *world.Player, q *content.Quest) bool {
	if p.Quests.Holds(q.ID) {
		return p.Quests.Status(q.ID) == world.QuestComplete && condition.QuestInSeason(tx, q)
	}
	return q.Instant() && available(tx, p, q)
}

// TurnIn gives a player all of a quest's reward, or none, and offers the next of its chain.
func TurnIn(tx *world.Tx, p *world.Player, req *packet.ChooseReward) {
	q, ender := ending(tx, p, req.QuestAt)
	if q == nil || req.Choice >= uint32(len(q.Reward.Choices)) || q.Reward.Choices[0] != 0 && q.Reward.Choices[req.Choice] == 0 {
		return
	}
	if !finished(tx, p, q) {
		showProgress(tx, p, q, req.Giver, true)
		return
	}
	step := Step{tx, p, q, ender}
	news, err := reward(step, req.Choice)
	if err != nil {
		refuse(p, q, err)
		showOffer(tx, p, q, req.Giver)
		return
	}
	p.Send(news)
	event.Emit(tx.Bus(), Rewarded{step})
	if next := among(dealings(tx, ender).Gives, q.Sequel); next != nil && available(tx, p, next) {
		ShowDetails(tx, p, next, req.Giver)
	}
}

// reward changes the player in one job, so that one save holds all of it. After an error nothing has changed.
// Its caller emits Rewarded.
func reward(s Step, choice uint32) (*packet.QuestRewarded, error) {
	const xpToGoldPatch = 8 // 1.10
	tx, p, q, r := s.Tx, s.Player, s.Quest, &s.Quest.Reward
	news := &packet.QuestRewarded{Quest: q.ID, Money: rated(tx.Settings(), r.Money), Items: amounts(r.Items[:], r.ItemCounts[:])}
	if p.Level() < tx.Settings().MaxPlayerLevel {
		news.XP = uint32(float32(experience(p.Level(), q)) * tx.Settings().RateQuestXP)
	} else if tx.Settings().WowPatch >= xpToGoldPatch {
		news.Money = int32(min(int64(news.Money)+int64(rated(tx.Settings(), int32(r.MoneyAtTop))), math.MaxInt32))
	}
	d, err := exchange(s, choice, news)
	if err != nil {
		return nil, err
	}

	record := p.Quests.Record(q.ID)
	record.Status, record.Rewarded, record.Choice, record.Deadline = world.QuestComplete, true, r.Choices[choice], 0
	if q.Repeatable() {
		record.Status = world.QuestNotTaken
	}
	strike(tx, p, record)
	d.Apply(tx)
	d.Announce(item.Awarded)
	for i, faction := range r.Factions {
		if points := favour(tx, p, q, faction, r.Points[i]); points != 0 {
			reputation.Gain(tx, p, faction, points)
		}
	}
	progress.GiveXP(tx, p, news.XP, 0)
	if r.Letter != 0 {
		from := s.Giver.Actor()
		if r.Letter < 0 && q.Givers != nil {
			from = q.Givers[0]
		}
		Write(tx, p, world.Letter{From: from, Template: uint32(max(r.Letter, -r.Letter)), Money: r.LetterMoney, Delay: time.Duration(r.LetterSeconds) * time.Second})
	}
	return news, nil
}

// exchange drafts the goods of a turn-in. What is handed over makes room for what is given.
func exchange(s Step, choice uint32, news *packet.QuestRewarded) (*item.Draft, error) {
	tx, q := s.Tx, s.Quest
	trade := func(d *item.Draft) error {
		err := cmp.Or(d.Pay(uint64(q.Price())), d.Earn(uint64(int64(news.Money)+int64(q.Price()))))
		for _, find := range q.Finds {
			err = cmp.Or(err, d.Consume(find.Item, find.Count, false))
		}
		for _, gift := range append(amounts(q.Reward.Choices[choice:choice+1], q.Reward.ChoiceCounts[choice:]), news.Items...) {
			err = cmp.Or(err, d.Create(tx.Content().ItemTemplates[gift.Entry], gift.Count))
		}
		return err
	}
	// What the reward's spell will make needs room too.
	if sp := spellOf(tx, q); sp != nil {
		trial := item.Edit(tx, s.Player)
		err := trade(trial)
		for _, e := range sp.Effects {
			if made := tx.Content().ItemTemplates[uint32(e.Item)]; e.Kind == content.EffectCreateItem && made != nil && err == nil {
				count := min(uint32(max(e.BasePoints+max(e.BaseDice, e.DieSides), 1)), made.MaxStack)
				if full := trial.Create(made, count); item.ResultOf(full) == packet.InventoryFull {
					return nil, full
				}
			}
		}
	}
	d := item.Edit(tx, s.Player)
	return d, trade(d)
}

// fifthsLeft returns how much of its worth a quest keeps for a player: a fifth goes for each level past five above it.
func fifthsLeft(level uint8, questLevel int) int { return min(max(10-(int(level)-questLevel), 0), 5) }

// experience never falls below a tenth.
func experience(level uint8, q *content.Quest) uint32 {
	tenths := uint64(max(2*fifthsLeft(level, int(q.Level)), 1))
	return uint32((uint64(q.Reward.XP)*tenths + 9) / 10)
}

// favour returns the reputation that a quest earns with a faction. It never falls below a fifth.
func favour(tx *world.Tx, p *world.Player, q *content.Quest, faction uint32, points int32) int32 {
	level := levelFor(p, q)
	rate := tx.Settings().RateReputation * float32(max(fifthsLeft(p.Level(), level), 1)) / 5
	rate *= 1 + float32(cmp.Compare(points, 0))*p.Auras.Sum(content.AuraReputationPercent)/100
	if level <= int(combat.GreyLevel(p.Level())) {
		rate *= tx.Settings().RateGreyQuestReputation
	}
	if own, found := tx.Content().QuestReputationRates[faction]; found {
		rate *= own
	}
	return int32(math.Round(float64(max(rate, 0) * float32(points))))
}

// Write sends a player a letter, with the item that mail_loot_template has for it. It is posted by the player's next save.
func Write(tx *world.Tx, p *world.Player, l world.Letter) {
	if items := loot.Roll(tx, p, &p.Object, tx.Content().MailLoot[l.Template], loot.Purse{}).Items; len(items) > 0 {
		l.Item = &items[0]
	}
	p.Letters = append(p.Letters, l)
}

func spellOf(tx *world.Tx, q *content.Quest) *content.Spell {
	return tx.Content().Spells[cmp.Or(q.Reward.CastSpell, q.Reward.ShownSpell)]
}

// castReward has the ender cast a spell that teaches, gives or is aimed at another, and the player any other.
func castReward(spells *spell.Engine, s Step) {
	sp, caster := spellOf(s.Tx, s.Quest), &s.Player.Unit
	if sp == nil {
		return
	}
	if s.Giver.AsUnit() != nil && slices.ContainsFunc(sp.Effects[:], func(e content.Effect) bool {
		return e.Kind == content.EffectLearnSpell || e.Kind == content.EffectCreateItem || e.Aim == content.AimFriend || e.Aim == content.AimUnit
	}) {
		caster = s.Giver.AsUnit()
	}
	spells.Trigger(s.Tx, caster, &s.Player.Unit, sp.ID)
}
