package driver

import (
	"go/ast"
	"go/token"
	"go/types"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/ecsgen/ecsgen/internal/analysis/load"
	"github.com/ecsgen/ecsgen/internal/model"
	"github.com/ecsgen/ecsgen/templates"
)

// reportTypeErrors reports the errors of a unit that was checked with its new
// output. One inside that output points at a file that nobody has seen, so it
// is traced to its cause instead.
func (r *run) reportTypeErrors(u *unit, errs []model.Error) {
	own := slices.DeleteFunc(slices.Clone(errs), func(e model.Error) bool {
		return slices.ContainsFunc(u.files, func(f templates.File) bool { return e.Pos.File == filepath.Join(u.Dir, f.Name) })
	})
	for i, e := range own {
		if r.movedSchedule(u, e.Msg) {
			own[i].Msg += "; -out has put it in package " + u.out.Path + " (-out . brings it back)"
		}
		if m := unsatisfied.FindStringSubmatch(e.Msg); m != nil {
			own[i].Msg += "; " + r.markRemedy(u, m[1], m[2], strings.ToLower(m[3]))
		}
		if m := missingMethod.FindStringSubmatch(e.Msg); m != nil && isFuncOf(u.checked.Types, m[2], m[1]) {
			own[i].Msg += "; call the function ecs." + m[2] + ", with the *ecs." + m[1] + " as its first argument"
		}
	}
	r.report(own)
	if len(own) > 0 || len(errs) == 0 || r.reportShadows(u) {
		return
	}
	r.errorf(model.Pos{}, "the code generated for %s does not compile; make ecsgen and the runtime in go.mod one version, and if they are, report this as a bug in ecsgen:\n\t%s:%d: %s",
		u.Path, filepath.Base(errs[0].Pos.File), errs[0].Pos.Line, errs[0].Msg)
}

// unsatisfied matches the compiler's message for a generic call of package ecs
// on a type that is not declared, and gives that type's stars, the type, and its kind.
var unsatisfied = regexp.MustCompile(`\*(\**)([^\s)]+)\)? does not satisfy .*?ECS(Component|Resource|Event|State)`)

// markRemedy says what to do about a type, as u writes it, that is used as if it had the directive.
func (r *run) markRemedy(u *unit, stars, typ, directive string) string {
	switch declared := r.typeNamed(u, typ); {
	case stars != "":
		return "use " + typ + " itself, not a pointer to it"
	case types.Universe.Lookup(typ) != nil:
		return "use a type that has //ecs:" + directive + " in place of " + typ
	case declared == nil:
		return "mark " + typ + " with //ecs:" + directive
	case declared.Kind == model.State:
		return typ + " is a state, so use it with ecs.State, ecs.SetState or ecs.ScopedTo"
	case declared.Kind == model.Buffer && directive == "component":
		return typ + " is a buffer's element, so write ecs.Buffer[" + typ + "]"
	default:
		return typ + " has //ecs:" + declared.Kind.Info().Directive + ", so change that to //ecs:" + directive + " or use another type"
	}
}

// typeNamed returns the declared type that u or one of its imports has by a name such as Pos or sim.Pos, or nil.
func (r *run) typeNamed(u *unit, name string) *model.Type {
	for _, path := range append([]string{u.Path}, u.imports...) {
		if pkg := r.modelOf(path); pkg != nil {
			if i := slices.IndexFunc(pkg.Types, func(t *model.Type) bool { return t.Name.From(u.Path) == name }); i >= 0 {
				return pkg.Types[i]
			}
		}
	}
	return nil
}

// missingMethod matches the compiler's message for a method that a type of package ecs lacks, and gives the type and the method.
var missingMethod = regexp.MustCompile(`undefined \(type \*ecs\.(\w+) has no field or method (\w+)`)

// isFuncOf reports whether package ecs, which pkg imports, has a function of that name whose first argument may be a pointer to typ.
// The operations that are generic over a component are such functions, and are easily taken for methods.
func isFuncOf(pkg *types.Package, name, typ string) bool {
	i := slices.IndexFunc(pkg.Imports(), func(p *types.Package) bool { return p.Path() == model.ECSPath })
	if i < 0 {
		return false
	}
	scope := pkg.Imports()[i].Scope()
	fn, ok := scope.Lookup(name).(*types.Func)
	receiver := scope.Lookup(typ)
	return ok && receiver != nil && fn.Signature().Params().Len() > 0 &&
		types.AssignableTo(types.NewPointer(receiver.Type()), fn.Signature().Params().At(0).Type())
}

// reportBrokenTypes reports, for a package that will get no output, the type
// errors that may lie behind its bad declarations: those in type declarations,
// unless the lack of output could be their cause.
func (r *run) reportBrokenTypes(files []*ast.File, errs []model.Error) {
	inType := func(e model.Error) bool {
		return slices.ContainsFunc(files, func(f *ast.File) bool {
			return slices.ContainsFunc(f.Decls, func(d ast.Decl) bool {
				g, ok := d.(*ast.GenDecl)
				start, end := r.prog.Fset.Position(d.Pos()), r.prog.Fset.Position(d.End())
				return ok && g.Tok == token.TYPE && e.Pos.File == start.Filename && start.Line <= e.Pos.Line && e.Pos.Line <= end.Line
			})
		})
	}
	r.report(slices.DeleteFunc(errs, func(e model.Error) bool {
		return strings.HasPrefix(e.Msg, "undefined") || strings.Contains(e.Msg, "missing method") || !inType(e)
	}))
}

// movedSchedule reports whether msg is about a schedule that is in another package now.
func (r *run) movedSchedule(u *unit, msg string) bool {
	name, ok := strings.CutPrefix(msg, "undefined: ")
	return ok && u.out != nil && slices.ContainsFunc(u.model.Schedules, func(s *model.Schedule) bool { return s.Name == name })
}

// reportShadows reports each predeclared name that the user redeclares and the
// output uses, and whether there was one.
func (r *run) reportShadows(u *unit) (found bool) {
	for _, f := range u.checked.Syntax {
		if !model.IsOutput(f) {
			continue
		}
		ast.Inspect(f, func(n ast.Node) bool {
			id, ok := n.(*ast.Ident)
			if !ok || types.Universe.Lookup(id.Name) == nil {
				return true
			}
			if obj := u.checked.TypesInfo.Uses[id]; obj != nil && obj.Parent() == u.checked.Types.Scope() {
				r.errorf(model.PosOf(r.prog.Fset.Position(obj.Pos())), "%s hides Go's predeclared %[1]s, which the generated code needs; rename it", id.Name)
				found = true
			}
			return true
		})
	}
	return found
}

// checkVisible reports each internal package that a generated file may not
// import. That is a rule of the go command's, which the type checker does not know.
func (r *run) checkVisible(u *unit, generated *ast.File) {
	for _, path := range load.ImportsOf([]*ast.File{generated}) {
		if !model.MayImport(u.Path, path) {
			r.errorf(model.Pos{}, "the code generated for %s has to import %s, which is internal to another tree; move one of the two packages", u.Path, path)
		}
	}
}
