package session

import (
	"errors"
	"net/netip"
	"sync"
	"time"

	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/clock"
	"github.com/castellan-server/castellan/core/proto/packet"
)

const (
	// inHand is how many seconds' worth of a rate may come at once: after lag, at login, or at an auction house.
	inHand = 30 * time.Second
	// heavyCost is how many requests a heavy packet counts as, beside what its route counts.
	heavyCost = 24
)

var errFlood = errors.New("the client sent packets faster than Flood.PacketRate allows")

// isHeavy reports whether a packet has the server search, list, inflate or load much.
func isHeavy(op packet.Opcode) bool {
	switch op {
	case packet.CMsgWho, packet.CMsgAuctionListItems, packet.CMsgAuctionListOwnerItems, packet.CMsgAuctionListBidderItems,
		packet.CMsgGetMailList, packet.CMsgSendMail, packet.CMsgGuildRoster, packet.CMsgChannelList,
		packet.CMsgCharEnum, packet.CMsgCharCreate, packet.CMsgCharDelete, packet.CMsgCharRename, packet.CMsgPlayerLogin,
		packet.CMsgGMTicketCreate, packet.CMsgGMTicketUpdatetext, packet.CMsgBug, packet.CMsgUpdateAccountData, packet.CMsgAuthSession:
		return true
	default:
		return false
	}
}

// budget is what an account has lately sent. It outlasts a connection, so a new one gains nothing.
type budget struct{ packets, requests meter }

// meter holds the time by which all that has been spent will have been earned.
type meter struct {
	mu     sync.Mutex
	earned time.Time
}

// spend returns by how much the spending is early, if that is above zero. Spending that is early is not counted.
func (m *meter) spend(now time.Time, cost, perSecond int) (early time.Duration) {
	if perSecond == 0 {
		return 0
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	owed := min(max(m.earned.Sub(now), 0), inHand) + time.Duration(cost)*time.Second/time.Duration(perSecond)
	if owed <= inHand {
		m.earned = now.Add(owed)
	}
	return owed - inHand
}

func (s *Server) budgetOf(id account.ID, from netip.Addr) *budget {
	if from.IsLoopback() {
		return nil
	}
	b, _ := s.budgets.LoadOrStore(id, new(budget))
	return b.(*budget)
}

// pay counts a packet before it is decoded. An error ends the connection.
func (s *session) pay(op packet.Opcode) error {
	config := &s.server.config
	switch {
	case s.budget == nil:
	case s.budget.packets.spend(config.Clock.Now(), 1, config.Settings.Current().PacketRate) > 0:
		return errFlood
	case isHeavy(op):
		return s.pace(heavyCost)
	}
	return nil
}

// pace waits until the account can afford some requests. None is dropped, since a client asks only once:
// it would show a name as unknown, or keep its search button grey.
func (s *session) pace(cost int) error {
	config := &s.server.config
	for s.budget != nil {
		early := s.budget.requests.spend(config.Clock.Now(), cost, config.Settings.Current().RequestRate)
		if early <= 0 {
			break
		}
		if err := clock.Sleep(s.ctx, config.Clock, early); err != nil {
			return err
		}
	}
	return nil
}
