//go:build !(darwin || dragonfly || freebsd || linux || netbsd || openbsd)

package save

import (
	"os"
	"time"
)

// hold does nothing, since Windows cannot rename a file that is open. Age stands in for a lock.
func hold(string) (release func()) { return func() {} }

func removeUnheld(path string) {
	if info, err := os.Lstat(path); err == nil && time.Since(info.ModTime()) > time.Hour {
		_ = os.Remove(path)
	}
}
