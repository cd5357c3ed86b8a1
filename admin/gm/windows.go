package gm

import (
	"context"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/pet"
	"github.com/castellan-server/castellan/core/social/auction"
	"github.com/castellan-server/castellan/core/world"
)

func (g *GM) windowCommands(r *command.Registry) {
	for _, w := range []struct {
		path, what string
		open       func(*world.Tx, *world.Player)
	}{
		{"bank", "bank", func(_ *world.Tx, p *world.Player) {
			p.Banker = p.GUID
			p.Send(&packet.ShowBank{Banker: p.GUID})
		}},
		{"auction", "side's auction house", func(tx *world.Tx, p *world.Player) {
			p.SelfService |= world.ServiceAuctions
			auction.Greet(tx, p, &packet.GreetAuctioneer{Auctioneer: p.GUID})
		}},
		{"stable", "stable", func(tx *world.Tx, p *world.Player) {
			p.SelfService |= world.ServiceStable
			pet.BrowseStable(tx, p, &packet.BrowseStable{Keeper: p.GUID})
		}},
	} {
		command.Add(r, selfSpec(w.path, account.TicketMaster, command.ChangesServer, "Opens your "+w.what+" wherever you are.", ""),
			func(ctx context.Context, call command.Call, _ command.None) (Done, error) {
				return g.doToPlayer(ctx, call, func(tx *world.Tx, p *world.Player) (outcome, error) {
					w.open(tx, p)
					return did("has its %s open", w.what), nil
				})
			})
	}
}
