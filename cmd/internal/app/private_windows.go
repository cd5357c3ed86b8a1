package app

import "golang.org/x/sys/windows"

// IsPrivate reports whether a folder has rights of its own, in the place of those of the folder above it.
func IsPrivate(dir string) bool {
	rights, err := windows.GetNamedSecurityInfo(dir, windows.SE_FILE_OBJECT, windows.DACL_SECURITY_INFORMATION)
	if err != nil {
		return false
	}
	control, _, err := rights.Control()
	return err == nil && control&windows.SE_DACL_PROTECTED != 0
}

// MakePrivate leaves a folder, and what is in it, to this user, the system and the administrators.
func MakePrivate(dir string) error {
	if IsPrivate(dir) {
		return nil
	}
	user, err := windows.GetCurrentProcessToken().GetTokenUser()
	if err != nil {
		return err
	}
	rights, err := windows.SecurityDescriptorFromString("D:P(A;OICI;FA;;;SY)(A;OICI;FA;;;BA)(A;OICI;FA;;;" + user.User.Sid.String() + ")")
	if err != nil {
		return err
	}
	list, _, err := rights.DACL()
	if err != nil {
		return err
	}
	const what = windows.DACL_SECURITY_INFORMATION | windows.PROTECTED_DACL_SECURITY_INFORMATION
	return windows.SetNamedSecurityInfo(dir, windows.SE_FILE_OBJECT, what, nil, nil, list, nil)
}
