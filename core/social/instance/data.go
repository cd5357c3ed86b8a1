package instance

import (
	"strconv"
	"strings"

	"github.com/castellan-server/castellan/core/rules/script"
	"github.com/castellan-server/castellan/core/world"
)

// An instance's data is stored as its figures by index, with blanks between them, as VMaNGOS's scripts store their encounters.
const mostFigures = 1024

// restored marks a map that has been given its stored data.
type restored struct{}

// restoreData gives a map that has just been loaded the data that its instance had.
func (s *Service) restoreData(tx *world.Tx) {
	world.Local(tx, func(tx *world.Tx) *restored {
		var figures []string
		s.mu.Lock()
		if in := s.instances[tx.Instance()]; in != nil {
			figures = strings.Fields(in.data)
		}
		s.mu.Unlock()
		for index, word := range figures {
			if value, err := strconv.ParseUint(word, 10, 32); err == nil {
				script.SetData(tx, uint32(index), uint32(value))
			}
		}
		return new(restored)
	})
}

func (s *Service) storeData(e script.DataSet) {
	in := s.instances[e.Tx.Instance()]
	if in == nil || e.Index >= mostFigures {
		return
	}
	figures, word := strings.Fields(in.data), strconv.FormatUint(uint64(e.Value), 10)
	for len(figures) <= int(e.Index) {
		figures = append(figures, "0")
	}
	if figures[e.Index] != word {
		figures[e.Index] = word
		in.data = strings.Join(figures, " ")
		s.storeInstance(in)
	}
}
