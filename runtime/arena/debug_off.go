//go:build !ecsdebug

package arena

type expiry struct{}

func (*expiry) check() {}
