package decl

import (
	"go/ast"
	"go/token"
	"iter"
	"slices"

	"github.com/ecsgen/ecsgen/internal/model"
)

// A site is a directive on the right sort of declaration. For the package
// clause, spec, fn and variable are all nil.
type site struct {
	*directive
	file *ast.File
	spec *ast.TypeSpec
	fn   *ast.FuncDecl

	// For a system that is a var, fn is made up. If instance is nil it has only a name.
	variable *ast.ValueSpec
	instance *model.Instance
}

// scan returns the directives of f in source order, and reports those that are
// malformed or misplaced.
func (r *reader) scan(f *ast.File) []site {
	owners := commentOwners(f)
	var sites []site
	for _, group := range f.Comments {
		for _, c := range group.List {
			d, faults := parseDirective(c)
			if d == nil && faults == nil {
				if keyword, ok := nearMiss(c.Text); ok && !insideFunc(f, c.Slash) {
					faults = append(faults, nearMissFault(c, keyword))
				}
			}
			for _, fault := range faults {
				r.errorf(fault.pos, "%s", fault.msg)
			}
			if d == nil {
				continue
			}
			if s, ok := r.checkPlacement(d, f, owners[group]); ok {
				sites = append(sites, s)
			}
		}
	}
	return sites
}

// commentOwners maps each doc comment of a package-level declaration to it.
func commentOwners(f *ast.File) map[*ast.CommentGroup]ast.Node {
	owners := map[*ast.CommentGroup]ast.Node{}
	for _, d := range f.Decls {
		switch d := d.(type) {
		case *ast.FuncDecl:
			owners[d.Doc] = d
		case *ast.GenDecl:
			owners[d.Doc] = d
			for _, spec := range d.Specs {
				switch spec := spec.(type) {
				case *ast.TypeSpec:
					owners[spec.Doc] = spec
				case *ast.ValueSpec:
					if d.Tok == token.CONST {
						continue
					}
					owners[spec.Doc] = spec
				default:
					continue
				}
				if len(d.Specs) == 1 {
					owners[d.Doc] = spec
				}
			}
		}
	}
	return owners
}

func insideFunc(f *ast.File, pos token.Pos) bool {
	return slices.ContainsFunc(f.Decls, func(d ast.Decl) bool {
		_, ok := d.(*ast.FuncDecl)
		return ok && d.Pos() <= pos && pos < d.End()
	})
}

// checkPlacement checks that d stands on the sort of declaration that its keyword is for.
func (r *reader) checkPlacement(d *directive, f *ast.File, owner ast.Node) (site, bool) {
	s := site{directive: d, file: f}
	s.spec, _ = owner.(*ast.TypeSpec)
	s.fn, _ = owner.(*ast.FuncDecl)
	group, _ := owner.(*ast.GenDecl)

	target, ok := "type", s.spec != nil
	switch d.keyword {
	case scheduleKeyword, assumeKeyword, defaultsKeyword:
		if d.pos > f.Package {
			r.errorf(d.pos, "//ecs:%s belongs to the package clause; move it above the line \"package %s\"", d.keyword, f.Name.Name)
		}
		return s, d.pos < f.Package
	case systemKeyword:
		s.variable, _ = owner.(*ast.ValueSpec)
		if s.variable != nil {
			return s, r.checkVariable(d, s.variable)
		}
		target, ok = "func", s.fn != nil
	case trustKeyword:
		target, ok = "func", s.fn != nil
	}
	switch {
	case ok:
	case target == "type" && group != nil && group.Tok == token.TYPE:
		r.errorf(d.pos, "//ecs:%s is on a group of types; move it inside the parentheses, above each type that it is for", d.keyword)
	case d.keyword == systemKeyword && group != nil && group.Tok == token.VAR:
		r.errorf(d.pos, "//ecs:system is on a group of vars; move it inside the parentheses, above each var that it is for")
	case owner != nil:
		r.errorf(d.pos, "//ecs:%s is for a %s, and this is not one; move it to a %[2]s declaration, or remove it", d.keyword, target)
	default:
		r.errorf(d.pos, "//ecs:%s is not attached to a declaration; put it directly above a package-level %s, with no blank line between", d.keyword, target)
	}
	return s, ok
}

// refuse reports each directive that would need output as being in a file that
// cannot have any.
func (r *reader) refuse(sites []site, where string) {
	for _, s := range sites {
		if s.keyword != trustKeyword {
			r.errorf(s.pos, "//ecs:%s is in %s", s.keyword, where)
		}
	}
}

// declarations yields each name that f puts in the package's scope, with its
// spec. A func has none.
func declarations(f *ast.File) iter.Seq2[*ast.Ident, ast.Spec] {
	return func(yield func(*ast.Ident, ast.Spec) bool) {
		each := func(spec ast.Spec, names ...*ast.Ident) bool {
			return !slices.ContainsFunc(names, func(id *ast.Ident) bool { return id.Name != "_" && !yield(id, spec) })
		}
		for _, d := range f.Decls {
			switch d := d.(type) {
			case *ast.FuncDecl:
				if d.Recv == nil && d.Name.Name != "init" && !each(nil, d.Name) {
					return
				}
			case *ast.GenDecl:
				for _, spec := range d.Specs {
					if t, ok := spec.(*ast.TypeSpec); ok && !each(spec, t.Name) {
						return
					}
					if v, ok := spec.(*ast.ValueSpec); ok && !each(spec, v.Names...) {
						return
					}
				}
			}
		}
	}
}
