package dump

import (
	"bytes"
	"errors"
	"regexp"
)

var (
	savesSetting    = regexp.MustCompile(`(?i)^@OLD_\w+ ?=`)
	restoresSetting = regexp.MustCompile(`(?i)=.*@OLD_`)
	enablesChecks   = regexp.MustCompile(`(?i)^FOREIGN_KEY_CHECKS ?= ?1`)
)

// ending notices a file that was cut exactly between two statements. Dump tools close at the end of
// a file what they opened at its start, so something left open means that the end is missing.
type ending struct {
	settingsSaved bool // mysqldump, mariadb-dump, HeidiSQL and phpMyAdmin: SET @OLD_...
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
	switch {
	case savesSetting.MatchString(assignments):
		e.settingsSaved = true
	case restoresSetting.MatchString(assignments):
		e.settingsSaved = false
	case enablesChecks.MatchString(assignments):
		e.checksOff = false
	}
}

func (e *ending) check() error {
	const cut = "the file is cut short: it ends "
	switch {
	case e.settingsSaved, e.checksOff:
		return errors.New(cut + "without the SET statements with which its dump tool closes a dump")
	case e.locked:
		return errors.New(cut + "after LOCK TABLES with no UNLOCK TABLES")
	case e.inTransaction:
		return errors.New(cut + "in a transaction with no COMMIT")
	}
	return nil
}
