package driver

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/ecsgen/ecsgen/internal/model"
)

// A verdict is worth nothing if another generator writes part of the package afterwards, and there is no
// verdict at all while that part is missing. So when go generate runs ecsgen, ecsgen has it run such lines ahead of
// their turn, and starts again. Which lines those are is a guess. A wrong one is safe, as the fingerprint covers what they write.

// AheadVariable is set in the environment of the lines that are run ahead. If one runs ecsgen, that runs no more.
const AheadVariable = "ECSGEN_AHEAD"

// generators remembers, from one pass of the pipeline to the next, the lines that were run ahead.
type generators struct {
	log   io.Writer
	tries map[model.Pos]int
	// failures has the complaints of the packages whose lines failed when last tried, by directory.
	failures map[string]model.Error
}

// A batch is the lines to run in one directory.
type batch struct {
	dir   string
	lines []generateLine
}

// runOthersFirst runs the lines that the packages may be waiting for. It returns errAgain if there were any.
func (r *run) runOthersFirst() error {
	g := r.generators
	if g == nil {
		return nil
	}
	// One that failed is tried once more, as it may have needed another's output.
	batches := slices.DeleteFunc(r.awaited(), func(b batch) bool {
		_, failed := g.failures[b.dir]
		return !slices.ContainsFunc(b.lines, func(l generateLine) bool {
			return g.tries[l.pos] == 0 || g.tries[l.pos] == 1 && failed && len(g.tries) > len(b.lines)
		})
	})
	if len(batches) == 0 {
		return nil
	}
	undo, err := r.lendDrafts()
	if err != nil {
		return err
	}
	for _, b := range batches {
		delete(g.failures, b.dir)
		for _, l := range b.lines {
			if b.dir != filepath.Dir(r.Line.File) { // go generate may not have been asked for that package
				fmt.Fprintf(g.log, "ecsgen: running %s:%d first, as its output has to be checked: %s\n", r.short(l.pos.File), l.pos.Line, l.text)
			}
		}
		if out, err := r.runBatch(b); err != nil {
			g.failures[b.dir] = model.Errorf(b.lines[0].pos, "go generate failed on the other generators here, whose output may be what is missing:\n%s", bytes.TrimSpace(out))
		}
		for _, l := range b.lines {
			g.tries[l.pos]++
		}
	}
	if err := apply(undo); err != nil {
		return err
	}
	return errAgain
}

// runBatch has go generate run some lines and no others, but for the aliases that they may use.
func (r *run) runBatch(b batch) ([]byte, error) {
	patterns := []string{`//go:generate\s+-command\s.*`}
	for _, l := range b.lines {
		patterns = append(patterns, regexp.QuoteMeta(l.text))
	}
	args := []string{"generate", "-run=^(?:" + strings.Join(patterns, "|") + ")$"}
	if r.Tags != "" {
		args = append(args, "-tags="+r.Tags)
	}
	cmd := exec.Command("go", args...)
	cmd.Dir = b.dir
	cmd.Env = append(cmd.Environ(), AheadVariable+"=1")
	return cmd.CombinedOutput()
}

// lendDrafts writes output for the other generators to compile against, if the declarations have changed or have none.
// No body has been looked at, so it is marked as rejected. The changes that it returns put the old output back.
func (r *run) lendDrafts() (undo []change, err error) {
	d := newRun(Options{Dir: r.Dir, Patterns: r.Patterns, Tags: r.Tags, Out: r.Out})
	d.draftsOnly = true
	defer d.close()
	if d.load() != nil || d.errs != nil || d.build() != nil || d.errs != nil || !slices.ContainsFunc(d.order, (*unit).outgrown) {
		return nil, nil // the next pass reports any fault that is left
	}
	changes := d.changes()
	if d.errs != nil {
		return nil, nil
	}
	// These do not stand in the way, and a draft knows nothing of the kernels that they are for.
	changes = slices.DeleteFunc(changes, func(c change) bool { return !strings.HasPrefix(filepath.Base(c.path), outputPrefix) })
	for _, c := range changes {
		var old []byte
		if c.old != nil {
			if old, err = os.ReadFile(c.path); err != nil {
				return nil, fmt.Errorf("%w; clear the way for the generated file", err)
			}
		}
		undo = append(undo, change{path: c.path, new: old})
	}
	return undo, apply(changes)
}

// outgrown reports whether a unit's output on disk is missing, or was made from other declarations.
func (u *unit) outgrown() bool {
	return u.Editable && u.model != nil && !slices.ContainsFunc(u.Outputs, func(path string) bool {
		data, _ := os.ReadFile(path) // outputsIn has just read it
		return bytes.Contains(data, []byte(model.HashPrefix+u.model.Hash()))
	})
}
