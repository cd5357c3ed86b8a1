package soap

import (
	"cmp"
	"html"
	"io"
	"net/http"
	"strconv"
	"strings"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/admin/listen"
)

// The namespaces.
const (
	envelope11       = "http://schemas.xmlsoap.org/soap/envelope/"
	envelope12       = "http://www.w3.org/2003/05/soap-envelope"
	defaultNamespace = "urn:MaNGOS"
)

// dialect is how a client spoke, and so how it is answered. The zero value is MaNGOS's.
//
// Replies are put together from text rather than by encoding/xml, since clients match the prefixes
// and the line ends byte for byte.
type dialect struct {
	namespace string // of the operation
	soap12    bool
}

// blame is a fault's code, in SOAP 1.1 and in 1.2.
type blame struct{ soap11, soap12 string }

var (
	blameClient = blame{"Client", "Sender"}
	blameServer = blame{"Server", "Receiver"}
)

// response is a whole reply.
type response struct {
	status      int
	contentType string
	body        string
}

const contentTypeXML = "text/xml; charset=utf-8"

// escaper leaves quotes alone, for the clients that cut the text out without an XML parser.
var escaper = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")

func (d dialect) result(reply command.Reply) response {
	return d.envelope(http.StatusOK, "<ns1:executeCommandResponse><result>"+escape(reply)+"</result></ns1:executeCommandResponse>")
}

// fault is a refusal by the door itself.
func (d dialect) fault(status int, text string) response {
	return d.failure(status, blameClient, command.Reply{Text: text})
}

func (d dialect) failure(status int, code blame, reply command.Reply) response {
	text := escape(reply)
	if d.soap12 {
		return d.envelope(status, "<SOAP-ENV:Fault><SOAP-ENV:Code><SOAP-ENV:Value>SOAP-ENV:"+code.soap12+"</SOAP-ENV:Value></SOAP-ENV:Code>"+
			`<SOAP-ENV:Reason><SOAP-ENV:Text xml:lang="en">`+text+"</SOAP-ENV:Text></SOAP-ENV:Reason></SOAP-ENV:Fault>")
	}
	return d.envelope(status, "<SOAP-ENV:Fault><faultcode>SOAP-ENV:"+code.soap11+"</faultcode>"+
		"<faultstring>"+text+"</faultstring><detail>"+text+"</detail></SOAP-ENV:Fault>")
}

func (d dialect) envelope(status int, content string) response {
	version, contentType := envelope11, contentTypeXML
	if d.soap12 {
		version, contentType = envelope12, "application/soap+xml; charset=utf-8"
	}
	return response{status, contentType, `<?xml version="1.0" encoding="UTF-8"?>` + "\n" +
		`<SOAP-ENV:Envelope xmlns:SOAP-ENV="` + version + `" xmlns:ns1="` + html.EscapeString(cmp.Or(d.namespace, defaultNamespace)) + `">` +
		"<SOAP-ENV:Body>" + content + "</SOAP-ENV:Body></SOAP-ENV:Envelope>\n"}
}

// escape ends each line with CR and LF. A parser would drop a CR that was not escaped.
func escape(reply command.Reply) string {
	var text strings.Builder
	for line := range reply.Lines() {
		text.WriteString(escaper.Replace(line))
		text.WriteString("&#xD;\n")
	}
	return text.String()
}

// send gives the length, since some clients cannot read chunks.
func (r response) send(w http.ResponseWriter) {
	header := w.Header()
	header.Set("Content-Type", r.contentType)
	header.Set("Content-Length", strconv.Itoa(len(r.body)))
	switch r.status {
	case http.StatusUnauthorized:
		header["WWW-Authenticate"] = []string{`Basic realm="Castellan"`} // spelt as in the standard, for clients that match bytes
	case http.StatusRequestEntityTooLarge, http.StatusRequestTimeout:
		header.Set("Connection", "close") // rather than wait for the rest of the body
	}
	listen.StartReply(w)
	w.WriteHeader(r.status)
	_, _ = io.WriteString(w, r.body) // a client that has left needs no answer
}
