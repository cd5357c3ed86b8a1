package conf

import (
	"fmt"
	"net/netip"
	"slices"
)

// Networks is a list of addresses and CIDR ranges, separated by commas, semicolons or blanks.
type Networks []netip.Prefix

// UnmarshalText parses the list.
func (n *Networks) UnmarshalText(text []byte) error {
	*n = nil
	for _, word := range listed(text) {
		prefix, err := netip.ParsePrefix(word)
		if err != nil {
			address, err := netip.ParseAddr(word)
			if err != nil {
				return fmt.Errorf("%q is not an address or a range such as 10.0.0.0/8", word)
			}
			prefix = netip.PrefixFrom(address.Unmap(), address.Unmap().BitLen())
		}
		*n = append(*n, prefix.Masked())
	}
	return nil
}

// Contains reports whether any of the networks holds address.
func (n Networks) Contains(address netip.Addr) bool {
	return slices.ContainsFunc(n, func(p netip.Prefix) bool { return p.Contains(address.Unmap()) })
}
