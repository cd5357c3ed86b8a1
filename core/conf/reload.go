package conf

import (
	"fmt"
	"reflect"
	"strconv"
	"sync"
	"sync/atomic"
)

// lineage ties a Settings value to those that reloads have made from it.
type lineage struct {
	from      Sources
	reloading sync.Mutex
	newest    atomic.Pointer[Settings]
}

// Current returns the settings that are in force: these, or what the latest Reload made of them.
// Code reads a setting that is tagged live through it, at each use.
func (s *Settings) Current() *Settings {
	if s.lineage != nil {
		if newest := s.lineage.newest.Load(); newest != nil {
			return newest
		}
	}
	return s
}

// Change is a live setting that a reload has given another value.
type Change struct {
	Key    string `json:"key"`
	Before string `json:"before"`
	After  string `json:"after"`
}

// Reloaded says what a reload has found.
type Reloaded struct {
	Applied []Change `json:"applied"`
	// Waiting lists the other keys that differ from what the server runs with. Their values may be secret.
	Waiting  []string `json:"need_restart"`
	Warnings []string `json:"warnings"`
}

// Reload reads the sources of these settings again, and makes the new values of the live settings
// Current. It then calls apply, for those who keep a copy of one; reloads take turns. After an error
// nothing has changed.
func (s *Settings) Reload(apply func(before, after *Settings)) (Reloaded, error) {
	s.lineage.reloading.Lock()
	defer s.lineage.reloading.Unlock()
	read, warnings, err := Load(s.lineage.from)
	if err != nil {
		return Reloaded{}, err
	}
	before := s.Current()
	after, wanted := *before, read.fields()
	found := Reloaded{Applied: []Change{}, Waiting: []string{}, Warnings: append([]string{}, warnings...)}
	for i, f := range after.fields() {
		switch {
		case reflect.DeepEqual(f.value.Interface(), wanted[i].value.Interface()):
		case f.live:
			found.Applied = append(found.Applied, Change{f.Key, f.text(), wanted[i].text()})
			f.value.Set(wanted[i].value)
		default:
			found.Waiting = append(found.Waiting, f.Key)
		}
	}
	s.lineage.newest.Store(&after)
	apply(before, &after)
	return found, nil
}

// text is the setting's value as a file would give it.
func (f field) text() string {
	switch {
	case f.Unit != "":
		return strconv.FormatFloat(float64(f.value.Int())/float64(unit(f.Unit)), 'f', -1, 64)
	case f.value.Kind() == reflect.Bool && f.value.Bool():
		return "1"
	case f.value.Kind() == reflect.Bool:
		return "0"
	}
	return fmt.Sprint(f.value.Interface())
}
