package decl

import (
	"go/token"
	"go/types"
	"strings"

	"github.com/ecsgen/ecsgen/internal/model"
)

// A generatedName is a name that the output declares for users to use.
type generatedName struct {
	what   string
	remedy string // what to do other than renaming the user's declaration
}

// checkGeneratedNames reports each name of the user's that the output needs.
func (r *reader) checkGeneratedNames() {
	if r.pkg.Empty() {
		return
	}
	generated := map[string]generatedName{}
	add := func(name string, pos model.Pos, p generatedName) {
		if first, ok := generated[name]; ok {
			r.errorAt(pos, "%s would be generated twice, for %s and for %s; %s", name, first.what, p.what, p.remedy)
		}
		generated[name] = p
	}
	for _, q := range r.pkg.Queries {
		for _, name := range []string{q.TypeName(), q.ChunkName(), q.ConstructorName()} {
			add(name, q.Pos, generatedName{"query " + q.Name.Ident, "rename the query"})
		}
	}
	for _, s := range r.pkg.Schedules {
		p := generatedName{"schedule " + s.Name, "rename the schedule"}
		if s.Implicit {
			p = generatedName{"this package's systems", "name the schedule with //ecs:schedule Name above the package clause"}
		}
		add(s.Name, s.Pos, p)
	}
	r.eachHashName(add)

	check := func(name string, pos token.Pos, remedy string) {
		if p, ok := generated[name]; ok {
			r.errorf(pos, "%s clashes with the name that ecsgen generates for %s; %s, or %s", name, p.what, remedy, p.remedy)
		}
	}
	for _, f := range r.sources() {
		for id := range declarations(f) {
			check(id.Name, id.Pos(), "rename it")
			if strings.HasPrefix(id.Name, model.HashPrefix) {
				r.errorf(id.Pos(), "names that start with %s are ecsgen's; rename it, or delete this file if it is a copy of old output", model.HashPrefix)
			}
		}
		for _, spec := range f.Imports {
			obj := r.Info.PkgNameOf(spec)
			if obj == nil {
				continue
			}
			check(obj.Name(), spec.Pos(), "import the package under another name")
			if obj.Name() == "." {
				for _, name := range obj.Imported().Scope().Names() {
					if token.IsExported(name) {
						check(name, spec.Pos(), "import the package that brings it without the dot")
					}
				}
			}
		}
	}
}

// checkMarker reports a field or method that has the name of the type's marker method.
func (r *reader) checkMarker(s typeSite) {
	name := s.typ.Kind.Method()
	obj, index, _ := types.LookupFieldOrMethod(s.named, true, r.Pkg, name)
	if obj != nil && len(index) == 1 && r.fileAt(obj.Pos()) != nil {
		r.errorf(obj.Pos(), "%s.%s clashes with the method that ecsgen generates for %s; rename or remove it", s.typ.Name.Ident, name, article(s.typ.Kind.String()))
	}
}
