package starter

// The places of residents in their list.
const warden, forager, sutler = 0, 2, 4

// addQuests gives each camp a chain of three: to hunt, to gather and to carry.
func (w world) addQuests() {
	const method, level = 2, 1
	chain := []struct {
		title, story, task, progress, thanks string
		ender, kills, linen, xp, copper      int
		choices                              [2]int
	}{
		{
			title: "Thin the Foragers", ender: warden, kills: 3, xp: 100, copper: 10,
			story: "Strays are at our stores again, $N, and I can't leave my post. Show me what a $C is good for.",
			task:  "Kill 3 Stray Foragers, and report to the Camp Warden.", progress: "I can still hear them rooting about.", thanks: "That will keep them off for a night.",
		},
		{
			title: "What They Dragged Off", ender: warden, linen: 2, xp: 120, copper: 15,
			story: "They took more than food. Our linen is in shreds, but even shreds make bandages.",
			task:  "Bring 2 Scraps of Linen to the Camp Warden.", progress: "Have you found any of it?", thanks: "Chewed, but it will do.",
		},
		{
			title: "A Word with the Sutler", ender: sutler, xp: 40, choices: [2]int{itemPouch, itemDagger},
			story: "You have earned more than thanks. Tell the sutler that I said so.",
			task:  "Speak with the Camp Sutler.", thanks: "On the warden's account, is it? Then take your pick.",
		},
	}
	for side := range 2 {
		entryOf := func(resident int) int { return firstEntry + 2*resident + side }
		for i, q := range chain {
			id := firstEntry + side*len(chain) + i
			r := row{
				"entry": id, "Method": method, "MinLevel": level, "QuestLevel": level, "PrevQuestId": 0, "NextQuestInChain": 0,
				"Title": q.title, "Details": q.story, "Objectives": q.task, "RequestItemsText": q.progress, "OfferRewardText": q.thanks,
				"ReqCreatureOrGOId1": entryOf(forager) * min(q.kills, 1), "ReqCreatureOrGOCount1": q.kills,
				"ReqItemId1": itemLinen * min(q.linen, 1), "ReqItemCount1": q.linen, "RewXP": q.xp, "RewOrReqMoney": q.copper,
				"RewChoiceItemId1": q.choices[0], "RewChoiceItemCount1": min(q.choices[0], 1),
				"RewChoiceItemId2": q.choices[1], "RewChoiceItemCount2": min(q.choices[1], 1),
			}
			if i > 0 {
				r["PrevQuestId"] = id - 1
			}
			if i < len(chain)-1 {
				r["NextQuestInChain"] = id + 1
			}
			w.add("quest_template", r)
			w.add("creature_questrelation", row{"id": entryOf(warden), "quest": id})
			w.add("creature_involvedrelation", row{"id": entryOf(q.ender), "quest": id})
		}
	}
}
