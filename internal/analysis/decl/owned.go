package decl

import (
	"go/types"
	"iter"
	"reflect"
	"slices"
	"strings"

	"github.com/ecsgen/ecsgen/internal/model"
)

const ownedTag = "owned"

// Owned reports whether the i'th field of st is a slice or map tagged `ecs:"owned"`.
func Owned(st *types.Struct, i int) bool { return taggedOwned(st, i) && ownable(st.Field(i).Type()) }

func taggedOwned(st *types.Struct, i int) bool {
	return slices.Contains(slices.Collect(tagWords(reflect.StructTag(st.Tag(i)).Get("ecs"))), ownedTag)
}

func tagWords(tag string) iter.Seq[string] {
	return strings.FieldsFuncSeq(tag, func(r rune) bool { return r == ',' || r == ' ' })
}

func ownable(t types.Type) bool {
	switch t.Underlying().(type) {
	case *types.Slice, *types.Map:
		return true
	}
	return false
}

// ownedRemedy says what to do about the tag on a field of type t, which is not ownable.
func ownedRemedy(t types.Type) string {
	switch u := element(t).(type) {
	case *types.Struct:
		return "move the tag to the slices and maps inside it"
	case *types.Slice, *types.Map:
		return "make each element of the array a struct with an owned field"
	case *types.Pointer:
		if ownable(u.Elem()) {
			return "hold the slice or map itself"
		}
		return "hold the value itself, which is then copied with the rest"
	}
	return "remove the tag"
}

// checkOwner reports the owned fields that are written in the declaration of a type
// which is no component. Such a type may still hold a struct that has some, as a template.
func (r *reader) checkOwner(s typeSite) {
	t := s.typ
	st, ok := s.named.Underlying().(*types.Struct)
	if !ok || t.Kind.IsComponent() {
		return
	}
	for i := range st.NumFields() {
		switch f := st.Field(i); {
		case !Owned(st, i) && (t.Kind != model.Bundle || !taggedOwned(st, i)), f.Pos() < s.spec.Pos() || f.Pos() >= s.spec.End():
		case t.Kind == model.Bundle:
			r.errorf(f.Pos(), "field %s of bundle %s is a whole component, so it cannot be owned; move the tag to a slice or map field of the component", f.Name(), t.Name.Ident)
		default:
			r.errorf(f.Pos(), "field %s of %s %s belongs to no entity, so it cannot be owned; remove the tag, and copy with slices.Clone or maps.Clone where it must not be shared", f.Name(), t.Kind, t.Name.Ident)
		}
	}
}
