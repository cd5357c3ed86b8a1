package world

import (
	"time"

	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
)

// The bytes of a player's fields that show its honour.
const (
	ByteCityTitle = BytePlayerGender + 2
	ByteRank      = BytePlayerGender + 3
	ByteRankBar   = ByteField(field.PlayerFieldBytes2) * 4
)

// OptionCityProtector is the flag of Player.Options for the best of its race in last week's ranking.
const OptionCityProtector = 0x400

// RanksOfDishonor is how many ranks the fields and item_template count before the first that is earned.
const RanksOfDishonor = 4

// Rank returns the player's honour rank as players count it: from 1 to 14, or 0 for none.
func (p *Player) Rank() uint8 { return max(p.Byte(ByteRank), RanksOfDishonor) - RanksOfDishonor }

// HonorRecord is what the weekly rankings have made of a character, as columns of characters.
type HonorRecord struct {
	RankPoints       float32 `db:"honor_rank_points"`
	Standing         uint32  `db:"honor_standing"`
	LastWeekKills    uint32  `db:"honor_last_week_hk"`
	LastWeekHonor    float32 `db:"honor_last_week_cp"`
	EarlierKills     int32   `db:"honor_stored_hk"`
	EarlierDishonors int32   `db:"honor_stored_dk"`
}

// Contribution is a row of character_honor_cp.
type Contribution struct {
	VictimType field.Type `db:"victim_type"` // zero if there was none
	Victim     uint32     `db:"victim_id"`   // a character, or a creature's entry
	Points     float32    `db:"cp"`
	Day        uint32     `db:"date"` // since 1970
	Kind       uint8      `db:"type"`
}

// Honor is a player's honour. Package honor keeps it.
type Honor struct {
	HonorRecord
	// Recent is what it has earned since the day before WeekBegan.
	Recent    []Contribution
	WeekBegan uint32
	// Journal is what it has earned since it was loaded, for its saves. A zero entry strikes out all before it.
	Journal []Contribution
	// Wounds is the damage that each has done to it, up to WoundedAt. Worthless says that it gave no honour then.
	Wounds     map[packet.GUID]uint32
	WoundedAt  time.Time
	Worthless  bool
	Travelling bool // a teleport has taken it out of its fights
}
