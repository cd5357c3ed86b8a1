package friend

import (
	"context"
	"errors"

	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/character"
	"github.com/castellan-server/castellan/core/rules/save"
	"github.com/castellan-server/castellan/core/world"
)

// list is one of a player's two lists, with the client's words for it.
type list struct {
	flag uint8
	most int // that the client shows

	unknown, self, already, full, added, removed packet.FriendResult
}

var (
	friendList = list{world.ContactFriend, 50,
		packet.FriendNotFound, packet.FriendSelf, packet.FriendAlready, packet.FriendListFull, packet.FriendAddedOffline, packet.FriendRemoved}
	ignoreList = list{world.ContactIgnored, 25,
		packet.IgnoreNotFound, packet.IgnoreSelf, packet.IgnoreAlready, packet.IgnoreListFull, packet.IgnoreAdded, packet.IgnoreRemoved}
)

func (l list) of(p *world.Player) (ids []uint32) {
	for _, c := range p.Contacts() {
		if c.Flags&l.flag != 0 && len(ids) < l.most {
			ids = append(ids, c.ID)
		}
	}
	return ids
}

// put adds a character to the list, or takes it off. As in VMaNGOS, one row covers both lists.
func (l list) put(p *world.Player, id uint32, listed bool) {
	changed := world.Contact{ID: id}
	var contacts []world.Contact
	for _, c := range p.Contacts() {
		if c.ID == id {
			changed.Flags |= c.Flags &^ l.flag
		} else {
			contacts = append(contacts, c)
		}
	}
	if listed {
		changed.Flags |= l.flag
	}
	if changed.Flags != 0 {
		contacts = append(contacts, changed)
	}
	p.SetContacts(contacts)
}

func (l list) remove(p *world.Player, who packet.GUID) {
	l.put(p, who.Low(), false)
	p.Send(&packet.FriendStatus{Result: l.removed, Friend: packet.Friend{GUID: who}})
}

func (s *Service) add(ctx context.Context, h *world.Handle, l list, name string) error {
	other, err := s.Characters.Find(ctx, name)
	if errors.Is(err, character.ErrNotFound) {
		h.Tell(&packet.FriendStatus{Result: l.unknown})
		return nil
	} else if err != nil {
		return save.Excuse(h, err)
	}
	return h.Call(func(_ *world.Tx, p *world.Player) error {
		status := &packet.FriendStatus{Result: l.added, Friend: s.entry(p, other.ID)}
		switch {
		case other.ID == p.ID:
			status.Result = l.self
		case l == friendList && other.Race.Team() != p.Race.Team() && !s.Settings.Current().TwoSideFriends && p.Access == account.Player:
			status.Result = packet.FriendEnemy
		case p.Lists(other.ID, l.flag):
			status.Result = l.already
		case len(l.of(p)) >= l.most:
			status.Result = l.full
		default:
			if l.put(p, other.ID, true); l == friendList && status.Friend.Presence != packet.PresenceOffline {
				status.Result = packet.FriendAddedOnline
			}
		}
		p.Send(status)
		return nil
	})
}

// Befriend puts a character on the player's friend list.
func (s *Service) Befriend(ctx context.Context, h *world.Handle, req *packet.AddFriend) error {
	return s.add(ctx, h, friendList, req.Name)
}

// Ignore puts a character on the player's ignore list.
func (s *Service) Ignore(ctx context.Context, h *world.Handle, req *packet.AddIgnore) error {
	return s.add(ctx, h, ignoreList, req.Name)
}

// Unfriend takes a character off the player's friend list.
func Unfriend(_ *world.Tx, p *world.Player, req *packet.RemoveFriend) {
	friendList.remove(p, req.Player)
}

// Unignore takes a character off the player's ignore list.
func Unignore(_ *world.Tx, p *world.Player, req *packet.RemoveIgnore) {
	ignoreList.remove(p, req.Player)
}
