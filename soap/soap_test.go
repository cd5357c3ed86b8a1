package soap

import (
	"crypto/tls"
	"encoding/xml"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"path/filepath"
	"strings"
	"testing"

	"github.com/castellan-server/castellan/admin/admintest"
	"github.com/castellan-server/castellan/admin/audit"
	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/admin/listen"
	"github.com/castellan-server/castellan/core/conf"
)

func TestEveryDialectIsAnsweredInKind(t *testing.T) {
	d := open(t, Config{})
	for _, namespace := range []string{"urn:MaNGOS", "urn:MANGOS", "urn:TC", "urn:AC", "urn:a&amp;&#34;b"} {
		d.send(post(wrap(`<executeCommand xmlns="`+namespace+`"><command>echo é</command></executeCommand>`), asAdmin())).expect(http.StatusOK,
			"<SOAP-ENV:Envelope ", `xmlns:ns1="`+namespace+`"`, "<SOAP-ENV:Body><ns1:executeCommandResponse><result>é&#xD;\n</result>")
	}
	plain := envelopeFor("echo é")
	for _, request := range []string{
		post(wrap(`<ns1:executeCommand><ns1:command xsi:type="xsd:string">echo é</ns1:command></ns1:executeCommand>`), asAdmin()),
		post(wrap("\r\n <executeCommand>\r\n <command>\n .ec<!-- -->ho <![CDATA[é]]>\n</command>\r\n </executeCommand>"), asAdmin()),
		post(wrap(`<executeCommand><param0>echo &#233;</param0></executeCommand>`), asAdmin(), `SOAPAction: ""`, "Content-Type: application/x-www-form-urlencoded"),
		post(strings.Replace(plain, "<e:Body>", "<e:Header><executeCommand><command>no</command></executeCommand></e:Header><e:Body>", 1), asAdmin()),
		post("\uFEFF\n"+`<?xml version="1.0" encoding="utf-16"?>`+plain, asAdmin()),
		post(`<?xml version="1.0" encoding="ISO-8859-1"?>`+envelopeFor("echo \xe9"), asAdmin()),
		fmt.Sprintf("POST //any/../path?wsdl HTTP/1.0\r\n%s\r\nContent-Length: %d\r\n\r\n%s", asAdmin(), len(plain), plain),
		fmt.Sprintf("POST / HTTP/1.1\r\nHost: x\r\n%s\r\nTransfer-Encoding: chunked\r\n\r\n9\r\n%s\r\n%x\r\n%s\r\n0\r\n\r\n", asAdmin(), plain[:9], len(plain)-9, plain[9:]),
	} {
		d.send(request).expect(http.StatusOK, `xmlns:ns1="urn:MaNGOS"`, "<result>é&#xD;\n</result>")
	}
	d.send(post(strings.Replace(envelopeFor("nosuch"), envelope11, envelope12, 1), asAdmin())).
		expect(http.StatusInternalServerError, envelope12, "SOAP-ENV:Sender", "There is no such command")
}

func TestOutputStaysText(t *testing.T) {
	d := open(t, Config{})
	conn := d.dial() // kept alive throughout
	for line, want := range map[string]string{
		`echo </result> & ]]> "it's"`:          "</result> & ]]> \"it's\"\r\n",
		`echo "a\x00\x1b\xff\uffff\tb\r\n\nc"`: "a\uFFFD\uFFFD\uFFFD\uFFFD\tb\r\n\r\nc\r\n",
		`echo ""`:                              "",
		"echo " + strings.Repeat("<", 9000):    strings.Repeat("<", 9000) + "\r\n",
	} {
		admintest.Equal(t, line, d.sendOn(conn, post(envelopeFor(line), asAdmin())).expect(http.StatusOK, "<result>").Result, want)
	}
}

