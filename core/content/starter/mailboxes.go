package starter

import "github.com/castellan-server/castellan/core/content"

func (w world) addMailboxes() {
	const bearing, yards, ready, fullyDrawn = 4, 3, 1, 100
	displays := [2]uint32{1907, 2128} // in Alliance and Horde camps
	for side, team := range []content.Team{content.Alliance, content.Horde} {
		entry := firstEntry + side
		w.add("gameobject_template", row{"entry": entry, "type": content.ObjectMailbox, "displayId": displays[side], "name": "Mailbox", "size": 1})
		for _, c := range camps {
			if c.team == team {
				spawn := row{"guid": len(w["gameobject"]) + 1, "id": entry, "state": ready, "animprogress": fullyDrawn}
				w.add("gameobject", spawn.at(c.beside(bearing, yards)))
			}
		}
	}
}
