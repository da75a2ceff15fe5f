package decl

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/library"
	"github.com/ecsgen/ecsgen/internal/model"
)

// assumeWordPattern is wordPattern, but keeps what is in brackets together.
var assumeWordPattern = regexp.MustCompile(`[=,]|(?:[^=,\s\p{Z}(\[]|\([^)]*\)?|\[[^\]]*\]?)+`)

// parseAssume reads what follows the keyword, which starts at pos, and leaves the reason in d.text.
func (d *directive) parseAssume(rest string, pos token.Pos) []fault {
	options, reason, _ := strings.Cut(rest, "//")
	d.text = strings.TrimSpace(reason)
	faults := d.parseOptions(splitBy(assumeWordPattern, options, pos))
	switch {
	case d.text == "":
		return []fault{faultf(d.pos, "//ecs:assume needs a reason; end the line with one, as in //ecs:assume pure=noise // it only computes")}
	case len(d.values) == 0 && faults == nil:
		return []fault{faultf(d.pos, "//ecs:assume names nothing; write pure=, local= or concurrent=, and a package, func, type or method")}
	}
	return faults
}

var (
	listPattern = regexp.MustCompile(`\(([^()*]*)\)$`)
	// decoration is what people add to a name, as in (*lru.Cache[K, V]).Get, and which says nothing more.
	decoration = regexp.MustCompile(`\[[^\]]*\]|\(?\*|\)`)
)

// assumption returns what w, a value of a key of d, says, and the name in it, which is yet to be resolved.
func (d *directive) assumption(promise model.Promise, w word) (a model.Assumption, name string) {
	a, name = model.Assumption{Promise: promise, Text: promise.String() + "=" + w.text, Reason: d.text}, w.text
	if m := listPattern.FindStringSubmatch(name); m != nil {
		a.Listed, name = true, strings.TrimSuffix(name, m[0])
		for _, param := range strings.Fields(strings.ReplaceAll(m[1], ",", " ")) {
			a.Written = append(a.Written, param != "_")
		}
	}
	return a, decoration.ReplaceAllString(name, "")
}

// Shipped returns the assumptions that hold for every package.
var Shipped = sync.OnceValue(func() (list model.Assumptions) {
	names, _ := fs.Glob(library.Assumptions, "*/*")
	for _, name := range names {
		text, _ := library.Assumptions.ReadFile(name)
		f, err := parser.ParseFile(token.NewFileSet(), name, text, parser.ParseComments)
		if err != nil {
			panic(err)
		}
		list = append(list, readShipped(f)...)
	}
	slices.SortFunc(list, model.CompareAssumptions)
	return list
})

// readShipped resolves names by the imports of f alone, each of which has a name: its packages need not be at hand.
func readShipped(f *ast.File) (list model.Assumptions) {
	paths := map[string]string{}
	for _, spec := range f.Imports {
		paths[spec.Name.Name], _ = strconv.Unquote(spec.Path.Value)
	}
	for _, group := range f.Comments {
		for _, c := range group.List {
			d, faults := parseDirective(c)
			if faults != nil {
				panic(faults[0].msg)
			} else if d == nil {
				continue
			}
			for _, promise := range model.Promises {
				for _, w := range d.values[promise.String()] {
					a, name := d.assumption(promise, w)
					a.Name.PkgName, a.Name.Ident, _ = strings.Cut(name, ".")
					a.Name.Pkg = paths[a.Name.PkgName]
					list = append(list, a)
				}
			}
		}
	}
	return list
}

// readAssumptions reads the sites of //ecs:assume, and returns the others.
func (r *reader) readAssumptions(sites []site) []site {
	for _, s := range sites {
		for _, promise := range model.Promises {
			for _, w := range s.values[promise.String()] {
				r.readAssumption(s, promise, w)
			}
		}
	}
	slices.SortFunc(r.pkg.Assumptions, model.CompareAssumptions)
	return slices.DeleteFunc(sites, func(s site) bool { return s.keyword == assumeKeyword })
}

func (r *reader) readAssumption(s site, promise model.Promise, w word) {
	a, name := s.assumption(promise, w)
	a.Pos = r.pos(w.pos)
	pkg, obj := r.assumed(s.file, word{name, w.pos})
	if pkg == nil {
		return
	}
	fn, isFunc := obj.(*types.Func)
	named, isType := namedBy(obj)
	switch {
	case obj == nil:
		a.Name = model.Name{Pkg: pkg.Path(), PkgName: pkg.Name()}
	case isFunc:
		a.Name = funcName(fn)
	case isType:
		a.Name = nameOf(named.Obj())
	case isVariable(obj): // calls of the func or the interface in it
		a.Name = nameOf(obj)
	default:
		r.errorf(w.pos, "%s is no package, func, type or method; remove it", name)
		return
	}
	switch i := slices.IndexFunc(r.pkg.Assumptions, func(old model.Assumption) bool { return old.Name == a.Name }); {
	case i >= 0:
		r.errorf(w.pos, "%s names what %s already does; remove one", a.Text, r.pkg.Assumptions[i].Text)
	case promise == model.Handle && !isType:
		r.errorf(w.pos, "handle=%s is not a type; name a type, or write concurrent=", name)
	case a.Listed && (promise == model.Pure || promise == model.Handle):
		r.errorf(w.pos, "%s= takes no list of parameters; write %[1]s=%s, or use local=", promise, name)
	case len(a.Written) > 0 && !isFunc:
		r.errorf(w.pos, "%s is no func or method, so its list must be empty; write %[1]s()", name)
	case isFunc && len(a.Written) > fn.Signature().Params().Len():
		r.errorf(w.pos, "%s lists more parameters than it has; it is %s", w.text, r.showType(fn.Type()))
	default:
		r.pkg.Assumptions = append(r.pkg.Assumptions, a)
		if isType && promise != model.Handle {
			r.assumePromoted(a, named)
		}
	}
}

