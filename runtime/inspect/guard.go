package inspect

import (
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
)

// refusal returns why r may come from a foreign page, or "".
func refusal(r *http.Request) string {
	if !ownHost(r) {
		return "the Host header is foreign; open the inspector by localhost, or by the IP address that it listens on"
	}
	origin := r.Header.Get("Origin")
	foreign := origin != "" && origin != "http://"+r.Host && origin != "https://"+r.Host
	// Browsers send no Origin for images and scripts. A link may lead to the page.
	if site := r.Header.Get("Sec-Fetch-Site"); site == "cross-site" || site == "same-site" {
		foreign = foreign || r.Method != http.MethodGet || r.Header.Get("Sec-Fetch-Dest") != "document"
	}
	if foreign {
		return "the request comes from another origin; use the inspector's own page"
	}
	return ""
}

// ownHost admits no name but localhost, since whoever owns a name can point it at this machine.
func ownHost(r *http.Request) bool {
	host := (&url.URL{Host: r.Host}).Hostname()
	ip, err := netip.ParseAddr(host)
	if err != nil {
		return strings.EqualFold(host, "localhost")
	}
	local, _ := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
	return ip.IsLoopback() || local != nil && local.AddrPort().Addr().Unmap() == ip.Unmap()
}
