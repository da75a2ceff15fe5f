package driver

import (
	"cmp"
	"go/ast"
	"go/token"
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

// dropEchoes removes the errors that may only follow from a fault in a dependency:
// those in a declaration that mentions one at fault there, however indirectly.
func (r *run) dropEchoes() {
	spoiled := map[string][]string{} // the names that a package's importers cannot rely on, by path
	for _, u := range r.order {
		if !u.failed {
			continue
		}
		var inherited []string
		for _, path := range u.imports {
			inherited = append(inherited, spoiled[path]...)
		}
		inherited = slices.Compact(slices.Sorted(slices.Values(inherited)))
		decls := declarationsOf(r.prog.Fset, r.prog.Parse(u.Sources...))
		echoing := spread(decls, inherited)
		names := echoing
		r.errs = slices.DeleteFunc(r.errs, func(e model.Error) bool {
			if !slices.Contains(u.Sources, e.Pos.File) {
				return false
			}
			i := slices.IndexFunc(decls, func(d declaration) bool { return d.holds(e.Pos) })
			if i < 0 { // a directive of the whole package may bear on any name, and every name contains ""
				names = append(names, "")
				return len(inherited) > 0
			}
			names = append(names, decls[i].names...)
			return decls[i].mentions(echoing)
		})
		spoiled[u.Path] = spread(decls, names)
	}
}

// A declaration is one at package level, with its directives.
type declaration struct {
	start, end model.Pos
	names      []string
	words      string // its directives and its identifiers, but for those of a body
}

func (d declaration) holds(pos model.Pos) bool {
	return d.start.Compare(pos) <= 0 && pos.Compare(d.end) <= 0
}

// mentions errs on the side of yes. It goes by parts of words, as generated names are made of the user's.
func (d declaration) mentions(names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return strings.Contains(d.words, name) })
}

// spread returns names, with those of the declarations that mention one, however indirectly.
func spread(decls []declaration, names []string) []string {
	names, decls = slices.Clone(names), slices.Clone(decls)
	for done := 0; done < len(names); {
		latest := names[done:]
		done = len(names)
		decls = slices.DeleteFunc(decls, func(d declaration) bool {
			found := d.mentions(latest)
			if found {
				names = append(names, d.names...)
			}
			return found
		})
	}
	return slices.Clip(names)
}

func declarationsOf(fset *token.FileSet, files []*ast.File) (list []declaration) {
	for _, f := range files {
		for _, node := range f.Decls {
			if group, ok := node.(*ast.GenDecl); ok && group.Tok == token.IMPORT {
				continue
			}
			start, d := node.Pos(), declaration{end: model.PosOf(fset.Position(node.End()))}
			var words []string
			ast.Inspect(node, func(n ast.Node) bool {
				switch n := n.(type) {
				case *ast.FuncDecl:
					d.names = append(d.names, n.Name.Name)
				case *ast.TypeSpec:
					d.names = append(d.names, n.Name.Name)
				case *ast.ValueSpec:
					for _, id := range n.Names {
						d.names = append(d.names, id.Name)
					}
				case *ast.Ident:
					words = append(words, n.Name)
				case *ast.Comment:
					start = min(start, n.Pos())
					if strings.HasPrefix(n.Text, "//ecs:") {
						words = append(words, n.Text)
					}
				}
				_, isBody := n.(*ast.BlockStmt)
				return !isBody
			})
			d.start, d.words = model.PosOf(fset.Position(start)), strings.Join(words, " ")
			list = append(list, d)
		}
	}
	return list
}

// unsaid returns the vectoriser's refusals, less those of a line that the analyzer has
// rejected. What the analyzer objects to there, such as a write to a copy, rules out a kernel too.
func unsaid(refusals, findings []model.Error) []model.Error {
	return slices.DeleteFunc(refusals, func(e model.Error) bool {
		onLine := func(pos model.Pos) bool { return pos.File == e.Pos.File && pos.Line == e.Pos.Line }
		return slices.ContainsFunc(findings, func(f model.Error) bool {
			return onLine(f.Pos) || slices.ContainsFunc(f.Notes, func(n model.Note) bool { return onLine(n.Pos) })
		})
	})
}
