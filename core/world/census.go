package world

import "iter"

// Players yields every player in the map, in no order. It looks at every object, so it is for rare jobs.
func (tx *Tx) Players() iter.Seq[*Player] {
	return func(yield func(*Player) bool) {
		for _, o := range tx.objects {
			if p := o.AsPlayer(); p != nil && !yield(p) {
				return
			}
		}
	}
}
