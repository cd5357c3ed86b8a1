package cli

import (
	"bytes"
	"context"
	"crypto/tls"
	"encoding/json"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/castellan-server/castellan/admin/token"
	"github.com/castellan-server/castellan/openapi"
)

const (
	tokenVariable = "CASTELLAN_TOKEN"
	defaultURL    = "http://127.0.0.1:7880"
)

// execution is one run of `castellan exec`.
type execution struct {
	*program
	url            string
	asJSON, dryRun bool
}

func (p *program) execCommand() *cobra.Command {
	e := &execution{program: p}
	cmd := &cobra.Command{
		Use: `exec "COMMAND"`, Args: cobra.MinimumNArgs(1), RunE: e.run, Short: "Runs one command on a running server, over REST",
		Long: "Runs one command on a running server, over REST. It uses --url and the token in " + tokenVariable +
			",\nor else the private token that the server keeps in its data folder, which has the console's rights.",
	}
	cmd.Flags().StringVar(&e.url, "url", "", "the server's REST address (default: the one in the data folder, or else "+defaultURL+")")
	cmd.Flags().BoolVar(&e.asJSON, "json", false, "print the whole reply, or the error, as JSON")
	cmd.Flags().BoolVar(&e.dryRun, "dry-run", false, "check the command, but change nothing")
	return cmd
}

func (e *execution) run(cmd *cobra.Command, args []string) error {
	if len(args) > 1 && strings.ContainsAny(strings.Join(args, ""), " \t") {
		return errors.New(`the shell has taken this command's quotes away; give all of it as one argument, as in: castellan exec 'ban account bob 7d "gold selling"'`)
	}
	pass, err := e.pass()
	if err != nil {
		return err
	}
	status, body, err := e.post(cmd.Context(), pass, strings.Join(args, " "))
	if err != nil {
		return fmt.Errorf("no answer from the server; is it running? %w", err)
	}
	var reply struct {
		Text   *string `json:"text"`
		Detail string  `json:"detail"`
	}
	if json.Unmarshal(body, &reply) != nil || reply.Text == nil && reply.Detail == "" {
		return fmt.Errorf("%s answered %d, and not as Castellan's REST port does; check --url", pass.URL, status)
	}
	switch {
	case e.asJSON:
		_, err = e.Stdout.Write(body)
	case reply.Text != nil:
		_, err = fmt.Fprintln(e.Stdout, *reply.Text)
	}
	if status != http.StatusOK {
		return errors.New(reply.Detail)
	}
	return err
}

// pass finds the server and a token for it. The data folder's token goes to no other server than its own.
func (e *execution) pass() (token.OperatorPass, error) {
	own, err := token.ReadOperatorPass(e.dataDir)
	pass := own
	if url := strings.TrimRight(e.url, "/"); url != "" && strings.Replace(url, "//localhost:", "//127.0.0.1:", 1) != own.URL {
		pass = token.OperatorPass{URL: url}
	} else if err != nil {
		pass = token.OperatorPass{URL: defaultURL}
	}
	for _, variable := range e.Environment {
		if given, ok := strings.CutPrefix(variable, tokenVariable+"="); ok && given != "" {
			pass.Token = strings.TrimSpace(given)
		}
	}
	switch {
	case pass.Token != "":
		return pass, nil
	case e.url != "":
		return pass, fmt.Errorf("%s needs a token; put an API key or an access token in %s", pass.URL, tokenVariable)
	case errors.Is(err, fs.ErrNotExist):
		return pass, fmt.Errorf("no server with REST is running on the data folder %s; name its folder with --data, or give --url and %s", e.dataDir, tokenVariable)
	}
	return pass, err
}

func (e *execution) post(ctx context.Context, pass token.OperatorPass, line string) (status int, reply []byte, err error) {
	body, _ := json.Marshal(map[string]string{"command": line}) // strings can't fail
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, fmt.Sprintf("%s%s?dry_run=%t", pass.URL, openapi.CommandsPath, e.dryRun), bytes.NewReader(body))
	if err != nil {
		return 0, nil, err
	}
	request.Header.Set("Authorization", "Bearer "+pass.Token)
	request.Header.Set("Content-Type", "application/json")
	transport := &http.Transport{DisableKeepAlives: true}
	if pass.Certificate != "" {
		transport.TLSClientConfig = pinned(pass.Certificate)
	}
	response, err := (&http.Client{Transport: transport}).Do(request)
	if err != nil {
		return 0, nil, err
	}
	defer response.Body.Close()
	reply, err = io.ReadAll(response.Body)
	return response.StatusCode, reply, err
}

// pinned trusts only a certificate that is in a file. The server's own is for its public name, not for
// the address at which this machine reaches it, so the usual check can't pass.
func pinned(file string) *tls.Config {
	return &tls.Config{InsecureSkipVerify: true, VerifyConnection: func(state tls.ConnectionState) error {
		text, err := os.ReadFile(file)
		if err != nil {
			return err
		}
		for block, rest := pem.Decode(text); block != nil; block, rest = pem.Decode(rest) {
			if bytes.Equal(block.Bytes, state.PeerCertificates[0].Raw) {
				return nil
			}
		}
		return fmt.Errorf("its certificate is not the one in %s", file)
	}}
}

// must runs a line whose reply matters only if it fails.
func (e *execution) must(ctx context.Context, pass token.OperatorPass, line string) error {
	status, reply, err := e.post(ctx, pass, line)
	if err == nil && status != http.StatusOK {
		err = errors.New(string(reply))
	}
	return err
}
