package content

import (
	"cmp"
	"maps"
	"slices"
)

// Packs holds which creatures act together. All its keys are guids.
type Packs struct {
	GroupOf map[uint32]*Group // of leaders and members
	// Masters lists the links that tie a creature to others, and Minions those that tie others to it.
	Masters, Minions map[uint32][]Link
}

// Flags of a group. One that any member has holds for all.
const (
	GroupFormation = 1 << iota
	GroupFightsTogether
	GroupEvadesTogether
	GroupRespawnsTogether
	GroupRespawnsOnLeaderEvade
	GroupRespawnsOnAnyEvade
)

// Group is the rows of creature_groups that have one leader.
type Group struct {
	Leader  uint32
	Flags   uint32
	Members []GroupMember // by guid, without the leader
	Quotas  []Quota
}

// GroupMember is a row of creature_groups.
type GroupMember struct {
	Leader uint32  `db:"leader_guid"`
	GUID   uint32  `db:"member_guid"`
	Yards  float32 `db:"dist"`
	Angle  float32 `db:"angle"` // from the way that the leader faces
	Flags  uint32  `db:"flags"`
}

// Quota is a row of creature_groups_entry_limit: how many of a group are to be of one template.
type Quota struct {
	Leader uint32 `db:"leader_guid"`
	Entry  uint32 `db:"creature_id"`
	Least  int    `db:"min_count"`
	Most   int    `db:"max_count"` // zero for no limit
}

// Everyone lists the leader, and then the members.
func (g *Group) Everyone() []uint32 {
	all := []uint32{g.Leader}
	for _, m := range g.Members {
		all = append(all, m.GUID)
	}
	return all
}

// Flags of a link. They say what the minion does when something happens to its master, unless they name the master.
const (
	LinkFights = 1 << iota
	LinkMasterFights
	LinkRespawnsOnEvade
	LinkMasterRespawnsOnEvade
	LinkDespawnsOnDeath
	LinkDiesOnDeath
	LinkRespawnsOnDeath
	LinkRespawnsOnRespawn
	LinkDespawnsOnRespawn
	LinkFollows
	LinkNeedsMasterAlive
	LinkNeedsMasterDead
	LinkDespawnsOnEvade
	LinkDespawnsOnDespawn
	// AllLinkFlags has each of them.
	AllLinkFlags = 1<<iota - 1
)

// Link is a row of creature_linking.
type Link struct {
	Minion uint32 `db:"guid"`
	Master uint32 `db:"master_guid"`
	Flags  uint32 `db:"flag"`
}

func (l *loader) loadPacks() {
	l.loadGroups()
	l.loadLinks()
}

// neighbours reports whether two creatures have spawns on one map.
func (l *loader) neighbours(a, b uint32) bool {
	return l.CreatureSpawns[a] != nil && l.CreatureSpawns[b] != nil && l.CreatureSpawns[a].Map == l.CreatureSpawns[b].Map
}

func (l *loader) loadGroups() {
	l.GroupOf = make(map[uint32]*Group)
	led := make(map[uint32]*Group)
	members := keyed(l, "creature_groups", func(m *GroupMember) uint32 { return m.GUID })
	for _, guid := range slices.Sorted(maps.Keys(members)) {
		m := members[guid]
		if guid == m.Leader || !l.has(l.neighbours(guid, m.Leader), "creature_groups", "leader and member on one map") {
			continue
		}
		g := cmp.Or(led[m.Leader], &Group{Leader: m.Leader})
		g.Members, g.Flags = append(g.Members, *m), g.Flags|m.Flags
		led[m.Leader], l.GroupOf[guid] = g, g
	}
	maps.Copy(l.GroupOf, led)
	each(l, "creature_groups_entry_limit", func(q *Quota) {
		if g := led[q.Leader]; l.has(g != nil, "creature_groups_entry_limit", "group") {
			g.Quotas = append(g.Quotas, *q)
		}
	})
}

