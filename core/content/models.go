package content

import "cmp"

// Models holds the shapes that units take.
type Models struct {
	displays map[uint32]*Display
	scales   map[uint32]float32
	looks    map[look]bool

	ModelFiles   map[uint32]string // by model
	DisplayModel map[uint32]uint32 // by display
}

// Display is a row of creature_display_info_addon, with its size from the client's data.
type Display struct {
	SinceBuild
	ID          uint32  `db:"display_id"`
	Radius      float32 `db:"bounding_radius"` // at Scale
	Reach       float32 `db:"combat_reach"`    // at Scale
	Gender      Gender  `db:"gender"`
	OtherGender uint32  `db:"display_id_other_gender"`
	Scale       float32 `db:"-"`
}

// Display describes a model. One that the data lacks gets a middling size.
func (m *Models) Display(id uint32) Display {
	const middling = 1.5
	display := Display{ID: id}
	if known := m.displays[id]; known != nil {
		display = *known
	}
	if display.Radius == 0 {
		display.Radius, display.Reach = middling, middling
	}
	display.Scale = cmp.Or(m.scales[id], 1)
	return display
}

// Appearance is what a player chooses on the creation screen.
type Appearance struct {
	Skin       uint8 `db:"skin"`
	Face       uint8 `db:"face"`
	HairStyle  uint8 `db:"hair_style"`
	HairColor  uint8 `db:"hair_color"`
	FacialHair uint8 `db:"facial_hair"`
}

// look is one texture or shape that the client has.
type look struct {
	race             Race
	gender           Gender
	part             uint32
	variation, color uint8
}

// The parts of CharSections.dbc, and one for the rows of CharacterFacialHairStyles.dbc.
const (
	partSkin       = 0
	partFace       = 1
	partHair       = 3
	partBeardShape = 100
)

// CanLookLike reports whether the client can draw such a character. Without client data, any passes.
func (m *Models) CanLookLike(race Race, gender Gender, a Appearance) bool {
	has := func(part uint32, variation, color uint8) bool {
		return m.looks[look{race, gender, part, variation, color}]
	}
	return len(m.looks) == 0 || has(partSkin, 0, a.Skin) && has(partFace, a.Face, a.Skin) &&
		has(partHair, a.HairStyle, a.HairColor) && has(partBeardShape, a.FacialHair, 0)
}

func (l *loader) loadModels() {
	const displayFields, modelFields, sectionFields, beardFields, notForPlayers = 12, 16, 10, 9, 1
	l.displays = keyed(l, "creature_display_info_addon", func(d *Display) uint32 { return d.ID })

	l.ModelFiles, l.DisplayModel = make(map[uint32]string), make(map[uint32]uint32)
	modelScales := make(map[uint32]float32)
	for _, r := range l.records("CreatureModelData", modelFields) {
		modelScales[r.Uint(0)], l.ModelFiles[r.Uint(0)] = r.Float(4), r.Text(2)
	}
	l.scales = make(map[uint32]float32)
	for _, race := range races {
		for gender, display := range race.Display {
			l.scales[display] = race.Scale[gender]
		}
	}
	for _, r := range l.records("CreatureDisplayInfo", displayFields) {
		l.scales[r.Uint(0)], l.DisplayModel[r.Uint(0)] = r.Float(4)*cmp.Or(modelScales[r.Uint(1)], 1), r.Uint(1)
	}

	l.looks = make(map[look]bool)
	for _, r := range l.records("CharSections", sectionFields) {
		if r.Uint(9)&notForPlayers == 0 {
			l.looks[look{Race(r.Uint(1)), Gender(r.Uint(2)), r.Uint(3), uint8(r.Uint(4)), uint8(r.Uint(5))}] = true
		}
	}
	for _, r := range l.records("CharacterFacialHairStyles", beardFields) {
		l.looks[look{Race(r.Uint(0)), Gender(r.Uint(1)), partBeardShape, uint8(r.Uint(2)), 0}] = true
	}
}
