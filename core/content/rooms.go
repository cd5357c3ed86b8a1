package content

import "github.com/castellan-server/castellan/core/terrain/vmap"

// Rooms says which parts of buildings and caves are areas of their own.
type Rooms struct {
	// RoomAreas is empty without client data.
	RoomAreas map[vmap.RoomID]*Area
}

func (l *loader) loadRooms() {
	const fields, root, nameSet, group, area = 20, 1, 2, 3, 10
	l.RoomAreas = make(map[vmap.RoomID]*Area)
	for _, r := range l.records("WMOAreaTable", fields) {
		if a := l.Areas[r.Uint(area)]; a != nil {
			l.RoomAreas[vmap.RoomID{Root: r.Uint(root), NameSet: r.Uint(nameSet), Group: r.Uint(group)}] = a
		}
	}
}