func (l *loader) loadLinks() {
	type kindLink struct {
		Minion uint32  `db:"entry"`
		Map    uint32  `db:"map"`
		Master uint32  `db:"master_entry"`
		Flags  uint32  `db:"flag"`
		Yards  float32 `db:"search_range"` // zero for the whole map
	}
	var links []Link
	own := keyed(l, "creature_linking", func(link *Link) uint32 { return link.Minion })
	for _, link := range own {
		if l.has(link.Minion != link.Master && l.neighbours(link.Minion, link.Master), "creature_linking", "master on its map") &&
			l.has(link.Flags&^AllLinkFlags == 0, "creature_linking", "valid flags") {
			links = append(links, *link)
		}
	}

	var kinds []*kindLink
	spawnsOf := make(map[uint32][]*CreatureSpawn)
	each(l, "creature_linking_template", func(k *kindLink) { kinds, spawnsOf[k.Minion], spawnsOf[k.Master] = append(kinds, k), nil, nil })
	for _, s := range l.CreatureSpawns {
		if list, linked := spawnsOf[s.Entry]; linked {
			spawnsOf[s.Entry] = append(list, s)
		}
	}
	for _, k := range kinds {
		for _, minion := range spawnsOf[k.Minion] {
			for _, master := range spawnsOf[k.Master] {
				if own[minion.GUID] == nil && minion != master && minion.Map == k.Map && master.Map == k.Map &&
					(k.Yards == 0 || minion.Near(master.Position, k.Yards)) {
					links = append(links, Link{minion.GUID, master.GUID, k.Flags})
				}
			}
		}
	}

	slices.SortFunc(links, func(a, b Link) int { return cmp.Or(cmp.Compare(a.Minion, b.Minion), cmp.Compare(a.Master, b.Master)) })
	l.Masters, l.Minions = make(map[uint32][]Link), make(map[uint32][]Link)
	for _, link := range links {
		l.Masters[link.Minion] = append(l.Masters[link.Minion], link)
		l.Minions[link.Master] = append(l.Minions[link.Master], link)
	}
}

// WithGroupMember returns a catalog in which a creature that was in no group is in one.
func (c *Catalog) WithGroupMember(m GroupMember) *Catalog {
	g := *cmp.Or(c.GroupOf[m.Leader], &Group{Leader: m.Leader})
	g.Members = append(slices.Clone(g.Members), m)
	slices.SortFunc(g.Members, func(a, b GroupMember) int { return cmp.Compare(a.GUID, b.GUID) })
	return c.withGroup(&g)
}

// WithoutGroupMember returns a catalog in which a creature has left its group. A group ends with its leader.
func (c *Catalog) WithoutGroupMember(guid uint32) *Catalog {
	g := *c.GroupOf[guid]
	g.Members = slices.DeleteFunc(slices.Clone(g.Members), func(m GroupMember) bool { return m.GUID == guid || g.Leader == guid })
	return c.withGroup(&g)
}

func (c *Catalog) withGroup(g *Group) *Catalog {
	next := *c
	next.GroupOf, g.Flags = maps.Clone(c.GroupOf), 0
	maps.DeleteFunc(next.GroupOf, func(_ uint32, old *Group) bool { return old.Leader == g.Leader })
	for _, m := range g.Members {
		next.GroupOf[g.Leader], next.GroupOf[m.GUID], g.Flags = g, g, g.Flags|m.Flags
	}
	return &next
}

// WithLink returns a catalog in which a minion has only this link to a master.
func (c *Catalog) WithLink(link Link) *Catalog {
	next := *c
	next.Masters, next.Minions = maps.Clone(c.Masters), maps.Clone(c.Minions)
	for _, old := range c.Masters[link.Minion] {
		next.Minions[old.Master] = slices.DeleteFunc(slices.Clone(c.Minions[old.Master]), func(l Link) bool { return l == old })
	}
	next.Masters[link.Minion], next.Minions[link.Master] = []Link{link}, append(slices.Clip(next.Minions[link.Master]), link)
	return &next
}
