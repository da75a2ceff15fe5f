package driver

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/ecsgen/ecsgen/internal/model"
)

// forDisplay sorts a list, a package's faults before those of its importers. It
// drops repeats and shortens the names of files, in place.
func (r *run) forDisplay(list []model.Error) Errors {
	if len(list) == 0 {
		return nil
	}
	list = model.SortErrors(list)
	rank := r.dependencyOrder()
	slices.SortStableFunc(list, func(a, b model.Error) int {
		return cmp.Compare(rank[filepath.Dir(a.Pos.File)], rank[filepath.Dir(b.Pos.File)])
	})
	for i := range list {
		list[i].Pos.File = r.short(list[i].Pos.File)
		for j := range list[i].Notes {
			list[i].Notes[j].Pos.File = r.short(list[i].Notes[j].Pos.File)
		}
	}
	return list
}

// dependencyOrder numbers the packages' directories from 1, each after those that it imports.
func (r *run) dependencyOrder() map[string]int {
	rank := map[string]int{}
	if r.prog == nil {
		return rank
	}
	seen := map[string]bool{}
	var visit func(path string)
	visit = func(path string) {
		if p := r.prog.Packages[path]; p != nil && !seen[path] {
			seen[path] = true
			for _, dep := range p.Imports {
				visit(dep)
			}
			rank[p.Dir] = len(rank) + 1
		}
	}
	for _, p := range r.prog.Sorted() {
		visit(p.Path)
	}
	return rank
}

var compilerMessage = regexp.MustCompile(`^(\S.*?\.go):(\d+):(\d+): (.*)$`)

// reportImport reports why a package cannot be imported, once however many import it.
// If that is in the compiler's messages they stand alone, at their own lines.
func (r *run) reportImport(at model.Pos, path string, err error) {
	var faults []model.Error
	for line := range strings.SplitSeq(err.Error(), "\n") {
		if m := compilerMessage.FindStringSubmatch(line); m != nil {
			pos := model.Pos{File: absolute(r.Dir, m[1])}
			pos.Line, _ = strconv.Atoi(m[2])
			pos.Col, _ = strconv.Atoi(m[3])
			faults = append(faults, model.Error{Pos: pos, Msg: m[4]})
		} else if faults == nil {
			break
		} else {
			faults[len(faults)-1].Msg += "\n" + line
		}
	}
	r.report(faults)
	if cause := ":\n" + err.Error(); faults == nil && !slices.ContainsFunc(r.errs, func(e model.Error) bool { return strings.HasSuffix(e.Msg, cause) }) {
		r.errorf(at, "could not import %s%s", path, cause)
	}
}

// withoutRejected returns the vectoriser's refusals, less those of a line that the analyzer has
// rejected. What the analyzer objects to there, such as a write to a copy, rules out a kernel too.
func withoutRejected(refusals, findings []model.Error) []model.Error {
	return slices.DeleteFunc(refusals, func(e model.Error) bool {
		onLine := func(pos model.Pos) bool { return pos.File == e.Pos.File && pos.Line == e.Pos.Line }
		return slices.ContainsFunc(findings, func(f model.Error) bool {
			return onLine(f.Pos) || slices.ContainsFunc(f.Notes, func(n model.Note) bool { return onLine(n.Pos) })
		})
	})
}
