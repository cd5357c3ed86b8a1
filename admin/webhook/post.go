package webhook

import (
	"bytes"
	"cmp"
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"
)

const (
	// maxAnswer is how much of a receiver's answer is read, in bytes.
	maxAnswer = 16 << 10
	// longestPause is the most that a receiver can make its webhook wait.
	longestPause = time.Hour
)

// answer is what became of one try.
type answer struct {
	err   error
	final bool          // the message itself was refused, so another try is no use
	wait  time.Duration // what the receiver asks for before the next request
}

// post sends a message, signed as the Standard Webhooks specification says.
func (c *courier) post(ctx context.Context, m message) answer {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, string(c.row.URL), bytes.NewReader(m.body))
	if err != nil {
		return answer{err: withoutURL(err)}
	}
	now := c.config.Clock.Now()
	id, timestamp := fmt.Sprintf("%s-%d", c.row.ID, m.last), strconv.FormatInt(now.Unix(), 10)
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("User-Agent", "Castellan")
	request.Header.Set("Webhook-Id", id)
	request.Header.Set("Webhook-Timestamp", timestamp)
	request.Header.Set("Webhook-Signature", sign(c.row.Secret, id, timestamp, m.body))
	response, err := c.client.Do(request)
	if err != nil {
		return answer{err: withoutURL(err)}
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(io.LimitReader(response.Body, maxAnswer)) // the status is the verdict
	a := answer{wait: askedWait(response, body, now)}
	switch status := response.StatusCode; {
	case status >= http.StatusBadRequest:
		a.err = fmt.Errorf("the receiver answered %d", status)
		a.final = status == http.StatusBadRequest || status == http.StatusRequestEntityTooLarge || status == http.StatusUnprocessableEntity
	case status >= http.StatusMultipleChoices:
		a.err = fmt.Errorf("the receiver answered %d, and redirects are not followed; make a webhook with the final address", status)
	}
	return a
}

func sign(secret, id, timestamp string, body []byte) string {
	key, _ := base64.StdEncoding.DecodeString(strings.TrimPrefix(secret, secretPrefix)) // Create encoded it
	mac := hmac.New(sha256.New, key)
	fmt.Fprintf(mac, "%s.%s.%s", id, timestamp, body)
	return "v1," + base64.StdEncoding.EncodeToString(mac.Sum(nil))
}

// withoutURL drops the address that net/http puts into its errors.
func withoutURL(err error) error {
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		return wrapped.Err
	}
	return err
}

// askedWait reads HTTP's Retry-After, and Discord's ways to say the same: retry_after in a 429, and the
// headers of a rate limit that has just been used up.
func askedWait(response *http.Response, body []byte, now time.Time) time.Duration {
	var limited struct {
		RetryAfter json.Number `json:"retry_after"`
	}
	header := response.Header
	asked := header.Get("Retry-After")
	if response.StatusCode == http.StatusTooManyRequests && json.Unmarshal(body, &limited) == nil {
		asked = cmp.Or(limited.RetryAfter.String(), asked)
	}
	if header.Get("X-RateLimit-Remaining") == "0" {
		asked = cmp.Or(asked, header.Get("X-RateLimit-Reset-After"))
	}
	wait, _ := time.ParseDuration(asked + "s")
	if at, err := http.ParseTime(asked); err == nil {
		wait = at.Sub(now)
	}
	return min(max(wait, 0), longestPause)
}
