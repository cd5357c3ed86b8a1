package auth

import (
	"context"
	"fmt"
)

// Advertise sets the name under which a realm is listed, and the address that players are sent to.
// One that is empty stays as it is.
func (r *Realms) Advertise(ctx context.Context, id uint32, name, address string) error {
	if name == "" && address == "" {
		return nil
	}
	_, err := r.db.Exec(ctx, "UPDATE realmlist SET name = COALESCE(NULLIF(?, ''), name), address = COALESCE(NULLIF(?, ''), address) WHERE id = ?", name, address, id)
	if err != nil {
		return fmt.Errorf("writing Realm.Name, which no other realm may have, and Realm.Address to realmlist: %w", err)
	}
	return nil
}
