package driver

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/token"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/ecsgen/ecsgen/internal/analysis/decl"
	"github.com/ecsgen/ecsgen/internal/analysis/load"
	"github.com/ecsgen/ecsgen/internal/model"
	"github.com/ecsgen/ecsgen/runtime/ecsimpl"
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

var missingCode = regexp.MustCompile(`undefined|missing method|could not import|no matching files`)

// awaited returns the lines of other generators that may write what the run reads, dependencies first: those that
// come after ecsgen's in its own package, and those of the packages to come that have been edited since they last ran.
func (r *run) awaited() (batches []batch) {
	stuck := slices.ContainsFunc(r.errs, func(e model.Error) bool { return missingCode.MatchString(e.Msg) || byOtherGenerator(e.Pos.File) })
	home := filepath.Dir(r.Line.File)
	rank := r.dependencyOrder()
	root := moduleRoot(home)
	packages := slices.DeleteFunc(r.prog.Sorted(), func(p *load.Package) bool { return r.candidates[p.Path] == nil || !isToCome(p, home, root) })
	slices.SortFunc(packages, func(a, b *load.Package) int { return rank[a.Dir] - rank[b.Dir] })
	add := func(dir string, lines []generateLine, wanted func(generateLine) bool) {
		lines = slices.DeleteFunc(lines, func(l generateLine) bool { return l.ecsgen || strings.Contains(l.text, " -command ") || !wanted(l) })
		if len(lines) > 0 {
			batches = append(batches, batch{dir, lines})
		}
	}
	for _, p := range packages {
		add(p.Dir, r.generateLines(r.generatingFiles(p)), func(l generateLine) bool { return (stuck || r.namesType(l, p.Sources)) && isBehind(p, home) })
	}

	own := []string{r.Line.File}
	if p := r.prog.InDir(home); p != nil {
		own = r.generatingFiles(p)
	}
	read := slices.Clone(own)
	for _, p := range r.named() {
		read = append(read, p.Sources...)
	}
	add(home, r.generateLines(own), func(l generateLine) bool {
		later := l.pos.File > r.Line.File || l.pos.File == r.Line.File && l.pos.Line > r.Line.Line
		return later && (stuck || r.namesType(l, read) || slices.ContainsFunc(own, byOtherGenerator))
	})
	return batches
}

// isToCome reports whether go generate ./..., having got to the directory home of the module at root, has yet to get to p. A package that
// it has passed has had its turn or was not asked for, and it does not go from one module into another.
func isToCome(p *load.Package, home, root string) bool {
	return p.Editable && p.Module.Main && root == p.Module.Dir && visitedBefore(home, p.Dir)
}

// moduleRoot returns the nearest directory at or above dir that has a go.mod, or else the topmost.
func moduleRoot(dir string) string {
	if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil || filepath.Dir(dir) == dir {
		return dir
	}
	return moduleRoot(filepath.Dir(dir))
}

// visitedBefore reports whether go generate ./... comes to the directory a before b.
func visitedBefore(a, b string) bool {
	const separator = string(filepath.Separator)
	return slices.Compare(strings.Split(a, separator), strings.Split(b, separator)) < 0
}

// generatingFiles returns the files of p whose lines go generate runs, tests aside. It sets the tag generate.
func (r *run) generatingFiles(p *load.Package) []string {
	files := slices.Clone(p.Sources)
	for _, f := range r.prog.Parse(p.Excluded...) {
		if name := r.fileName(f); name == r.Line.File || decl.Constraint(r.prog.Fset, f) == "generate" {
			files = append(files, name)
		}
	}
	slices.Sort(files)
	return files
}

var identifier = regexp.MustCompile(`[\pL_][\pL\pN_]*`)

// namesType reports whether a line mentions a type that some files declare, as stringer -type=Team does.
func (r *run) namesType(l generateLine, files []string) bool {
	words := identifier.FindAllString(strings.TrimPrefix(l.text, "//go:generate"), -1)
	for _, f := range r.prog.Parse(files...) {
		for _, d := range f.Decls {
			if d, ok := d.(*ast.GenDecl); ok && d.Tok == token.TYPE && slices.ContainsFunc(d.Specs, func(s ast.Spec) bool {
				return slices.Contains(words, s.(*ast.TypeSpec).Name.Name)
			}) {
				return true
			}
		}
	}
	return false
}

var generatedLine = regexp.MustCompile(`(?m)^// Code generated .* DO NOT EDIT\.\r?$`)

// byOtherGenerator reports whether a generator other than ecsgen wrote a Go file.
func byOtherGenerator(path string) bool {
	data, _ := os.ReadFile(path) // an error may have no file
	head, _, _ := bytes.Cut(data, []byte("\npackage "))
	return generatedLine.Match(head) && !ours(data)
}

// isBehind reports whether p has been edited since other generators wrote to it or, if they have not, since ecsgen wrote to home.
func isBehind(p *load.Package, home string) bool {
	modified := func(files ...string) (last time.Time) {
		for _, file := range files {
			if info, err := os.Stat(file); err == nil && info.ModTime().After(last) {
				last = info.ModTime()
			}
		}
		return last
	}
	written := slices.DeleteFunc(slices.Clone(p.Sources), byOtherGenerator)
	generated := slices.DeleteFunc(slices.Clone(p.Sources), func(file string) bool { return slices.Contains(written, file) })
	if len(generated) == 0 {
		generated = []string{filepath.Join(home, ecsimpl.FingerprintFile)}
	}
	return !modified(generated...).After(modified(written...))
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
