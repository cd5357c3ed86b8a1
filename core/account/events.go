package account

import (
	"net/netip"
	"time"
)

// Change says which part of an account's standing changed.
type Change uint8

// The changes.
const (
	LevelChanged Change = iota + 1
	PasswordChanged
	BanChanged
	MuteChanged
	WasDeleted
)

// Changed is emitted after each commit that changes an account's standing, so that its sessions can
// read the new one at once. What web sites and other processes write raises no event: only a
// periodic call of Standings finds that.
type Changed struct {
	Ref
	What Change
	Own  bool // the account changed its own password, so its game session may stay
}

// AddressBanned is emitted after an address is banned, so that sessions from it can be ended.
type AddressBanned struct {
	Address netip.Addr
}

// Created is the notice of a new account.
type Created struct{ Ref }

// Deleted is the notice of a removed account.
type Deleted struct{ Ref }

// Banned is the notice of a ban.
type Banned struct {
	Ref
	Until  time.Time `json:"until,omitzero"` // zero: for ever
	Reason string    `json:"reason"`
	By     string    `json:"by"`
}

// Unbanned is the notice of a lifted ban.
type Unbanned struct {
	Ref
	Reason string `json:"reason"`
	By     string `json:"by"`
}

// NoticeType implements event.Notice.
func (Created) NoticeType() string { return "account.created" }

// NoticeType implements event.Notice.
func (Deleted) NoticeType() string { return "account.deleted" }

// NoticeType implements event.Notice.
func (Banned) NoticeType() string { return "account.banned" }

// NoticeType implements event.Notice.
func (Unbanned) NoticeType() string { return "account.unbanned" }
