package store_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/store/storetest"
)

func TestAfterCommitRunsOnlyForWritesThatLand(t *testing.T) {
	storetest.Engines(t, func(t *testing.T, engine store.Engine) {
		db := storetest.Open(t, engine, store.Logs)
		var ran []int
		for n, outcome := range []error{nil, errors.New("refused"), nil} {
			if err := db.Write(t.Context(), func(tx *store.Tx) error {
				tx.AfterCommit(func() { ran = append(ran, n) })
				return outcome
			}); !errors.Is(err, outcome) {
				t.Fatal(err)
			}
		}
		if !slices.Equal(ran, []int{0, 2}) {
			t.Errorf("it ran for the writes %v", ran)
		}
	})
}
