package ecsimpl

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"log"
	"sync"
	"sync/atomic"
)

// A KernelOrigin is what the kernels of one package were made from.
type KernelOrigin struct {
	Package   string
	Constants []KernelConstant
	Sources   []KernelSource
}

// A KernelConstant is a constant that is built into a kernel.
type KernelConstant struct {
	Name string
	Same bool // it still has that value
}

// A KernelSource is a file that a kernel was made from.
type KernelSource struct {
	FS   embed.FS // as the program was compiled
	Name string
	Hash string // as ecsgen saw it: SHA-256, with LF for CR LF
}

// A KernelGuard keeps the kernels of one package from running once they are
// stale. The zero value is ready.
type KernelGuard struct {
	once  sync.Once
	fresh atomic.Bool
}

// Fresh reports whether the kernels still mean what the user's functions do.
// The first call finds out from origin, and logs a warning if they do not.
func (g *KernelGuard) Fresh(origin func() KernelOrigin) bool {
	return g.fresh.Load() || g.check(origin)
}

func (g *KernelGuard) check(origin func() KernelOrigin) bool {
	g.once.Do(func() {
		o := origin()
		if changed := o.changed(); changed != "" {
			log.Printf("ecs: warning: the simd kernels of %s are stale, as %s has changed, so its systems run unvectorised; run go generate", o.Package, changed)
			return
		}
		g.fresh.Store(true)
	})
	return g.fresh.Load()
}

// changed names the first thing that is not as it was, or returns "".
func (o KernelOrigin) changed() string {
	for _, c := range o.Constants {
		if !c.Same {
			return "the constant " + c.Name
		}
	}
	for _, s := range o.Sources {
		text, err := s.FS.ReadFile(s.Name)
		sum := sha256.Sum256(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")))
		if err != nil || hex.EncodeToString(sum[:]) != s.Hash {
			return s.Name
		}
	}
	return ""
}
