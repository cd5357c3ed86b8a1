package packet

import "fmt"

// Result is the outcome of a step before the world is entered. The client has a message for each.
type Result uint8

// Outcomes of any step.
const (
	ResultSuccess Result = 0x00
	ResultFailure Result = 0x01
)

// Outcomes of AuthSession.
const (
	AuthOK Result = 0x0C + iota
	AuthFailed
	AuthReject
	AuthBadServerProof
	AuthUnavailable
	AuthSystemError
	AuthBillingError
	AuthBillingExpired
	AuthVersionMismatch
	AuthUnknownAccount
	AuthIncorrectPassword
	AuthSessionExpired
	AuthServerShuttingDown
	AuthAlreadyLoggingIn
	AuthLoginServerNotFound
	AuthWaitQueue
	AuthBanned
	AuthAlreadyOnline
	AuthNoTime
	AuthDatabaseBusy
	AuthSuspended
	AuthParentalControl
)

// Outcomes of CharCreate.
const (
	CharCreateSuccess Result = 0x2E + iota
	CharCreateError
	CharCreateFailed
	CharCreateNameInUse
	CharCreateDisabled
	CharCreatePvPTeamsViolation
	CharCreateServerLimit
	CharCreateAccountLimit
	CharCreateServerQueue
	CharCreateOnlyExisting
)

// Outcomes of CharDelete.
const (
	CharDeleteSuccess Result = 0x39 + iota
	CharDeleteFailed
	CharDeleteLockedForTransfer
)

// Reasons for CharLoginFailed.
const (
	CharLoginNoWorld Result = 0x3E + iota
	CharLoginDuplicateCharacter
	CharLoginNoInstances
	CharLoginError
	CharLoginDisabled
	CharLoginNoCharacter
	CharLoginLockedForTransfer
)

// Faults of a name in CharCreate or CharRename.
const (
	CharNameNoName Result = 0x45 + iota
	CharNameTooShort
	CharNameTooLong
	CharNameInvalidCharacter
	CharNameMixedLanguages
	CharNameProfane
	CharNameReserved
	CharNameInvalidApostrophe
	CharNameMultipleApostrophes
	CharNameThreeConsecutive
	CharNameInvalidSpace
	CharNameConsecutiveSpaces
	CharNameFailure
)

// resultTexts describes the outcomes that servers send.
var resultTexts = map[Result]string{
	ResultSuccess:               "success",
	ResultFailure:               "failure",
	AuthOK:                      "admitted",
	AuthFailed:                  "authentication failed",
	AuthUnavailable:             "the realm is closed",
	AuthSystemError:             "system error",
	AuthVersionMismatch:         "wrong client version",
	AuthUnknownAccount:          "unknown account",
	AuthServerShuttingDown:      "the server is shutting down",
	AuthWaitQueue:               "queued",
	AuthBanned:                  "banned",
	AuthDatabaseBusy:            "the database is busy",
	AuthSuspended:               "suspended",
	CharCreateSuccess:           "character created",
	CharCreateError:             "error creating the character",
	CharCreateFailed:            "the character cannot be created",
	CharCreateNameInUse:         "the name is in use",
	CharCreateDisabled:          "character creation is disabled",
	CharCreatePvPTeamsViolation: "the account has a character of the other faction",
	CharCreateServerLimit:       "too many characters on the realm",
	CharCreateAccountLimit:      "too many characters on the account",
	CharDeleteSuccess:           "character deleted",
	CharDeleteFailed:            "the character cannot be deleted",
	CharLoginNoWorld:            "the world is down",
	CharLoginDuplicateCharacter: "the character is already in the world",
	CharLoginError:              "login failed",
	CharLoginNoCharacter:        "no such character",
	CharNameNoName:              "no name",
	CharNameTooShort:            "the name is too short",
	CharNameTooLong:             "the name is too long",
	CharNameInvalidCharacter:    "the name holds more than letters",
	CharNameMixedLanguages:      "the name mixes alphabets",
	CharNameProfane:             "the name is profane",
	CharNameReserved:            "the name is reserved",
	CharNameThreeConsecutive:    "the name has a letter three times running",
}

func (r Result) String() string {
	if text, ok := resultTexts[r]; ok {
		return text
	}
	return fmt.Sprintf("result %#x", uint8(r))
}
