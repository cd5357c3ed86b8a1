package auth

import (
	"github.com/sirupsen/logrus"

	"github.com/castellan-server/castellan/core/lobby"
)

// HTTPPrefix is how many of a connection's first bytes ReportHTTP needs. No game message is shorter.
const HTTPPrefix = 4

// ReportHTTP reports whether a connection to a game port starts like an HTTP request, which is how
// a web site with the wrong port shows. If so it logs where SOAP is served, and the caller closes
// the connection. The port is named "logon" or "world". A stranger's PROXY header is treated alike.
func ReportHTTP(log logrus.FieldLogger, start []byte, port string, soapPort uint16) bool {
	if lobby.StartsLikeProxyHeader(start) {
		log.Warnf("A PROXY header was sent to the %s port; if that is your load balancer, name it in ProxyProtocol.From and the port in ProxyProtocol.Ports", port)
		return true
	}
	switch string(start[:min(len(start), HTTPPrefix)]) {
	case "GET ", "POST", "PUT ", "HEAD", "OPTI", "DELE", "PATC", "CONN", "PRI ":
		log.Warnf("HTTP was sent to the %s port, which is for game clients; SOAP is on port %d (SOAP.Port)", port, soapPort)
		return true
	}
	return false
}
