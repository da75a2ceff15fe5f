package decl

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/ecsgen/ecsgen/internal/model"
)

// An index finds one package's declarations by name.
type index struct {
	types   map[string]*model.Type
	queries map[string]*model.Query // by generated name: MoversQuery
	systems map[string]*model.System
}

func newIndex(p *model.Package) *index {
	x := &index{map[string]*model.Type{}, map[string]*model.Query{}, map[string]*model.System{}}
	if p == nil {
		return x
	}
	for _, t := range p.Types {
		x.types[t.Name.Ident] = t
	}
	for _, q := range p.Queries {
		x.queries[q.TypeName()] = q
	}
	for _, s := range p.Systems {
		x.systems[s.Name.Ident] = s
	}
	return x
}

// index returns the declarations of the package with the given path.
func (r *reader) index(path string) *index {
	x := r.indexes[path]
	if x == nil {
		x = newIndex(r.Import(path))
		if path == model.ECSPath {
			// The runtime declares these by hand.
			name := model.Name{Pkg: path, PkgName: "ecs", Ident: "ChildOf"}
			x.types[name.Ident] = &model.Type{Data: model.Data{Name: name, Kind: model.Relation}, Cascade: true}
			name.Ident = "Disabled"
			x.types[name.Ident] = &model.Type{Data: model.Data{Name: name, Kind: model.Plain}}
		}
		r.indexes[path] = x
	}
	return x
}

// declared returns the declaration of t, or nil if it has no directive.
func (r *reader) declared(t types.Type) *model.Type {
	named, ok := types.Unalias(t).(*types.Named)
	if !ok || named.Obj().Pkg() == nil {
		return nil
	}
	return r.index(named.Obj().Pkg().Path()).types[named.Obj().Name()]
}

// An imported is a package as one file imports it.
type imported struct {
	pkg  *types.Package
	name string // its own name if the import is blank or a dot
	dot  bool
}

func (r *reader) imports(f *ast.File) []imported {
	var list []imported
	for _, spec := range f.Imports {
		if obj := r.Info.PkgNameOf(spec); obj != nil {
			im := imported{pkg: obj.Imported(), name: obj.Name(), dot: obj.Name() == "."}
			if im.dot || im.name == "_" {
				im.name = im.pkg.Name()
			}
			list = append(list, im)
		}
	}
	return list
}

// packagesNamed returns the imports of f that a directive could mean by name:
// those of that name or, failing that, those whose path ends in it.
func (r *reader) packagesNamed(f *ast.File, name string) []*types.Package {
	all := r.imports(f)
	for _, matches := range []func(imported) bool{
		func(im imported) bool { return im.name == name },
		func(im imported) bool { return im.pkg.Path() == name },
		func(im imported) bool { return strings.HasSuffix(im.pkg.Path(), "/"+name) },
	} {
		var found []*types.Package
		for _, im := range all {
			if matches(im) && !slices.Contains(found, im.pkg) {
				found = append(found, im.pkg)
			}
		}
		if found != nil {
			return found
		}
	}
	return nil
}

// packageNamed returns the one import of f that w means, or reports why not.
func (r *reader) packageNamed(f *ast.File, w word) *types.Package {
	found := r.packagesNamed(f, w.text)
	if len(found) == 1 {
		return found[0]
	}
	if len(found) > 1 {
		r.errorf(w.pos, "%s could be %s or %s; write the import path in its place", w.text, found[0].Path(), found[1].Path())
		return nil
	}
	var names []string
	for _, im := range r.imports(f) {
		names = append(names, im.name)
	}
	remedy := suggest(w.text, names, "import it here (a blank import will do)")
	for _, p := range r.Pkg.Imports() {
		if p.Name() == w.text && p.Path() != model.ImplPath && slices.ContainsFunc(r.files, func(f *ast.File) bool {
			return slices.Contains(r.packagesNamed(f, p.Path()), p)
		}) {
			remedy = fmt.Sprintf("add import _ %q", p.Path())
		}
	}
	r.faultOf(w.text, w.pos, "this file imports no package %s; %s", w.text, remedy)
	return nil
}

// unqualified returns the packages whose names f can use bare: its own, then
// those that it imports with a dot.
func (r *reader) unqualified(f *ast.File) []*types.Package {
	list := []*types.Package{r.Pkg}
	for _, im := range r.imports(f) {
		if im.dot {
			list = append(list, im.pkg)
		}
	}
	return list
}

// An expectation describes what an option wants, for the message when a name is unknown.
type expectation struct {
	noun   string
	remedy string
	// names lists the candidates that a package offers.
	names func(*types.Package) []string
}

