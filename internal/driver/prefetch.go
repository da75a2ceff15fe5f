package driver

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A line that has work to do must first type-check all that its package imports, and that adds up along a chain.
// So when two lines in a row have work, as under go generate ./..., the second fills the cache for the whole
// module, and leaves the others nothing but to write their files. A wrong guess costs time, and changes no result.

// What the lines in a row have done so far.
const (
	didNothing = "nothing"
	didWork    = "work"
	didAll     = "all"
)

// prefetch fills the cache for the module if this line is the second in a row to have had work.
// Lines are in a row while their packages come in the order of go generate ./...
func (r *run) prefetch() {
	home := r.prog.InDir(filepath.Dir(r.Line.File))
	if r.Line.File == "" || r.cacheDir() == "" || home == nil || !home.Editable {
		return
	}
	note := filepath.Join(r.cacheDir(), fmt.Sprintf("lines-%.16x", sha256.Sum256([]byte(home.Module.Dir))))
	did := didNothing
	text, _ := os.ReadFile(note) // a lost note is a new row
	if state, dir, ok := strings.Cut(string(text), " "); ok && visitedBefore(dir, home.Dir) {
		did = state
	}
	if did != didAll && slices.ContainsFunc(r.order, func(u *unit) bool { return u.key != nil && u.cached == nil }) {
		if did == didWork {
			did = didAll
			all := Options{Dir: home.Module.Dir, Patterns: []string{"./..."}, Tags: r.Tags, Vet: true, Cache: true, Progress: r.Progress, everyBuild: true}
			_ = runPipeline(all, func(*run) error { return nil }) // each package's own line reports its faults
		} else {
			did = didWork
		}
	}
	_ = os.WriteFile(note, []byte(did+" "+home.Dir), 0o666) // the next line does without
}
