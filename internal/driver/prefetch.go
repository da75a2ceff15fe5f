package driver

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// A line that has work to do must first type-check all that its package imports, and that adds up along a chain.
// So when two lines in a row have work, as under go generate ./..., the second fills the cache for the whole
// module, and leaves the others nothing but to write their files. A wrong guess costs time, and changes no result.

// inARow is the longest pause between two lines that are taken to belong to one go generate.
const inARow = 5 * time.Second

// What the lines in a row have done so far.
const (
	didNothing = "nothing"
	didWork    = "work"
	didAll     = "all"
)

// prefetch fills the cache for the module if this line, which began at start, is the second in a row to have had work.
func (r *run) prefetch(start time.Time) {
	home := r.prog.InDir(filepath.Dir(r.Line.File))
	if r.Line.File == "" || r.cacheDir() == "" || home == nil || !home.Editable {
		return
	}
	note := filepath.Join(r.cacheDir(), fmt.Sprintf("lines-%.16x", sha256.Sum256([]byte(home.Module.Dir))))
	did := didNothing
	if info, err := os.Stat(note); err == nil && start.Sub(info.ModTime()) < inARow {
		text, _ := os.ReadFile(note) // a lost note is a new row
		state, dir, _ := strings.Cut(string(text), " ")
		if dir < home.Dir { // go generate goes by name
			did = state
		}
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
