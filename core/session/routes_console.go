package session

import (
	"fmt"

	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/social/chat"
)

// consoleRoutes takes the client's own GM requests for the commands that do the same, so that they are authorised and audited alike.
func consoleRoutes(r routes, _ Config) {
	asCommand(r, func(req *packet.WorldTeleport) string {
		return fmt.Sprintf(".go xyzo %g %g %g %g %d", req.X, req.Y, req.Z, req.Facing, req.Map)
	})
	asCommand(r, func(req *packet.SetRawPosition) string {
		return fmt.Sprintf(".go xyzo %g %g %g %g", req.To.X, req.To.Y, req.To.Z, req.To.Facing)
	})
	asCommand(r, func(req *packet.TeleportToPlayer) string { return fmt.Sprintf(".goname %.48q", req.Name) })
	asCommand(r, func(req *packet.Whois) string { return fmt.Sprintf(".pinfo %.48q", req.Name) })
}

func asCommand[P packet.Packet](r routes, line func(P) string) {
	anyTime(r, func(s *session, req P) error {
		if h := s.player(); h != nil {
			s.server.config.Chat.Order(s.ctx, chat.Speaker{Handle: h, Standing: s.account(), Address: s.address}, line(req))
		}
		return nil
	})
}
