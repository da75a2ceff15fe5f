//go:build darwin || dragonfly || freebsd || linux || netbsd || openbsd

package save

import (
	"os"
	"syscall"
)

// hold locks a draft. On a file system without locks, nobody gets one, and so no draft is removed.
func hold(path string) (release func()) {
	f, err := os.Open(path)
	if err != nil {
		return func() {}
	}
	for syscall.Flock(int(f.Fd()), syscall.LOCK_SH) == syscall.EINTR {
	}
	return func() { _ = f.Close() }
}

func removeUnheld(path string) {
	f, err := os.Open(path)
	if err != nil {
		return
	}
	defer f.Close()
	if syscall.Flock(int(f.Fd()), syscall.LOCK_EX|syscall.LOCK_NB) == nil {
		_ = os.Remove(path)
	}
}
