package battle

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/battleground"
	"github.com/castellan-server/castellan/core/rules/npc"
	"github.com/castellan-server/castellan/core/rules/trigger"
	"github.com/castellan-server/castellan/core/world"
)

// portalRange is how far, in yards, a player may go from where a portal has offered it a queue.
const portalRange = 50

// bracketFor returns the bracket of a level, if the battleground, which may be nil, is open to it.
func bracketFor(catalog *content.Catalog, field *battleground.Field, level uint8) (content.Bracket, error) {
	if field == nil {
		return content.Bracket{}, errors.New("there is no such battleground")
	}
	template := catalog.BattleTemplates[field.Kind]
	for _, side := range battleground.Sides() {
		if _, found := field.Start(catalog, side); !found || template == nil {
			return content.Bracket{}, fmt.Errorf("battleground_template and DataDir name no start in %s", field.Name(catalog))
		}
	}
	bracket, open := template.BracketOf(level)
	if !open {
		return bracket, fmt.Errorf("%s is for levels %d to %d", field.Name(catalog), template.MinLevel, template.MaxLevel)
	}
	return bracket, nil
}

// list opens a player's window on a battleground, or says why that is closed to it.
func (s *Service) list(tx *world.Tx, p *world.Player, master packet.GUID, field *battleground.Field) error {
	bracket, err := bracketFor(tx.Content(), field, p.Level())
	if err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	reply := &packet.BattleList{Master: master, Map: field.Map, Bracket: bracket.Index}
	if q := s.queues[queueKey{field, bracket}]; q != nil {
		for _, m := range q.matches {
			reply.Matches = append(reply.Matches, m.Number)
		}
	}
	slices.Sort(reply.Matches)
	p.Send(reply)
	return nil
}

func refuse(p *world.Player, why error) {
	if why != nil {
		p.Send(&packet.Notification{Text: "You can't join: " + why.Error() + "."})
	}
}

// served returns the battleground of a battlemaster that the player can talk to, or nil.
func (s *Service) served(tx *world.Tx, p *world.Player, master packet.GUID) *battleground.Field {
	if c := npc.Approach(tx, p, master, world.ServiceBattles); c != nil {
		return s.fieldOfKind(tx.Content().Battlemasters[c.Template.ID])
	}
	return nil
}

// Greet has a battlemaster show its battleground.
func (s *Service) Greet(tx *world.Tx, p *world.Player, req *packet.GreetBattlemaster) {
	if field := s.served(tx, p, req.Master); field != nil {
		refuse(p, s.list(tx, p, req.Master, field))
	}
}

// List shows the matches of a battleground.
func (s *Service) List(tx *world.Tx, p *world.Player, req *packet.AskBattles) {
	refuse(p, s.list(tx, p, p.GUID, s.Field(req.Map)))
}

// Offer shows a player a battleground as a portal would, where it stands.
func (s *Service) Offer(tx *world.Tx, p *world.Player, field *battleground.Field) error {
	return s.offer(tx, p, field, origin(tx, p))
}

func (s *Service) offer(tx *world.Tx, p *world.Player, field *battleground.Field, exit content.Location) error {
	if p.Battle.Match != 0 {
		return errors.New("a match is under way")
	}
	err := s.list(tx, p, p.GUID, field)
	if err == nil {
		p.Battle.Portal = &world.BattlePortal{Map: field.Map, At: p.Location(), Exit: exit}
	}
	return err
}

func (s *Service) stepIntoPortal(e trigger.Stepped) {
	portal, p := e.Tx.Content().BattlePortals[e.Trigger.ID], e.Player
	switch {
	case portal == nil:
	case content.TeamOfFaction(portal.Faction) != p.Race.Team():
		p.Send(&packet.AreaTriggerMessage{Text: fmt.Sprintf("This entrance is for the %s.", battleground.SideOf(p.Race).Other())})
	default:
		refuse(p, s.offer(e.Tx, p, s.fieldOfKind(portal.Kind), portal.Exit()))
	}
}

// origin returns where a player who queues where it stands is sent after the match.
func origin(tx *world.Tx, p *world.Player) content.Location {
	if tx.Content().Maps[p.Map].Kind == content.Continent && p.Path == nil && !p.Aboard() {
		return p.Location()
	}
	if yard, found := tx.Content().Graveyard(p.Location(), p.Area, p.Zone, p.Race.Team()); found && tx.Content().Maps[p.Map].Instanced() {
		return yard
	}
	return p.Home
}

// recruit is a player who is about to be queued.
type recruit struct {
	*world.Handle
	level              uint8
	deserter, fighting bool
}

func recruitOf(p *world.Player) recruit {
	return recruit{p.Handle, p.Level(), p.Auras.Find(battleground.Deserter) != nil, p.Battle.Match != 0}
}

// application is a request to join a queue, as far as the applicant's own map has checked it.
type application struct {
	queueKey
	back     content.Location
	wish     uint32
	recruits []recruit    // the applicant first
	group    *world.Party // nil if it goes alone
}

// JoinAny is Join for a player alone at a portal.
func (s *Service) JoinAny(ctx context.Context, h *world.Handle, req *packet.JoinAnyBattle) error {
	return s.Join(ctx, h, &packet.JoinBattle{Master: packet.PlayerGUID(h.ID), Map: req.Map})
}

// Join queues a player, or its whole party, at a battlemaster or a portal.
func (s *Service) Join(_ context.Context, h *world.Handle, req *packet.JoinBattle) error {
	var a *application
	if err := h.Call(func(tx *world.Tx, p *world.Player) error { a = s.apply(tx, p, req); return nil }); a == nil {
		return err
	}
	why := s.gather(a)
	if why == "" {
		why = s.enqueue(a)
	}
	if why != "" {
		h.Tell(&packet.Chat{Type: packet.ChatBattlegroundNeutral, Text: why})
	}
	return nil
}