func TestRefusalsHaveTheirStatusAndAnEntry(t *testing.T) {
	d := open(t, Config{})
	call := envelopeFor("secret swordfish")
	huge := strings.Repeat(" ", maxBody) + call
	for _, c := range []struct {
		request string
		status  int
		says    string
		outcome audit.Outcome
	}{
		{post(envelopeFor("nosuch"), asAdmin()), 500, "<faultcode>SOAP-ENV:Client</faultcode><faultstring>There is no such command", audit.Unknown},
		{post(envelopeFor(""), asAdmin()), 500, "There is no such command", audit.Unknown},
		{post(envelopeFor("echo "+strings.Repeat("x", command.MaxLine)), asAdmin()), 500, "too long", audit.Failed},
		{post(call), 401, "No credentials", audit.AuthFailed},
		{post(call, "Authorization: Basic !"), 401, "No credentials", audit.AuthFailed},
		{post(call, as("admin", "wrong")), 401, "Wrong account name, password or code.", audit.AuthFailed},
		{post(call, as("nobody", "wrong")), 401, "Wrong account name, password or code.", audit.AuthFailed},
		{post(call, as("player", admintest.Password)), 403, "has level 0 (Player), and SOAP needs level 3", audit.Denied},
		{post(call, as("gm", admintest.Password)), 403, "needs level 6 (Administrator), and you have level 3", audit.Denied},
		{post(call, asAdmin(), "Sec-Fetch-Site: cross-site"), 403, "another site", audit.Denied},
		{post("", asAdmin()), 400, "no executeCommand", audit.Failed},
		{post("<html/>", asAdmin()), 400, "not with a SOAP Envelope", audit.Failed},
		{post(call[:len(call)-5], asAdmin()), 400, "not well-formed", audit.Failed},
		{post(strings.Replace(call, "swordfish", "&swordfish;", 1), asAdmin()), 400, "write &amp; as", audit.Failed},
		{post(strings.Replace(call, "swordfish", "x<swordfish/>", 1), asAdmin()), 400, "holds an element", audit.Failed},
		{post(`<!DOCTYPE e [<!ENTITY a "b">]>`+call, asAdmin()), 400, "DTD", audit.Failed},
		{post("<Envelope>"+strings.Repeat("<a>", 100_000), asAdmin()), 400, "32 deep", audit.Failed},
		{post(wrap("<reboot/>"), asAdmin()), 400, `no operation "reboot"`, audit.Failed},
		{post(wrap("<executeCommand/>"), asAdmin()), 400, "lacks its parameter", audit.Failed},
		{post(call+call, asAdmin()), 400, "two commands", audit.Failed},
		{strings.TrimSuffix(post(huge, asAdmin()), huge), 413, "1 MiB", audit.Failed},
		{fmt.Sprintf("POST / HTTP/1.1\r\nHost: x\r\n%s\r\nTransfer-Encoding: chunked\r\n\r\n%x\r\n%s\r\n0\r\n\r\n", asAdmin(), len(huge), huge), 413, "1 MiB", audit.Failed},
	} {
		before := len(d.Entries(audit.Filter{}))
		got := d.send(c.request).expect(c.status, c.says)
		admintest.Equal(t, c.says+": asks for credentials", got.header.Get("WWW-Authenticate") != "", c.status == http.StatusUnauthorized)
		admintest.Equal(t, c.says+": entries", len(d.Entries(audit.Filter{})), before+1)
		admintest.Equal(t, c.says+": outcome", d.lastEntry().Outcome, c.outcome)
		admintest.Equal(t, c.says+": the secret is audited", strings.Contains(fmt.Sprint(d.lastEntry()), "swordfish"), false)
	}
	d.send("GET / HTTP/1.0\r\n\r\n").expect(http.StatusMethodNotAllowed, "/?wsdl")
}

func TestRepeatWithAKeyRunsOnce(t *testing.T) {
	d := open(t, Config{})
	headers := []string{asAdmin(), "Idempotency-Key: order-17", "X-On-Behalf-Of: shop:bob"}
	first := d.send(post(envelopeFor("secret a"), headers...)).expect(http.StatusOK)
	admintest.Equal(t, "X-Audit-Id", first.header.Get("X-Audit-Id"), fmt.Sprint(d.lastEntry().ID))
	admintest.Equal(t, "on behalf of", d.lastEntry().OnBehalfOf, "shop:bob")
	again := d.send(post(envelopeFor("secret a"), headers...)).expect(http.StatusOK)
	admintest.Equal(t, "the repeated reply", again.body, first.body)
	admintest.Equal(t, "its mark", again.header.Get("Idempotent-Replayed"), "true")
	d.send(post(envelopeFor("secret b"), headers...)).expect(http.StatusInternalServerError, "Idempotency-Key")
}