// assumePromoted extends a, which names t, to the methods that t embeds from its own package. Calls name those.
func (r *reader) assumePromoted(a model.Assumption, t *types.Named) {
	for sel := range types.NewMethodSet(types.NewPointer(t)).Methods() {
		fn := sel.Obj().(*types.Func)
		a.Name = funcName(fn)
		named := slices.ContainsFunc(r.pkg.Assumptions, func(old model.Assumption) bool { return old.Name == a.Name })
		if len(sel.Index()) > 1 && fn.Exported() && fn.Pkg() == t.Obj().Pkg() && !named {
			r.pkg.Assumptions = append(r.pkg.Assumptions, a)
		}
	}
}

// assumed returns the package that w starts with, and what the rest of w names in it, if there is a rest.
// The directive stands for the whole package, so the import may be any file's. It reports a nil package.
func (r *reader) assumed(home *ast.File, w word) (*types.Package, types.Object) {
	for _, f := range append([]*ast.File{home}, r.files...) {
		// An import path has dots of its own, so the longest start that names a package counts.
		for end := len(w.text); end > 0; end = strings.LastIndexByte(w.text[:end], '.') {
			if len(r.packagesNamed(f, w.text[:end])) == 0 {
				continue
			}
			pkg := r.packageNamed(f, word{w.text[:end], w.pos})
			if pkg == nil || end == len(w.text) {
				return pkg, nil
			}
			if obj := r.member(pkg, w, end); obj != nil {
				return pkg, obj
			}
			return nil, nil
		}
	}
	start := strings.LastIndexByte(w.text, '/') + 1
	first, _, _ := strings.Cut(w.text[start:], ".")
	first = w.text[:start] + first
	var names []string
	for _, f := range r.files {
		for _, im := range r.imports(f) {
			names = append(names, im.name)
		}
	}
	if r.Pkg.Scope().Lookup(first) != nil || first == r.Pkg.Name() {
		r.errorf(w.pos, "%s is this package's own, and //ecs:assume is for other modules; mark a function with //ecs:trust", w.text)
	} else {
		r.errorf(w.pos, "package %s imports no package %s; %s", r.Pkg.Name(), first, suggest(first, names, "import it (a blank import will do)"))
	}
	return nil, nil
}

// member returns the declaration or method of pkg that follows the dot at w.text[dot], or reports why not.
func (r *reader) member(pkg *types.Package, w word, dot int) types.Object {
	ident, method, isMethod := strings.Cut(w.text[dot+1:], ".")
	obj := pkg.Scope().Lookup(ident)
	if obj == nil || !obj.Exported() {
		exported := slices.DeleteFunc(pkg.Scope().Names(), func(name string) bool { return !token.IsExported(name) })
		r.errorf(w.pos, "package %s exports no %s; %s", pkg.Name(), ident, suggest(ident, exported, "name a func or type of it, or a method as Type.Method"))
		return nil
	}
	if !isMethod {
		return obj
	}
	var names []string
	if named, ok := namedBy(obj); ok {
		for _, t := range []types.Type{named, types.NewPointer(named)} {
			for sel := range types.NewMethodSet(t).Methods() {
				if sel.Obj().Name() == method {
					return sel.Obj()
				}
				names = append(names, sel.Obj().Name())
			}
		}
	}
	r.errorf(w.pos, "%s.%s has no method %s; %s", w.text[:dot], ident, method, suggest(method, names, "name one that it has"))
	return nil
}

// namedBy returns the type that obj declares, or is an alias of.
func namedBy(obj types.Object) (*types.Named, bool) {
	if _, ok := obj.(*types.TypeName); !ok {
		return nil, false
	}
	named, ok := types.Unalias(obj.Type()).(*types.Named)
	return named, ok && named.Obj().Pkg() != nil
}

func isVariable(obj types.Object) bool {
	_, ok := obj.(*types.Var)
	return ok
}

// funcName returns the name of fn, which for a method is "Type.Method".
func funcName(fn *types.Func) model.Name {
	name := ir.FuncName(fn)
	if fn.Pkg() == nil { // the method of error
		return model.Name{Ident: name.Ident}
	}
	return model.Name{Pkg: name.Pkg, PkgName: fn.Pkg().Name(), Ident: name.Ident}
}

// isHandle reports whether t is a handle, or a pointer to one.
func (r *reader) isHandle(t types.Type) bool {
	elem, _ := ir.Deref(t)
	named, ok := elem.(*types.Named)
	if !ok || named.Obj().Pkg() == nil {
		return false
	}
	name := nameOf(named.Obj())
	return r.pkg.Assumptions.IsHandle(name.Pkg, name.Ident) || r.shipped.IsHandle(name.Pkg, name.Ident)
}
