package driver

import (
	"bytes"
	"go/ast"
	"go/token"
	"os"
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

var missingCode = regexp.MustCompile(`undefined|missing method|could not import|no matching files`)

// awaited returns the lines of other generators that may write what the run reads, dependencies first: those that
// come after ecsgen's in its own package, and those of the packages to come that have been edited since they last ran.
func (r *run) awaited() (batches []batch) {
	missing := slices.DeleteFunc(slices.Clone(r.errs), func(e model.Error) bool { return !missingCode.MatchString(e.Msg) && generatedNote(e.Pos.File) == "" })
	home := filepath.Dir(r.Line.File)
	rank := r.dependencyOrder()
	root := moduleRoot(home)
	packages := slices.DeleteFunc(r.prog.Sorted(), func(p *load.Package) bool { return r.candidates[p.Path] == nil || !isToCome(p, home, root) })
	slices.SortFunc(packages, func(a, b *load.Package) int { return rank[a.Dir] - rank[b.Dir] })
	add := func(dir string, lines []generateLine) {
		if len(lines) > 0 {
			batches = append(batches, batch{dir, lines})
		}
	}
	for _, p := range packages {
		lines := r.othersLines(r.generatingFiles(p))
		if len(lines) == 0 || !isBehind(p, home) {
			continue
		}
		if !slices.ContainsFunc(missing, func(e model.Error) bool { return isAbout(e, p) }) {
			types := r.typesIn(p.Sources)
			lines = slices.DeleteFunc(lines, func(l generateLine) bool { return !l.mentions(types) })
		}
		add(p.Dir, lines)
	}
	add(home, r.awaitedAtHome(len(missing) > 0))
	return batches
}

// awaitedAtHome returns the lines after ecsgen's own that name a type or have written Go here before. If code
// is missing, or there is Go that no line can be told to have written, it returns all the lines after ecsgen's.
func (r *run) awaitedAtHome(missing bool) []generateLine {
	own := []string{r.Line.File}
	if p := r.prog.InDir(filepath.Dir(r.Line.File)); p != nil {
		own = r.generatingFiles(p)
	}
	all := r.othersLines(own)
	later := slices.DeleteFunc(slices.Clone(all), func(l generateLine) bool { return l.pos.Compare(r.Line) < 0 })
	if missing || len(later) == 0 {
		return later
	}
	clues := r.typesIn(own)
	for _, p := range r.named() {
		clues = append(clues, r.typesIn(p.Sources)...)
	}
	for _, file := range own {
		if note := generatedNote(file); note != "" {
			maker := makerWords(note)
			if !slices.ContainsFunc(all, func(l generateLine) bool { return l.mentions(maker) }) {
				return later
			}
			clues = append(clues, maker...)
		}
	}
	return slices.DeleteFunc(later, func(l generateLine) bool { return !l.mentions(clues) })
}

// isAbout reports whether an error is in p or mentions it, as "undefined: teams.Names" does.
func isAbout(e model.Error, p *load.Package) bool {
	return filepath.Dir(e.Pos.File) == p.Dir || strings.Contains(e.Msg, p.Name+".") || strings.Contains(e.Msg, p.Path)
}

// othersLines returns the lines of some files that run another generator.
func (r *run) othersLines(files []string) []generateLine {
	return slices.DeleteFunc(r.generateLines(files), func(l generateLine) bool { return l.ecsgen || strings.Contains(l.text, " -command ") })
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

// mentions reports whether a line has one of the words, as stringer -type=Team has Team.
func (l generateLine) mentions(words []string) bool {
	return slices.ContainsFunc(identifier.FindAllString(strings.TrimPrefix(l.text, "//go:generate"), -1), func(word string) bool {
		return slices.Contains(words, word)
	})
}

// typesIn returns the names of the types that some files declare.
func (r *run) typesIn(files []string) (names []string) {
	for _, f := range r.prog.Parse(files...) {
		for _, d := range f.Decls {
			if d, ok := d.(*ast.GenDecl); ok && d.Tok == token.TYPE {
				for _, spec := range d.Specs {
					names = append(names, spec.(*ast.TypeSpec).Name.Name)
				}
			}
		}
	}
	return names
}

var generatedLine = regexp.MustCompile(`(?m)^// Code (generated .*)DO NOT EDIT\.\r?$`)

// generatedNote returns the middle of a Go file's "Code generated" line, if a generator other than ecsgen wrote the file.
func generatedNote(path string) string {
	data, _ := os.ReadFile(path) // an error may have no file
	head, _, _ := bytes.Cut(data, []byte("\npackage "))
	if m := generatedLine.FindSubmatch(head); m != nil && !ours(data) {
		return string(m[1])
	}
	return ""
}

// makerWords returns the words of such a note that tell one generator from another.
func makerWords(note string) []string {
	return slices.DeleteFunc(identifier.FindAllString(note, -1), func(word string) bool {
		return slices.Contains([]string{"generated", "by", "from", "go", "generate", "run", "tool", "cmd", "internal", "github", "com"}, word)
	})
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
	written := slices.DeleteFunc(slices.Clone(p.Sources), func(file string) bool { return generatedNote(file) != "" })
	generated := slices.DeleteFunc(slices.Clone(p.Sources), func(file string) bool { return slices.Contains(written, file) })
	if len(generated) == 0 {
		generated = []string{filepath.Join(home, ecsimpl.FingerprintFile)}
	}
	return !modified(generated...).After(modified(written...))
}
