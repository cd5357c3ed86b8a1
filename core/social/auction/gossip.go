package auction

import (
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/gossip"
)

// Listen has the auction window opened from an auctioneer's conversation too.
func Listen(bus *event.Bus) {
	event.On(bus, func(e gossip.AuctioneerChosen) {
		Greet(e.Tx, e.Player, &packet.GreetAuctioneer{Auctioneer: e.Auctioneer})
	})
}
