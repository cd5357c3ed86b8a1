package logon

import "fmt"

// Result is the logon server's verdict. The client has a message for each.
type Result uint8

// The verdicts.
const (
	Success Result = 0x00
	Banned  Result = 0x03
	// UnknownAccount is the answer to a wrong password too; the client's message covers both.
	UnknownAccount    Result = 0x04
	IncorrectPassword Result = 0x05
	AlreadyOnline     Result = 0x06
	NoTime            Result = 0x07
	Busy              Result = 0x08 // "try again later"
	WrongVersion      Result = 0x09
	Suspended         Result = 0x0C
	NoAccess          Result = 0x0D
)

var resultTexts = map[Result]string{
	Success:           "success",
	Banned:            "the account is banned",
	UnknownAccount:    "wrong account name or password",
	IncorrectPassword: "wrong password",
	AlreadyOnline:     "the account is already online",
	NoTime:            "the account has no play time left",
	Busy:              "try again later",
	WrongVersion:      "wrong client version",
	Suspended:         "the account is suspended",
	NoAccess:          "the account has no access",
}

func (r Result) String() string {
	if text, ok := resultTexts[r]; ok {
		return text
	}
	return fmt.Sprintf("result %#x", uint8(r))
}