// lookup returns the object that w, as Name or pkg.Name, means in the file where it is written, or reports why not.
func (r *reader) lookup(w word, want expectation) types.Object {
	f := r.fileAt(w.pos)
	packages, name := r.unqualified(f), w.text
	if strings.ContainsAny(name, "|&;()[]{}'\"`") {
		want.remedy = "write each as Name or pkg.Name, with only commas between them"
	} else if i := strings.LastIndexByte(name, '.'); i > 0 && r.isTypeLike(f, name[:i]) {
		want.remedy = r.remedy(f, name[i+1:], want)
	} else if i > 0 {
		p := r.packageNamed(f, word{name[:i], w.pos})
		if p == nil {
			return nil
		}
		packages, name = []*types.Package{p}, name[i+1:]
		if token.IsIdentifier(name) && !token.IsExported(name) && slices.Contains(want.names(p), name) {
			r.faultOf(w.text, w.pos, "%s is not exported, so this package cannot use it; export it", w.text)
			return nil
		}
	}
	for _, p := range packages {
		if obj := p.Scope().Lookup(name); obj != nil && (p == r.Pkg || obj.Exported()) {
			return obj
		}
	}
	r.unknown(f, w, want)
	return nil
}

// isTypeLike reports whether what stands before a name's last dot looks like a type, as in Screen.Menu, and is no package.
func (r *reader) isTypeLike(f *ast.File, qualifier string) bool {
	return token.IsExported(qualifier[strings.LastIndexAny(qualifier, "./")+1:]) && r.packagesNamed(f, qualifier) == nil
}

// unknown reports that w names nothing, with the nearest name that f could use.
func (r *reader) unknown(f *ast.File, w word, want expectation) {
	r.faultOf(w.text, w.pos, "unknown %s %s; %s", want.noun, w.text, r.remedy(f, w.text, want))
}

func (r *reader) remedy(f *ast.File, name string, want expectation) string {
	candidates := want.names(r.Pkg)
	for _, im := range r.imports(f) {
		for _, n := range want.names(im.pkg) {
			switch {
			case im.dot:
				candidates = append(candidates, n)
			case n == name:
				return "did you mean " + im.name + "." + n + "?"
			default:
				candidates = append(candidates, im.name+"."+n)
			}
		}
	}
	return suggest(name, candidates, want.remedy)
}

func (r *reader) typeNames(p *types.Package) []string { return sortedKeys(r.index(p.Path()).types) }

// canName reports whether code in this package can refer to n.
func (r *reader) canName(n model.Name) bool {
	return n.Pkg == r.pkg.Path || token.IsExported(n.Ident) && model.MayImport(r.pkg.Path, n.Pkg)
}

// use returns t's data, having made sure that generated code can name the type.
func (r *reader) use(t *model.Type, pos token.Pos) model.Data {
	if r.canName(r.pkg.Spell(t.Name)) {
		return t.Data
	}
	packages := []*types.Package{r.Pkg}
	for _, im := range r.imports(r.fileAt(pos)) {
		packages = append(packages, im.pkg)
	}
	for _, p := range packages {
		for _, name := range p.Scope().Names() {
			obj, ok := p.Scope().Lookup(name).(*types.TypeName)
			if ok && (p != r.Pkg || r.specs[obj] != nil) && r.canName(nameOf(obj)) && r.declared(obj.Type()) == t {
				r.pkg.Aliases = append(r.pkg.Aliases, model.Alias{Type: t.Name, Via: nameOf(obj)})
				return t.Data
			}
		}
	}
	r.errorf(pos, "generated code in this package cannot name %s; export it, or an alias of it", t.Name)
	return t.Data
}

// runtimeType returns the name of t if package path declares it, and t's type
// argument if it has one.
func runtimeType(t types.Type, path string) (name string, arg types.Type) {
	named, ok := types.Unalias(t).(*types.Named)
	if !ok || named.Obj().Pkg() == nil || named.Obj().Pkg().Path() != path {
		return "", nil
	}
	if named.TypeArgs().Len() > 0 {
		arg = named.TypeArgs().At(0)
	}
	return named.Obj().Name(), arg
}

func isEntity(t types.Type) bool {
	name, _ := runtimeType(t, model.EntityPath)
	return name == "Entity"
}

