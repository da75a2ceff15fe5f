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
	Libraries []KernelLibrary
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
	Hash string // as ecsgen saw it: its [CodeHash] or, in the first release's output, its [SourceHash]
}

// A KernelGuard keeps the kernels of one package from running once they are
// stale. The zero value is ready.
type KernelGuard struct {
	once  sync.Once
	fresh atomic.Bool
	alone atomic.Bool // they are fresh, and need no rehearsal
}

// Fresh reports whether the kernels still mean what the user's functions do.
// The first call finds out from origin, and logs a warning if they do not.
func (g *KernelGuard) Fresh(origin func() KernelOrigin) bool {
	return g.fresh.Load() || g.check(origin)
}

// Alone reports whether the kernels are all that has to run. They are not if they are
// stale, or if the program was built for a tool that has to see the user's functions run.
func (g *KernelGuard) Alone(origin func() KernelOrigin) bool {
	return g.alone.Load() || g.checkAlone(origin)
}

// checkAlone stays out of line, so that Alone is small enough to be inlined.
//
//go:noinline
func (g *KernelGuard) checkAlone(origin func() KernelOrigin) bool {
	return g.check(origin) && g.alone.Load()
}

func (g *KernelGuard) check(origin func() KernelOrigin) bool {
	if pkg, why := g.checkOnce(origin); why != "" {
		log.Printf("ecs: warning: the simd kernels of %s are stale, as %s, so its systems run unvectorised; run go generate", pkg, why)
	}
	return g.fresh.Load()
}

// checkOnce tells its first caller, who must warn, why the kernels of which package are stale.
func (g *KernelGuard) checkOnce(origin func() KernelOrigin) (pkg, why string) {
	g.once.Do(func() {
		o := origin()
		pkg, why = o.Package, o.staleness()
		g.fresh.Store(why == "")
		g.alone.Store(why == "" && !rehearses())
	})
	return pkg, why
}

// staleness tells of the first thing that is not as it was, or returns "".
func (o KernelOrigin) staleness() string {
	for _, c := range o.Constants {
		if !c.Same {
			return "the constant " + c.Name + " has changed"
		}
	}
	for _, s := range o.Sources {
		if text, err := s.FS.ReadFile(s.Name); err != nil || CodeHash(text) != s.Hash && SourceHash(text) != s.Hash {
			return s.Name + " has changed"
		}
	}
	for _, l := range o.Libraries {
		if why := l.staleness(thisBuild()); why != "" {
			return why
		}
	}
	return ""
}

// SourceHash digests a file, less what editors and checkouts change: a byte order
// mark, the ends of lines, and the spacing of directives.
func SourceHash(text []byte) string {
	h := sha256.New()
	for line := range bytes.Lines(bytes.TrimPrefix(text, []byte("\ufeff"))) {
		line = bytes.TrimRight(line, " \t\r\n")
		if bytes.HasPrefix(bytes.TrimSpace(line), []byte("//ecs:")) {
			line = bytes.Join(bytes.Fields(line), nil)
		}
		h.Write(line)
		h.Write([]byte{'\n'})
	}
	return hex.EncodeToString(h.Sum(nil))
}
