package account

import (
	"context"
	"errors"
	"net/netip"
	"strings"
)

// totpDigits is the length of a one-time code.
const totpDigits = 6

// Attempt is a login at an admin door.
type Attempt struct {
	Name     Name
	Password string
	// Code is the one-time code of an account with TOTP. If it is empty, the code may instead follow
	// the password, directly or after a blank.
	Code string
	From netip.Addr
	// Forwarded is whether a proxy passed the attempt on, so that it is not from loopback whatever From says.
	Forwarded bool
}

// LoginError is a refused login. Its text is the same whatever the cause, so that it can be sent to
// the caller; Cause is for the log and the audit.
type LoginError struct {
	Cause string
	// NeedsCode is whether the password was right and only the one-time code is missing.
	NeedsCode bool
}

func (*LoginError) Error() string { return "wrong account name, password or code" }

// Authenticate checks a password, and the one-time code if the account has TOTP. It returns a
// *ThrottledError or a *LoginError for a refusal. Bans and levels are the caller's to judge.
func (a *Accounts) Authenticate(ctx context.Context, try Attempt) (Standing, error) {
	return a.authenticate(ctx, try, true)
}

// Reauthenticate is Authenticate without the code, for an account that has already logged in.
func (a *Accounts) Reauthenticate(ctx context.Context, try Attempt) error {
	_, err := a.authenticate(ctx, try, false)
	return err
}

func (a *Accounts) authenticate(ctx context.Context, try Attempt, withCode bool) (Standing, error) {
	if try.Forwarded && try.From.IsLoopback() { // strangers must not use up the allowance of a local web site
		try.From = netip.IPv4Unspecified()
	}
	if err := a.throttle.Check(try.Name, try.From); err != nil {
		return Standing{}, err
	}
	standing, err := a.judge(ctx, try, withCode)
	refused, isRefusal := errors.AsType[*LoginError](err)
	if err != nil && !isRefusal {
		return Standing{}, err
	}
	if err := a.throttle.Settle(try.Name, try.From, refused == nil); err != nil {
		return Standing{}, err
	}
	return standing, err
}

func (a *Accounts) judge(ctx context.Context, try Attempt, withCode bool) (Standing, error) {
	logon, err := a.logons.read(ctx, try.Name, func() (Logon, error) { return a.Logon(ctx, try.Name) })
	if errors.Is(err, ErrNotFound) {
		a.decoy.Matches(string(try.Name), try.Password)
		return Standing{}, &LoginError{Cause: "no such account, or it has no password"}
	}
	if err != nil {
		return Standing{}, err
	}
	withCode = withCode && logon.Lock.HasTOTP()
	right := logon.Credentials.Matches(string(logon.Name), try.Password)
	if cut := len(try.Password) - totpDigits; withCode && !right && try.Code == "" && cut > 0 {
		try.Code = try.Password[cut:]
		right = logon.Credentials.Matches(string(logon.Name), strings.TrimSuffix(try.Password[:cut], " "))
	}
	switch {
	case !right:
		return Standing{}, &LoginError{Cause: "wrong password"}
	case !withCode:
		return logon.Standing, nil
	case try.Code == "":
		return Standing{}, &LoginError{Cause: "the account has TOTP, and no one-time code was given", NeedsCode: true}
	}
	switch err := a.CheckPIN(ctx, logon, equals(try.Code)); {
	case errors.Is(err, ErrWrongCode):
		return Standing{}, &LoginError{Cause: "wrong or reused one-time code"}
	case err != nil:
		return Standing{}, err
	}
	return logon.Standing, nil
}
