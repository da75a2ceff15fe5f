package decl

import (
	"go/token"
	"go/types"
	"reflect"
	"slices"

	"github.com/ecsgen/ecsgen/internal/model"
)

// This file judges types as package shape of the runtime does for files. The test in shape/savetest holds the two together.

// An Unsaveable is a part of a declared type that no file can hold.
type Unsaveable struct {
	Owner string // the declared type's identifier
	Path  string // from there, as in ".Frames[].Image"
	Type  string
	// Pos is that of the last field on the way that the owner's package declares, and Field is its name.
	// If there is none, it is the owner's.
	Pos   model.Pos
	Field string
}

// FindUnsaveable returns all such parts of a package's types, in source order.
func FindUnsaveable(m *model.Package, pkg *types.Package, fset *token.FileSet) (all []Unsaveable) {
	for _, t := range m.Types {
		obj := pkg.Scope().Lookup(t.Name.Ident)
		if obj == nil || t.Transient || t.Kind.Info().Storage == model.InMembers {
			continue
		}
		s := &saveSearch{pkg: pkg, fset: fset, seen: map[types.Type]bool{}}
		s.search(obj.Type(), Unsaveable{Owner: t.Name.Ident, Pos: model.PosOf(fset.Position(obj.Pos()))}, false)
		all = append(all, s.found...)
	}
	return all
}

type saveSearch struct {
	pkg   *types.Package
	fset  *token.FileSet
	seen  map[types.Type]bool
	found []Unsaveable
}

// search reports whether it has found anything in t. hidden is set behind another
// package's unexported field, where one finding is as good as all.
func (s *saveSearch) search(t types.Type, at Unsaveable, hidden bool) bool {
	t = types.Unalias(t)
	if s.seen[t] || marshalsItself(t) {
		return false
	}
	// A struct of the package's own is mended once, where it is declared. Any other type is looked at wherever it is used.
	s.seen[t] = true
	if _, isStruct := t.Underlying().(*types.Struct); !isStruct || !declaredIn(t, s.pkg) {
		defer delete(s.seen, t)
	}
	step := func(part types.Type, path string) bool {
		inner := at
		inner.Path += path
		return s.search(part, inner, hidden)
	}
	switch u := t.Underlying().(type) {
	case *types.Slice:
		return step(u.Elem(), "[]")
	case *types.Array:
		return step(u.Elem(), "[]")
	case *types.Map:
		inKey := step(u.Key(), "[key]")
		return inKey && hidden || step(u.Elem(), "[]") || inKey
	case *types.Struct:
		return s.searchFields(t, u, at, hidden)
	case *types.Basic:
		if u.Kind() != types.UnsafePointer {
			return false
		}
	}
	at.Type = types.TypeString(t, func(p *types.Package) string {
		if p == s.pkg {
			return ""
		}
		return p.Name()
	})
	s.found = append(s.found, at)
	return true
}

func (s *saveSearch) searchFields(t types.Type, u *types.Struct, at Unsaveable, hidden bool) (found bool) {
	if name, elem := runtimeType(t, model.ECSPath); name == "Buffer" {
		at.Path += "[]"
		return s.search(elem, at, hidden)
	}
	foundHidden := false
	for i := range u.NumFields() {
		f, inner := u.Field(i), at
		hides := hidden || f.Pkg() != s.pkg && !f.Exported()
		if f.Name() == "_" || hides && foundHidden || slices.Contains(slices.Collect(tagWords(reflect.StructTag(u.Tag(i)).Get("ecs"))), "transient") {
			continue
		}
		inner.Path += "." + f.Name()
		if f.Pkg() == s.pkg {
			inner.Pos, inner.Field = model.PosOf(s.fset.Position(f.Pos())), f.Name()
		}
		if s.search(f.Type(), inner, hides) {
			found, foundHidden = true, foundHidden || hides
		}
	}
	return found
}

func declaredIn(t types.Type, pkg *types.Package) bool {
	named, ok := t.(*types.Named)
	return ok && named.Obj().Pkg() == pkg
}

// receiverBase returns the type that t's methods are declared on.
func receiverBase(t types.Type) types.Type {
	if p, ok := t.Underlying().(*types.Pointer); ok {
		return p.Elem()
	}
	return t
}

// marshalsItself reports whether a file holds a value of t as its MarshalBinary gives it. Methods that may be an
// embedded field's do not count, as they would leave out the other fields, unless that is an entity and t has its own.
func marshalsItself(t types.Type) bool {
	if isTime(t) {
		return true
	}
	t = receiverBase(t)
	if u, ok := t.Underlying().(*types.Struct); ok {
		for f := range u.Fields() {
			if f.Embedded() && (hasMarshalling(f.Type()) || hasMarshalling(types.NewPointer(f.Type()))) && !marshalsAsEntity(receiverBase(f.Type())) {
				return false
			}
		}
	}
	return hasMarshalling(types.NewPointer(t)) && !marshalsAsEntity(t)
}

// isTime reports whether t is time.Time or is defined as it.
func isTime(t types.Type) bool {
	u, ok := t.Underlying().(*types.Struct)
	return ok && u.NumFields() > 0 && u.Field(0).Name() == "wall" && u.Field(0).Pkg().Path() == "time"
}

// marshalsAsEntity reports whether t is Entity, or has one of the two methods from an embedded one.
// outer are the structs that t is embedded in, which it may embed in turn.
func marshalsAsEntity(t types.Type, outer ...types.Type) bool {
	if isEntity(t) {
		return true
	}
	t = types.Unalias(t)
	u, ok := t.Underlying().(*types.Struct)
	if !ok || slices.Contains(outer, t) {
		return false
	}
	for f := range u.Fields() {
		if f.Embedded() && marshalsAsEntity(receiverBase(f.Type()), append(outer, t)...) {
			methods := types.NewMethodSet(types.NewPointer(t))
			return slices.ContainsFunc(slices.Collect(marshaler.Methods()), func(m *types.Func) bool {
				found := methods.Lookup(nil, m.Name())
				return found == nil || len(found.Index()) > 1
			})
		}
	}
	return false
}

func hasMarshalling(t types.Type) bool { return types.Implements(t, marshaler) }

// marshaler joins encoding.BinaryMarshaler and encoding.BinaryUnmarshaler, which a package need not import.
var marshaler = func() *types.Interface {
	data := types.NewParam(token.NoPos, nil, "", types.NewSlice(types.Typ[types.Byte]))
	err := types.NewParam(token.NoPos, nil, "", types.Universe.Lookup("error").Type())
	method := func(name string, params, results *types.Tuple) *types.Func {
		return types.NewFunc(token.NoPos, nil, name, types.NewSignatureType(nil, nil, nil, params, results, false))
	}
	return types.NewInterfaceType([]*types.Func{
		method("MarshalBinary", nil, types.NewTuple(data, err)),
		method("UnmarshalBinary", types.NewTuple(data), types.NewTuple(err)),
	}, nil).Complete()
}()
