package client

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/castellan-server/castellan/core/proto/packet"
)

// Characters fetches the character list.
func (c *Client) Characters(ctx context.Context) ([]packet.Character, error) {
	list, err := Request[*packet.CharList](ctx, c, &packet.CharEnum{})
	if err != nil {
		return nil, err
	}
	return list.Characters, nil
}

// Create makes a character and, like the real client, fetches the list again. It returns the new
// entry. A refusal is a *RefusedError.
func (c *Client) Create(ctx context.Context, request packet.CharCreate) (packet.Character, error) {
	answer, err := Request[*packet.CharCreateResult](ctx, c, &request)
	if err != nil {
		return packet.Character{}, err
	}
	if answer.Result != packet.CharCreateSuccess {
		return packet.Character{}, &RefusedError{packet.CMsgCharCreate, answer.Result}
	}
	characters, err := c.Characters(ctx)
	if err != nil {
		return packet.Character{}, err
	}
	i := slices.IndexFunc(characters, func(listed packet.Character) bool { return strings.EqualFold(listed.Name, request.Name) })
	if i < 0 {
		return packet.Character{}, fmt.Errorf("%s was created but is not in the character list", request.Name)
	}
	return characters[i], nil
}

// Delete deletes a character. A refusal is a *RefusedError.
func (c *Client) Delete(ctx context.Context, guid packet.GUID) error {
	answer, err := Request[*packet.CharDeleteResult](ctx, c, &packet.CharDelete{GUID: guid})
	if err == nil && answer.Result != packet.CharDeleteSuccess {
		return &RefusedError{packet.CMsgCharDelete, answer.Result}
	}
	return err
}

// Enter logs a character in, and returns once the whole login sequence has arrived.
// A refusal is a *RefusedError.
func (c *Client) Enter(ctx context.Context, guid packet.GUID) error {
	var refusal *packet.CharLoginFailed
	w := c.watch(func(p packet.Packet) (refused bool) {
		refusal, refused = p.(*packet.CharLoginFailed)
		return refused
	})
	defer c.unwatch(w)
	if err := c.Send(&packet.PlayerLogin{GUID: guid}); err != nil {
		return err
	}
	var refused bool
	if err := c.Until(ctx, func() bool {
		c.mu.Lock()
		defer c.mu.Unlock()
		refused = refusal != nil
		return refused || c.world.self == guid && guid != 0
	}); err != nil {
		return fmt.Errorf("entering the world as %v: %w", guid, err)
	}
	if refused {
		return &RefusedError{packet.CMsgPlayerLogin, refusal.Result}
	}
	return c.Sync(ctx)
}

// LogoutError is the server's refusal to begin a logout.
type LogoutError struct{ Result packet.LogoutResult }

func (e *LogoutError) Error() string { return fmt.Sprintf("logout refused with reason %d", e.Result) }

// RequestLogout begins a logout and reports whether it is instant. A refusal is a *LogoutError.
func (c *Client) RequestLogout(ctx context.Context) (instant bool, err error) {
	answer, err := Request[*packet.LogoutResponse](ctx, c, &packet.LogoutRequest{})
	if err != nil {
		return false, err
	}
	if answer.Result != packet.LogoutAccepted {
		return false, &LogoutError{answer.Result}
	}
	return answer.Instant, nil
}

// Logout returns to the character list, which takes 20 seconds of the server's time unless it is instant.
func (c *Client) Logout(ctx context.Context) error {
	w := c.watch(func(p packet.Packet) bool { return p.Opcode() == packet.SMsgLogoutComplete })
	if _, err := c.RequestLogout(ctx); err != nil {
		c.unwatch(w)
		return err
	}
	return c.wait(ctx, w, "the logout")
}
