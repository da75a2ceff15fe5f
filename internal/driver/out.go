package driver

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ecsgen/ecsgen/internal/graph"
	"github.com/ecsgen/ecsgen/internal/model"
	"github.com/ecsgen/ecsgen/runtime/ecsimpl"
	"github.com/ecsgen/ecsgen/templates"
)

// The two outputs of -out each record the other's directory, below the header,
// so that a run that reaches either one can do without the flag.
const (
	outRecord  = "// Schedules: "
	fromRecord = "// Source: "
)

// recorded returns the directory that the package's old output records, or "".
func (u *unit) recorded(record string) string {
	for _, path := range u.Outputs {
		if !isMainOutput(filepath.Base(path)) {
			continue
		}
		data, _ := os.ReadFile(path) // outputsIn has just read it
		for line := range strings.Lines(string(data[max(ecsimpl.HeaderOffset(data), 0):])) {
			if rel, ok := strings.CutPrefix(line, record); ok {
				return filepath.Join(u.Dir, filepath.FromSlash(strings.TrimSpace(rel)))
			}
			if strings.HasPrefix(line, "package ") {
				break
			}
		}
	}
	return ""
}

// record adds to u's output the way to other's directory.
func (u *unit) record(record string, other *unit) error {
	rel, err := filepath.Rel(u.Dir, other.Dir)
	for i, f := range u.files {
		if f.Name == templates.FileName {
			header, rest, _ := bytes.Cut(f.Data, []byte("\n"))
			u.files[i].Data = slices.Concat(header, []byte("\n"+record+filepath.ToSlash(rel)+"\n"), rest)
		}
	}
	return err
}

func (u *unit) hasSchedules() bool { return u.Editable && (u.outline.Systems || u.outline.Schedules) }

// pairOutputs links each package whose schedules go elsewhere to the package
// that gets them. It returns the directories that must be listed before it can.
func (r *run) pairOutputs() (missing []string) {
	inDir := func(dir string) *unit {
		if p := r.prog.InDir(dir); p != nil && len(p.Sources)+len(p.Outputs) > 0 || p != nil && p.Err == "" {
			return r.visit(p.Path)
		}
		missing = append(missing, dir)
		return nil
	}
	outSource := r.outSource()
	orphans := map[*unit]string{} // where a package's schedules are, if only that place knows
	done := map[*unit]bool{}
	var sources []*unit
	for len(done) < len(r.units) { // a visit may bring more
		for _, p := range r.prog.Sorted() {
			u := r.units[p.Path]
			if u == nil || done[u] {
				continue
			}
			done[u] = true
			if dir := u.recorded(fromRecord); isDir(dir) {
				switch source := inDir(dir); {
				case source == nil:
				case source.onlyInOtherBuilds():
					u.excluded.Directives = source.excluded.Directives
				case !slices.Contains(source.Outputs, filepath.Join(source.Dir, templates.FileName)):
					orphans[source] = u.Dir
				}
			}
			// A former place is visited too, so that it is cleaned.
			if dir := u.recorded(outRecord); isDir(dir) {
				inDir(dir)
			}
			if u.hasSchedules() {
				sources = append(sources, u)
			}
		}
	}
	for _, u := range sources {
		dir := ""
		for _, d := range []string{orphans[u], u.recorded(outRecord), r.generateLineOut(u)} {
			if d != "" {
				dir = d
			}
		}
		if u == outSource {
			dir = r.Out
		}
		if dir != "" && dir != u.Dir {
			r.pair(u, inDir(dir), dir)
		}
	}
	return missing
}

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// outSource returns the package that the -out flag is for: the named one with a
// schedule directive or, if none has one, the named one with systems.
func (r *run) outSource() *unit {
	if r.Out == "" {
		return nil
	}
	var candidates []*unit
	for _, p := range r.named() {
		if u := r.units[p.Path]; u != nil && u.hasSchedules() {
			candidates = append(candidates, u)
		}
	}
	if slices.ContainsFunc(candidates, func(u *unit) bool { return u.outline.Schedules }) {
		candidates = slices.DeleteFunc(candidates, func(u *unit) bool { return !u.outline.Schedules })
	}
	switch len(candidates) {
	case 1:
		return candidates[0]
	case 0:
		if slices.ContainsFunc(r.builds, func(b *run) bool {
			return b != r && slices.ContainsFunc(b.order, func(u *unit) bool { return u.Named && u.hasSchedules() })
		}) {
			break
		}
		r.errorf(model.Pos{}, "-out has no schedule to write, as %s has no systems; name the package that has them", strings.Join(r.Patterns, " "))
	default:
		r.errorf(model.Pos{}, "-out takes the schedules of one package, but both %s and %s have some; name only one", candidates[0].Path, candidates[1].Path)
	}
	return nil
}

func (r *run) pair(source, out *unit, dir string) {
	at := source.outline.Directives[0]
	dir = r.short(dir)
	switch {
	case source.Name == "main":
		r.errorf(at, "-out puts the schedules in a package that imports this one, and package main cannot be imported; move the declarations to a package of their own, or drop -out")
	case out == nil || !out.Editable:
		r.errorf(at, "-out %s is not a place for a package of this module or workspace; choose a directory inside it", dir)
	case len(out.outline.Directives) > 0 || out.Name == "main":
		r.errorf(at, "-out %s is a command, or a package with declarations of its own; choose a directory for the schedules alone", dir)
	case out.from != nil:
		r.errorf(at, "-out %s already holds the schedules of %s; choose another directory", dir, out.from.Path)
	default:
		source.out, out.from = out, source
		out.imports = append(out.imports, source.Path)
	}
}

// generateLineOut returns the -out directory of the package's own //go:generate
// line for ecsgen, or "".
func (r *run) generateLineOut(u *unit) string {
	for _, line := range r.ownLines(u.Package) {
		if dir := line.flags["out"]; dir != "" && !slices.ContainsFunc(line.args, func(arg string) bool { return arg != "." }) {
			return absolute(u.Dir, filepath.FromSlash(dir))
		}
	}
	return ""
}

// emitSchedules returns the files of a package that holds another's schedules.
func emitSchedules(u *unit) ([]templates.File, error) {
	schedules := u.from.schedules
	code, err := templates.Schedules(u.Path, u.Name, schedules)
	return []templates.File{
		code,
		{Name: outputPrefix + ".dot", Data: graph.Dot(schedules)},
		{Name: outputPrefix + ".mmd", Data: graph.Mermaid(schedules)},
	}, err
}
