package content

import "strings"

// Flags of a Channel.
const (
	ChannelForTrade  = 0x8
	ChannelInCities  = 0x20
	ChannelForGroups = 0x40000
)

// Channels with rules of their own.
const (
	ChannelWorldDefense     = 23
	ChannelGuildRecruitment = 25
)

// Channel is a built-in chat channel under its name in one language. A %s in the name stands for a zone.
type Channel struct {
	ID, Flags uint32
	Name      string
}

// BuiltInChannel returns the built-in channel that a name, in any letter case, belongs to.
func (m *Manners) BuiltInChannel(name string) (Channel, bool) {
	name = strings.ToLower(name)
	for _, c := range m.channels {
		before, after, zoned := strings.Cut(strings.ToLower(c.Name), "%s")
		if name == before || zoned && strings.HasPrefix(name, before) && strings.HasSuffix(name, after) {
			return c, true
		}
	}
	return Channel{}, false
}

func (l *loader) loadChannels() {
	const fields, firstName, languages = 21, 3, 8
	for _, r := range l.records("ChatChannels", fields) {
		for language := range languages {
			if name := r.Text(firstName + language); name != "" {
				l.channels = append(l.channels, Channel{r.Uint(0), r.Uint(1), name})
			}
		}
	}
	if len(l.channels) == 0 {
		l.channels = []Channel{
			{1, 0, "General - %s"}, {2, ChannelForTrade | ChannelInCities, "Trade - %s"}, {22, 0, "LocalDefense - %s"},
			{ChannelWorldDefense, 0, "WorldDefense"}, {24, 0, "LookingForGroup"}, {ChannelGuildRecruitment, ChannelInCities, "GuildRecruitment - %s"},
		}
	}
}
