package dump

import (
	"bytes"
	"cmp"
	"errors"
	"regexp"
	"strings"
)

var (
	savesSetting  = regexp.MustCompile(`^(@OLD_\w+) ?=`)
	enablesChecks = regexp.MustCompile(`^FOREIGN_KEY_CHECKS ?= ?1`)
)

// ending notices a file that was cut exactly between two statements. Dump tools close at the end of
// a file what they opened at its start, so something left open means that the end is missing.
type ending struct {
	// saved is the first variable in which mysqldump, mariadb-dump, HeidiSQL or phpMyAdmin saved a
	// setting. Later ones don't count: some are saved and restored round each table.
	saved         string
	checksOff     bool // Navicat 12 and later
	locked        bool
	inTransaction bool
}

func (e *ending) readComment(text []byte) {
	if bytes.Contains(text, []byte("Navicat")) && bytes.Contains(text, []byte("Source Schema")) {
		e.checksOff = true
	}
}

// readSet takes the text after SET.
func (e *ending) readSet(assignments string) {
	assignments = strings.ToUpper(assignments)
	switch match := savesSetting.FindStringSubmatch(assignments); {
	case match != nil:
		e.saved = cmp.Or(e.saved, match[1])
	case e.saved != "" && strings.Contains(assignments, e.saved):
		e.saved = ""
	case enablesChecks.MatchString(assignments):
		e.checksOff = false
	}
}

func (e *ending) check() error {
	const cut = "the file is cut short: it ends "
	switch {
	case e.saved != "", e.checksOff:
		return errors.New(cut + "without the SET statements with which its dump tool closes a dump")
	case e.locked:
		return errors.New(cut + "after LOCK TABLES with no UNLOCK TABLES")
	case e.inTransaction:
		return errors.New(cut + "in a transaction with no COMMIT")
	}
	return nil
}
