package ticket

import (
	"fmt"

	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/world"
)

// News is the notice of what has happened to a ticket.
type News struct {
	what      string
	ID        uint32 `json:"id"`
	Character uint32 `json:"guid"`
	Name      string `json:"name"`
	Category  string `json:"category"`
	Message   string `json:"message"`
	Response  string `json:"response,omitempty"`
	By        string `json:"by"` // the player's name, or a member of staff's
}

// NoticeType implements event.Notice.
func (n News) NoticeType() string { return "ticket." + n.what }

// announce tells the event stream, and the staff in the game who have asked for that.
func (s *Service) announce(before, t Ticket, by string) {
	var what string
	switch {
	case before.ID == 0:
		what = "created"
	case t.ClosedBy != before.ClosedBy && t.ClosedBy == int32(t.Character):
		what = "withdrawn"
	case t.ClosedBy != before.ClosedBy:
		what = "closed"
	case t.Completed != before.Completed:
		what = "answered"
	case t.Escalation&^before.Escalation&Escalated != 0:
		what = "escalated"
	case t.AssignedTo != before.AssignedTo:
		what = "assigned"
	case t.Comment != before.Comment:
		what = "commented"
	case t.Message != before.Message || t.Category != before.Category:
		what = "edited"
	default:
		return
	}
	event.Emit(s.config.Bus, News{what, t.ID, t.Character, t.Name, t.CategoryName(), t.Message, t.Response, by})
	line := fmt.Sprintf("Ticket %d of %s (%s) has been %s.", t.ID, t.Name, t.CategoryName(), what)
	for _, h := range s.config.Roster.Players() {
		h.Post(func(_ *world.Tx, p *world.Player) {
			if p.Options&world.OptionTickets != 0 && p.Access >= max(account.TicketMaster, t.Needs) {
				p.Inform(line)
			}
		})
	}
}
