package packet

import "github.com/castellan-server/castellan/core/proto/wire"

var surveyFamily = family{
	client: []kind{
		one[Survey](),
	},
}

// SurveyQuestions is the most that a survey has.
const SurveyQuestions = 10

// Survey is sent by the client with its player's verdict on the help of a GM.
type Survey struct {
	Kind uint32 // in GMSurveySurveys.dbc
	// Answers ends before the first whose Question is zero.
	Answers [SurveyQuestions]SurveyAnswer
	Comment string
}

// SurveyAnswer is a part of a Survey.
type SurveyAnswer struct {
	Question uint32 // in GMSurveyQuestions.dbc
	Rating   uint8
	Comment  string
}

// Opcode implements Packet.
func (*Survey) Opcode() Opcode { return CMsgGmsurveySubmit }

// Marshal implements Packet.
func (p *Survey) Marshal(io *wire.IO) {
	wire.U32(io, &p.Kind)
	for i := range p.Answers {
		a := &p.Answers[i]
		if wire.U32(io, &a.Question); a.Question == 0 {
			break
		}
		wire.U8(io, &a.Rating)
		io.String(&a.Comment)
	}
	io.String(&p.Comment)
}