// ofKind returns the data of t, which is or is part of expr, or reports that it is
// of none of the wanted kinds. A buffer is written ecs.Buffer[T]. role begins the message.
func (r *reader) ofKind(t types.Type, want []model.Kind, expr ast.Expr, role string) (model.Data, bool) {
	kind, elem := wrapped(t)
	if kind == model.Scoped && slices.Contains(want, kind) {
		state, ok := r.ofKind(elem, []model.Kind{kind.Info().Of}, expr, role)
		return model.Data{Name: state.Name, Kind: kind}, ok
	}
	if slices.Contains(want, kind) {
		t, want = elem, []model.Kind{kind}
	}
	switch d := r.declared(t); {
	case d == nil || !slices.Contains(want, d.Kind):
		r.reportWrongKind(want[0], t, expr, role)
	case d.Kind != kind && d.Kind.Info().Wrapper != "":
		r.errorf(expr.Pos(), "%s: %s is a %s's element, not a component; write ecs.%s[%[2]s]", role, r.show(d.Data), d.Kind.Info().Directive, d.Kind.Info().Wrapper)
	default:
		return r.use(d, expr.Pos()), true
	}
	return model.Data{}, false
}

// wrapped returns the kind and the element of a type such as ecs.Buffer[T], or 0 and t.
func wrapped(t types.Type) (model.Kind, types.Type) {
	if name, elem := runtimeType(t, model.ECSPath); elem != nil {
		for _, kind := range model.Kinds {
			if kind.Info().Wrapper == name {
				return kind, elem
			}
		}
	}
	return 0, t
}

// reportWrongKind reports that t, which is or is part of expr, is not of the wanted kind.
func (r *reader) reportWrongKind(want model.Kind, t types.Type, expr ast.Expr, role string) {
	if r.reportInvalid(t, expr) {
		return
	}
	if d := r.declared(t); d != nil && d.Kind.Info().Many && want == model.Plain {
		r.errorf(expr.Pos(), "%s: %s is %s, so an entity has no one value of it; read its links through a parameter ecs.Links[%[2]s], and write with=%[2]s to select the entities that have any",
			role, r.show(d.Data), article(d.Kind.String()))
		return
	}
	directive := strings.TrimSpace("//ecs:" + want.Info().Directive + " " + want.Info().Flag)
	remedy := "declare a named type for it, with " + directive
	if d := r.declared(t); d != nil {
		remedy = "it is " + article(d.Kind.String()) + ", so use another type"
		if d.Kind == model.State && want.IsComponent() {
			remedy = "it is a state, and the component that ends an entity with it is ecs.Scope[" + r.show(d.Data) + "]"
		}
		if d.Kind == model.Relation && want == model.ManyRelation {
			remedy = "it has one target, so take ecs.Lookup[" + r.show(d.Data) + "], or declare it " + directive
		}
		if info := d.Kind.Info(); info.Storage == model.InMembers {
			remedy = "it is " + article(info.Noun) + ", so " + info.Remedy
		}
	} else if named, ok := types.Unalias(t).(*types.Named); ok && named.Obj().Pkg() == r.Pkg && named.TypeArgs() == nil {
		remedy = "put " + directive + " above its declaration"
	} else if ok && named.Obj().Pkg() != nil && named.TypeArgs() == nil {
		remedy += ", or if package " + named.Obj().Pkg().Name() + " is yours, put that there and run ecsgen on it"
	}
	r.errorf(expr.Pos(), "%s: %s is not %s; %s", role, r.showType(t), article(want.String()), remedy)
}

// reportInvalid reports whether t failed to type-check and, if so, says where in expr.
func (r *reader) reportInvalid(t types.Type, expr ast.Expr) bool {
	if t != nil && t.Underlying() != types.Typ[types.Invalid] {
		return false
	}
	culprit, undefined := expr, false
	ast.Inspect(expr, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.SelectorExpr:
			if !undefined && r.Info.Uses[n.Sel] == nil {
				culprit, undefined = n, true
			}
			return false
		case *ast.Ident:
			if !undefined && r.Info.ObjectOf(n) == nil {
				culprit, undefined = n, true
			}
		}
		return true
	})
	name := types.ExprString(culprit)
	if !undefined {
		r.errorf(expr.Pos(), "%s is not a valid type; mend its declaration", name)
		return true
	}
	want := expectation{remedy: "declare it, or import its package", names: func(p *types.Package) []string {
		if p.Path() == model.ECSPath {
			return p.Scope().Names()
		}
		return append(r.typeNames(p), sortedKeys(r.index(p.Path()).queries)...)
	}}
	r.faultOf(name, culprit.Pos(), "undefined: %s; %s", name, r.remedy(r.fileAt(expr.Pos()), name, want))
	return true
}
