package lobby

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"net/netip"
	"strconv"
	"strings"
)

// The PROXY protocol, by HAProxy's proxy-protocol.txt.
const (
	textSignature   = "PROXY "
	longestTextLine = 107

	binarySignature = "\r\n\r\n\x00\r\nQUIT\n"
	binaryLocal     = 0x20 // version 2, and the balancer's own connection, such as a health check
	binaryProxy     = 0x21
	tcpOverIPv4     = 0x11
	tcpOverIPv6     = 0x21
	lastFamily      = 3
	lastTransport   = 2
)

var errNoHeader = errors.New("it did not start with a PROXY header")

// StartsLikeProxyHeader reports whether a connection's first bytes, at least four, are those of a PROXY header.
func StartsLikeProxyHeader(start []byte) bool {
	const enough = 4
	return bytes.HasPrefix(start, []byte(textSignature[:enough])) || bytes.HasPrefix(start, []byte(binarySignature[:enough]))
}

// readProxyHeader reads a header of version 1 or 2, and not a byte more. The client's address is
// invalid if the header names none.
func readProxyHeader(r io.Reader) (client netip.AddrPort, err error) {
	start := make([]byte, len(textSignature))
	if _, err := io.ReadFull(r, start); err != nil {
		return client, err
	}
	switch string(start) {
	case textSignature:
		client, err = readTextHeader(r)
	case binarySignature[:len(start)]:
		client, err = readBinaryHeader(r, binarySignature[len(start):])
	default:
		err = errNoHeader
	}
	if errors.Is(err, io.EOF) {
		err = io.ErrUnexpectedEOF
	}
	return client, err
}

func readTextHeader(r io.Reader) (netip.AddrPort, error) {
	line := make([]byte, 0, longestTextLine-len(textSignature))
	for !bytes.HasSuffix(line, []byte("\r\n")) {
		if len(line) == cap(line) {
			return netip.AddrPort{}, fmt.Errorf("its PROXY line is longer than %d bytes", longestTextLine)
		}
		line = line[:len(line)+1]
		if _, err := io.ReadFull(r, line[len(line)-1:]); err != nil {
			return netip.AddrPort{}, err
		}
	}
	// The words are the protocol, the two addresses and the two ports, the client's first.
	words := strings.Split(strings.TrimSuffix(string(line), "\r\n"), " ")
	if words[0] == "UNKNOWN" {
		return netip.AddrPort{}, nil
	}
	if len(words) == 5 {
		client, ok := textEndpoint(words[0], words[1], words[3])
		if _, serverOK := textEndpoint(words[0], words[2], words[4]); ok && serverOK {
			return client, nil
		}
	}
	return netip.AddrPort{}, fmt.Errorf("its PROXY line is malformed: %q", line)
}

func textEndpoint(protocol, host, port string) (endpoint netip.AddrPort, ok bool) {
	address, _ := netip.ParseAddr(host) // the zero address is of neither kind
	number, err := strconv.ParseUint(port, 10, 16)
	fits := protocol == "TCP4" && address.Is4() || protocol == "TCP6" && address.Is6() && address.Zone() == ""
	return netip.AddrPortFrom(address.Unmap(), uint16(number)), fits && err == nil
}

func readBinaryHeader(r io.Reader, restOfSignature string) (netip.AddrPort, error) {
	head := make([]byte, len(restOfSignature)+4)
	if _, err := io.ReadFull(r, head); err != nil {
		return netip.AddrPort{}, err
	}
	head, signed := bytes.CutPrefix(head, []byte(restOfSignature))
	if !signed {
		return netip.AddrPort{}, errNoHeader
	}
	command, protocol := head[0], head[1]
	if command != binaryLocal && (command != binaryProxy || protocol>>4 > lastFamily || protocol&0xF > lastTransport) {
		return netip.AddrPort{}, fmt.Errorf("its PROXY header has the unknown command %#x or protocol %#x", command, protocol)
	}
	// The body has the two addresses, the two ports, and then extensions that are of no use here.
	body := make([]byte, binary.BigEndian.Uint16(head[2:]))
	if _, err := io.ReadFull(r, body); err != nil {
		return netip.AddrPort{}, err
	}
	size := map[byte]int{tcpOverIPv4: 4, tcpOverIPv6: 16}[protocol]
	switch {
	case command == binaryLocal || size == 0:
		return netip.AddrPort{}, nil
	case len(body) < 2*size+4:
		return netip.AddrPort{}, errors.New("its PROXY header is too short for its addresses")
	}
	address, _ := netip.AddrFromSlice(body[:size])
	return netip.AddrPortFrom(address.Unmap(), binary.BigEndian.Uint16(body[2*size:])), nil
}