// apply returns nil if the player may not ask.
func (s *Service) apply(tx *world.Tx, p *world.Player, req *packet.JoinBattle) *application {
	a := &application{wish: req.Match, back: origin(tx, p), recruits: []recruit{recruitOf(p)}}
	if portal := p.Battle.Portal; req.Master != p.GUID {
		a.field = s.served(tx, p, req.Master)
	} else if portal != nil && portal.At.Map == p.Map && portal.At.Near(p.Position(), portalRange) {
		a.field, a.back = s.Field(portal.Map), portal.Exit
	}
	if a.field == nil || a.field.Map != req.Map || p.Battle.Match != 0 {
		return nil
	}
	var err error
	a.bracket, err = bracketFor(tx.Content(), a.field, p.Level())
	switch {
	case err != nil || !req.AsGroup:
	case a.field.Vast:
		err = errors.New(a.field.Name(tx.Content()) + " takes no groups")
	case p.Party == nil || p.Party.Leader != p.ID:
		err = errors.New("only its leader can queue a group")
	default:
		a.group = p.Party
	}
	if refuse(p, err); err != nil {
		return nil
	}
	return a
}

// gather asks the maps about the rest of a group, and returns why it can't join, if that is so. Those of other brackets stay behind.
func (s *Service) gather(a *application) (why string) {
	if a.group == nil {
		return ""
	}
	catalog, leader := s.config.World.Content(), a.recruits[0]
	if t := catalog.BattleTemplates[a.field.Kind]; t == nil || len(a.group.Members) > t.MostPlayers {
		return "Your group is too large for " + a.field.Name(catalog) + "."
	}
	for _, member := range a.group.Members {
		var r recruit
		h := s.config.Roster.Playing(member.ID)
		switch {
		case member.ID == leader.ID:
		case h == nil || h.Call(func(_ *world.Tx, p *world.Player) error { r = recruitOf(p); return nil }) != nil:
			return member.Name + " is offline."
		case h.Race.Team() != leader.Race.Team():
			return member.Name + " is of the other side."
		case r.fighting && !s.settings().QueueFromBattles:
			return member.Name + " is in a battleground."
		case r.level < a.bracket.MinLevel || r.level > a.bracket.MaxLevel:
			h.Tell(&packet.GroupQueued{Result: packet.GroupNotQueued})
		default:
			a.recruits = append(a.recruits, r)
		}
	}
	return ""
}

// enqueue gives all of an application their places, or else returns why none gets one.
func (s *Service) enqueue(a *application) (why string) {
	const mostQueues = 3
	s.mu.Lock()
	defer s.mu.Unlock()
	settings, leader := s.settings(), a.recruits[0]
	for _, r := range a.recruits {
		switch {
		case r.deserter:
			leader.Tell(&packet.GroupQueued{Result: packet.GroupHasDeserter})
			return r.Name + " has deserted, and must wait."
		case s.placeOf(r.ID, a.field.Map) != nil:
			return r.Name + " is in that queue already."
		case len(s.places[r.ID]) >= cmp.Or(settings.BattleQueues, mostQueues):
			return r.Name + " is in too many queues."
		}
	}
	if s.queues[a.queueKey] == nil {
		s.queues[a.queueKey] = &queue{queueKey: a.queueKey}
	}
	q, together := s.queues[a.queueKey], len(a.recruits)
	if together > max(settings.GroupQueueLimit, 1) {
		together = 1
		leader.Inform(fmt.Sprintf("Groups of more than %d are queued one by one.", settings.GroupQueueLimit))
	}
	for recruits := range slices.Chunk(a.recruits, together) {
		s.addBand(q, a, recruits)
	}
	s.announce(q, leader.Handle)
	s.review(q)
	return ""
}

func (s *Service) addBand(q *queue, a *application, recruits []recruit) {
	b, side := &band{since: s.config.Clock.Now(), wish: a.wish}, battleground.SideOf(recruits[0].Race)
	q.waiting[side] = append(q.waiting[side], b)
	if wait := s.settings().PremadeWait; wait > 0 && a.group != nil && len(recruits) >= s.settings().PremadeSize {
		b.picky = b.since.Add(wait)
		s.config.Clock.AfterFunc(wait, func() {
			s.mu.Lock()
			defer s.mu.Unlock()
			s.review(q)
		})
	}
	for _, r := range recruits {
		p := &place{who: r.ID, side: side, handle: r.Handle, queue: q, back: a.back, band: b}
		for slices.ContainsFunc(s.places[r.ID], func(other *place) bool { return other.slot == p.slot }) {
			p.slot++
		}
		s.places[r.ID], b.places = append(s.places[r.ID], p), append(b.places, p)
		if p.tell(s.status(p)); a.group != nil {
			p.tell(&packet.GroupQueued{Result: int32(q.field.Map)})
		}
		if r.Gone() {
			s.miss(p)
		}
	}
}

func (s *Service) announce(q *queue, to *world.Handle) {
	c := s.describe(q)
	text := fmt.Sprintf("%s, levels %d to %d: %d of the Alliance and %d of the Horde are waiting.", c.Name, c.MinLevel, c.MaxLevel, c.Alliance, c.Horde)
	switch s.settings().AnnounceQueues {
	case 1:
		to.Inform(text)
	case 2:
		s.broadcast("%s", text)
	}
}
