package token

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
)

// OperatorFile is the name, in the data folder, of the file that lets `castellan exec` in.
const OperatorFile = "exec.token"

// OperatorPass tells whoever can read the data folder how to reach the running server as its console.
type OperatorPass struct {
	URL   string `json:"url"`
	Token string `json:"token"` // it ends with the process that made it
	// Certificate is the file of the certificate that the server shows, if the URL is https.
	Certificate string `json:"certificate,omitempty"`
}

// LeaveOperatorPass writes the OperatorFile. The function that it returns removes it.
func (i *Issuer) LeaveOperatorPass(url, certificate string) (remove func() error, err error) {
	path := filepath.Join(i.config.Dir, OperatorFile)
	return func() error { return os.Remove(path) }, writePrivate(path, OperatorPass{url, i.operator, certificate})
}

// ReadOperatorPass reads a data folder's OperatorFile.
func ReadOperatorPass(dir string) (pass OperatorPass, err error) {
	path := filepath.Join(dir, OperatorFile)
	text, err := os.ReadFile(path)
	if err != nil {
		return pass, err
	}
	if err := json.Unmarshal(text, &pass); err != nil {
		return pass, fmt.Errorf("%s is damaged, and a restart of the server writes it anew: %w", path, err)
	}
	return pass, nil
}
