package driver

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"github.com/ecsgen/ecsgen/internal/model"
)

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
		echoing := withDependants(decls, inherited)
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
		spoiled[u.Path] = withDependants(decls, names)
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

// withDependants returns names, with those of the declarations that mention one, however indirectly.
func withDependants(decls []declaration, names []string) []string {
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
