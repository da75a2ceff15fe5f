package decl

import (
	"go/types"
	"strings"

	"github.com/ecsgen/ecsgen/internal/model"
)

// readReferences sets what d says about the references that a value of t holds.
func (r *reader) readReferences(d *model.Data, t types.Type) {
	walk := func(skip func(types.Type) bool) *referenceWalk {
		w := &referenceWalk{r: r, skip: skip, seen: map[types.Type]bool{}, targets: map[string]bool{}, interior: map[string]bool{}}
		if d.Kind.IsComponent() {
			w.own(t, map[types.Type]bool{})
		} else {
			w.follow(t)
		}
		return w
	}
	w := walk(func(types.Type) bool { return false })
	d.Owns = w.owns
	switch {
	case w.anything:
		d.References, d.Reaches = true, []string{model.AnyMemory}
	case len(w.targets) > 0:
		d.References, d.Reaches, d.Interior = true, sortedKeys(w.targets), sortedKeys(w.interior)
	}
	if d.References {
		others := walk(r.isHandle)
		d.Handles = !others.anything && len(others.targets) == 0
	}
}

// A referenceWalk collects the memory that a type's references lead to.
type referenceWalk struct {
	r                 *reader
	skip              func(types.Type) bool
	seen              map[types.Type]bool
	targets, interior map[string]bool
	anything, owns    bool
}

// own is follow for memory that belongs to one entity, as that of its owned fields does too.
func (w *referenceWalk) own(t types.Type, seen map[types.Type]bool) {
	if seen[t] || w.skip(t) {
		return
	}
	seen[t] = true
	st, ok := element(t).(*types.Struct)
	if !ok || w.r.opaque(innermost(t)) {
		w.follow(t)
		return
	}
	for i := range st.NumFields() {
		if !Owned(st, i) {
			w.own(st.Field(i).Type(), seen)
			continue
		}
		w.owns = true
		switch u := st.Field(i).Type().Underlying().(type) {
		case *types.Slice:
			w.own(u.Elem(), seen)
		case *types.Map:
			w.own(u.Key(), seen)
			w.own(u.Elem(), seen)
		}
	}
}

// follow visits each reference that a value of t holds.
func (w *referenceWalk) follow(t types.Type) {
	if w.anything || w.seen[t] || w.skip(t) {
		return
	}
	w.seen[t] = true
	if w.r.opaque(t) {
		w.anything = true
		return
	}
	switch u := t.Underlying().(type) {
	case *types.Basic:
		w.anything = u.Kind() == types.UnsafePointer
	case *types.Array:
		w.follow(u.Elem())
	case *types.Struct:
		for f := range u.Fields() {
			w.follow(f.Type())
		}
	case *types.Pointer:
		w.target(u.Elem())
	case *types.Slice:
		w.target(u.Elem())
	case *types.Map:
		w.targets["map["+memoryName(u.Key(), 1)+"]"+memoryName(u.Elem(), 1)] = true
		w.follow(u.Key())
		w.follow(u.Elem())
	case *types.Chan:
		w.targets["chan "+memoryName(u.Elem(), 1)] = true
		w.follow(u.Elem())
	default:
		w.anything = true
	}
}

// target records addressable memory of type t.
func (w *referenceWalk) target(t types.Type) {
	w.targets[memoryName(t, 2)] = true
	w.fields(t)
	w.follow(t)
}

func (w *referenceWalk) fields(t types.Type) {
	if st, ok := element(t).(*types.Struct); ok {
		for f := range st.Fields() {
			w.interior[memoryName(f.Type(), 2)] = true
			w.fields(f.Type())
		}
	}
}

// element returns t's underlying type, or for an array its innermost element's.
func element(t types.Type) types.Type { return innermost(t).Underlying() }

// innermost returns t, or for an array the type of its innermost element.
func innermost(t types.Type) types.Type {
	if a, ok := t.Underlying().(*types.Array); ok {
		return innermost(a.Elem())
	}
	return t
}

// memoryName gives equal names to any two types that could be the same memory.
// Conversions change a pointer's type but not the underlying one, and turn
// slices into arrays, so names and lengths are left out. Below depth levels it
// stops, which errs towards equal.
func memoryName(t types.Type, depth int) string {
	if depth < 0 {
		return "_"
	}
	switch u := element(t).(type) {
	case *types.Basic:
		return types.Typ[u.Kind()].Name()
	case *types.Pointer:
		return "*" + memoryName(u.Elem(), depth-1)
	case *types.Slice:
		return "[]" + memoryName(u.Elem(), depth-1)
	case *types.Struct:
		var fields []string
		for f := range u.Fields() {
			fields = append(fields, f.Name()+" "+memoryName(f.Type(), depth-2))
		}
		return "struct{" + strings.Join(fields, "; ") + "}"
	}
	return "_"
}

// cgoPrefix begins the name that cgo gives to a C type.
const cgoPrefix = "_Ctype_"

// opaque reports whether t is invalid, generated, or another package's C type.
// They are treated alike, as a generated type is invalid while the output is
// hidden, and a C type is where its headers are missing.
func (r *reader) opaque(t types.Type) bool {
	if t.Underlying() == types.Typ[types.Invalid] {
		return true
	}
	named, ok := types.Unalias(t).(*types.Named)
	if !ok || named.Obj().Pkg() == nil {
		return false
	}
	name := named.Obj().Name()
	if strings.HasPrefix(name, cgoPrefix) {
		return named.Obj().Pkg() != r.Pkg
	}
	if base, ok := strings.CutSuffix(name, "Chunk"); ok {
		name = base + "Query"
	}
	return r.index(named.Obj().Pkg().Path()).queries[name] != nil
}
