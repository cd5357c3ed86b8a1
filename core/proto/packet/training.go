package packet

import "github.com/castellan-server/castellan/core/proto/wire"

var trainingFamily = family{
	client: []kind{
		one[BrowseLessons](),
		one[BuyLesson](),
	},
	server: []kind{
		one[Lessons](),
		one[LessonBought](),
		one[LessonRefused](),
	},
}

// BrowseLessons is sent by the client to open a trainer's window.
type BrowseLessons struct {
	Trainer GUID
}

// Opcode implements Packet.
func (*BrowseLessons) Opcode() Opcode { return CMsgTrainerList }

// Marshal implements Packet.
func (p *BrowseLessons) Marshal(io *wire.IO) {
	wire.U64(io, &p.Trainer)
}

// LessonState is the colour in which the client lists a lesson.
type LessonState uint8

// The states of a lesson.
const (
	LessonAvailable LessonState = iota
	LessonUnavailable
	LessonKnown
)

// Lesson is something that a trainer teaches.
type Lesson struct {
	Spell uint32 // the one that teaches
	State LessonState
	Price uint32
	// The client enables its button only if these two are equal.
	ProfessionAllowed, StartsProfession bool
	Level                               uint8
	Skill, SkillValue                   uint32
	Requires                            [3]uint32 // spells
}

func (l *Lesson) marshal(io *wire.IO) {
	wire.U32(io, &l.Spell)
	wire.U8(io, &l.State)
	wire.U32(io, &l.Price)
	io.Bool32(&l.ProfessionAllowed)
	io.Bool32(&l.StartsProfession)
	wire.U8(io, &l.Level)
	wire.U32(io, &l.Skill, &l.SkillValue)
	wire.Words(io, l.Requires[:])
}

// TradeWindow is the Window of a trainer of professions. Any other has zero.
const TradeWindow = 2

// Lessons is sent by the server to open a trainer's window.
type Lessons struct {
	Trainer  GUID
	Window   uint32
	Lessons  []Lesson
	Greeting string
}

// Opcode implements Packet.
func (*Lessons) Opcode() Opcode { return SMsgTrainerList }

// Marshal implements Packet.
func (p *Lessons) Marshal(io *wire.IO) {
	wire.U64(io, &p.Trainer)
	wire.U32(io, &p.Window)
	wire.List32(io, &p.Lessons, (*Lesson).marshal)
	io.String(&p.Greeting)
}

// BuyLesson is sent by the client to train.
type BuyLesson struct {
	Trainer GUID
	Spell   uint32
}

// Opcode implements Packet.
func (*BuyLesson) Opcode() Opcode { return CMsgTrainerBuySpell }

// Marshal implements Packet.
func (p *BuyLesson) Marshal(io *wire.IO) {
	wire.U64(io, &p.Trainer)
	wire.U32(io, &p.Spell)
}

// LessonBought is sent by the server after a lesson.
type LessonBought struct {
	Trainer GUID
	Spell   uint32
}

// Opcode implements Packet.
func (*LessonBought) Opcode() Opcode { return SMsgTrainerBuySucceeded }

// Marshal implements Packet.
func (p *LessonBought) Marshal(io *wire.IO) {
	wire.U64(io, &p.Trainer)
	wire.U32(io, &p.Spell)
}

// LessonRefusal says why a trainer would not teach.
type LessonRefusal uint32

// The reasons not to teach.
const (
	LessonNotOffered LessonRefusal = iota
	LessonNotEnoughMoney
	LessonNotQualified
)

// LessonRefused is sent by the server when a lesson is refused.
type LessonRefused struct {
	Trainer GUID
	Spell   uint32
	Reason  LessonRefusal
}

// Opcode implements Packet.
func (*LessonRefused) Opcode() Opcode { return SMsgTrainerBuyFailed }

// Marshal implements Packet.
func (p *LessonRefused) Marshal(io *wire.IO) {
	wire.U64(io, &p.Trainer)
	wire.U32(io, &p.Spell)
	wire.U32(io, &p.Reason)
}