func TestStrangersBehindAProxyCannotLockTheSiteOut(t *testing.T) {
	for audited, proxies := range map[string]conf.Networks{"127.0.0.1": nil, "192.0.2.7": {netip.MustParsePrefix("127.0.0.1/32")}} {
		d := open(t, Config{Proxies: proxies})
		const forwarded = "X-Forwarded-For: 192.0.2.7"
		for range d.Settings.LoginFailures {
			d.send(post(envelopeFor("echo"), as("admin", "guess"), forwarded)).expect(http.StatusUnauthorized)
		}
		admintest.Equal(t, "the audited address", d.lastEntry().Address, audited)
		waiting := d.send(post(envelopeFor("echo hi"), asAdmin(), forwarded)).expect(http.StatusTooManyRequests)
		admintest.Equal(t, "Retry-After", waiting.header.Get("Retry-After"), "5")
		d.send(post(envelopeFor("echo hi"), asAdmin())).expect(http.StatusOK)
	}
}

func TestWSDLNamesTheAddressThatItWasFetchedFrom(t *testing.T) {
	const request = "GET /soap?WSDL HTTP/1.1\r\nHost: realm:7878\r\nX-Forwarded-Proto: https\r\nX-Forwarded-Host: a\"b\r\n\r\n"
	d := open(t, Config{})
	d.send(request).expect(http.StatusOK, `location="http://realm:7878/soap"`, `style="document"`, `use="literal"`)
	d.send("GET /?wsdl HTTP/1.0\r\n\r\n").expect(http.StatusOK, `location="http://`+d.address+`/"`)
	open(t, Config{Proxies: conf.Networks{netip.MustParsePrefix("127.0.0.0/8")}}).send(request).expect(http.StatusOK, `location="https://a&#34;b/soap"`)
}

func TestTLS(t *testing.T) {
	file := filepath.Join(t.TempDir(), "soap.pem")
	client := admintest.WriteCertificate(t, file)
	d := open(t, Config{TLS: admintest.Must(listen.LoadTLS("SOAP", conf.TLS{Cert: file}, nil))})
	conn := tls.Client(d.dial(), client)
	d.sendOn(conn, post(envelopeFor("echo hi"), asAdmin())).expect(http.StatusOK, "<result>hi")
	d.sendOn(conn, "GET /?wsdl HTTP/1.1\r\nHost: realm\r\n\r\n").expect(http.StatusOK, `location="https://realm/"`)
}

func TestReplyInFlightOutlivesShutdownAndAHalfClose(t *testing.T) {
	d := open(t, Config{})
	conn, idle := d.dial(), d.dial()
	admintest.Must(io.WriteString(conn, post(envelopeFor("hold"), asAdmin())))
	admintest.Equal(t, "CloseWrite", conn.(*net.TCPConn).CloseWrite(), nil)
	<-d.Held
	d.sendOn(idle, post(envelopeFor("echo meanwhile"), asAdmin())).expect(http.StatusOK)
	stopped := make(chan error)
	go func() { stopped <- d.server.Shutdown(t.Context()) }()
	admintest.Must(io.ReadAll(idle))
	close(d.Release)
	d.receive(conn).expect(http.StatusOK, "Released.")
	admintest.Equal(t, "Shutdown", <-stopped, nil)
}

func FuzzCall(f *testing.F) {
	f.Add(envelopeFor("server info"))
	f.Add(`<?xml version="1.0" encoding="latin1"?>` + wrap(`<executeCommand xmlns="urn:&#9;&lt;"><param0><![CDATA[]]]]>&gt;</param0></executeCommand>`))
	f.Add(`<!DOCTYPE a><Envelope><Body>`)
	f.Fuzz(func(t *testing.T, body string) {
		call, bad := readCall(strings.NewReader(body))
		reply := call.result(command.Reply{Text: call.line + body})
		if bad != nil {
			reply = call.fault(bad.status, bad.cause+bad.detail)
		}
		if err := xml.Unmarshal([]byte(reply.body), new(struct{})); err != nil {
			t.Errorf("%v: %s", err, reply.body)
		}
	})
}

func BenchmarkCall(b *testing.B) {
	d := open(b, Config{})
	body := envelopeFor("echo hello")
	b.ReportAllocs()
	for b.Loop() {
		request, reply := httptest.NewRequest(http.MethodPost, "/", strings.NewReader(body)), httptest.NewRecorder()
		request.SetBasicAuth("admin", admintest.Password)
		if d.server.route(reply, request); reply.Code != http.StatusOK {
			b.Fatal(reply.Body)
		}
	}
}
