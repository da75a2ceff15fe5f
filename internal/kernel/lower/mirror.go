package lower

import (
	"fmt"
	"go/types"
	"slices"
	"strings"

	"github.com/ecsgen/ecsgen/internal/kernel/ir"
)

// Generated code reaches the unexported fields of another package's struct through a
// mirror: a struct type of its own with the same fields, and so the same layout on every
// machine. That package's declarations must then be guarded. A body that only copies such
// a struct should not pay that, so a struct is mirrored only once a use has been refused.

// A fieldName identifies a field across type-checked copies of its package.
type fieldName struct{ pkg, name string }

func nameOfField(f *types.Var) fieldName { return fieldName{f.Pkg().Path(), f.Name()} }

// reveal has m, an unexported field of s, reached through a mirror, if one is wanted and will do.
func (l *lowerer) reveal(m *memory, s *types.Struct) bool {
	step := &m.steps[len(m.steps)-1]
	wanted := func(f *types.Var) bool { return l.chosen.mirrors[nameOfField(f)] }
	switch {
	case step.Name == "_":
		return false
	case slices.ContainsFunc(m.steps, func(outer ir.Step) bool { return outer.Mirror != "" }):
		return true // that spells out all that is inside it
	case !slices.ContainsFunc(slices.Collect(s.Fields()), wanted) || !isNumeric(s) || l.guardLayout(s) != nil:
		return false
	}
	step.Mirror = spellMirror(s)
	return true
}

// guardLayout guards the declarations that the layout of t depends on.
func (l *lowerer) guardLayout(t types.Type) error {
	if named, ok := types.Unalias(t).(*types.Named); ok {
		// Only the standard library has no source to be had, and what that exports stays as it is.
		if pkg, err := l.source(named.Obj().Pkg().Path()); err == nil {
			if err := l.guardDeclaration(pkg, named.Obj().Name()); err != nil {
				return err
			}
		}
	}
	switch u := t.Underlying().(type) {
	case *types.Array:
		return l.guardLayout(u.Elem())
	case *types.Struct:
		for f := range u.Fields() {
			if err := l.guardField(f); err != nil {
				return err
			}
			if err := l.guardLayout(f.Type()); err != nil {
				return err
			}
		}
	}
	return nil
}

func (l *lowerer) guardField(f *types.Var) error {
	if f.Exported() {
		return nil
	}
	pkg, err := l.source(f.Pkg().Path())
	if err != nil {
		return err
	}
	for _, name := range pkg.Types.Scope().Names() {
		if t, ok := pkg.Types.Scope().Lookup(name).(*types.TypeName); ok && declares(t.Type().Underlying(), f.Name()) {
			if err := l.guardDeclaration(pkg, name); err != nil {
				return err
			}
		}
	}
	return nil
}

// declares reports whether t spells out a struct with a field of this name.
func declares(t types.Type, field string) bool {
	switch t := t.(type) {
	case *types.Array:
		return declares(t.Elem(), field)
	case *types.Struct:
		return slices.ContainsFunc(slices.Collect(t.Fields()), func(f *types.Var) bool { return f.Name() == field || declares(f.Type(), field) })
	}
	return false
}

// spellMirror spells a numeric type with no declared name in it.
func spellMirror(t types.Type) string {
	switch u := t.Underlying().(type) {
	case *types.Array:
		return fmt.Sprintf("[%d]%s", u.Len(), spellMirror(u.Elem()))
	case *types.Struct:
		var fields strings.Builder
		for i := range u.NumFields() {
			name, typ := u.Field(i).Name(), spellMirror(u.Field(i).Type())
			if i+1 < u.NumFields() && spellMirror(u.Field(i+1).Type()) == typ {
				fields.WriteString(name + ", ")
			} else {
				fields.WriteString(name + " " + typ + "; ")
			}
		}
		return "struct{ " + strings.TrimSuffix(fields.String(), "; ") + " }"
	}
	basic, _ := basicType(t)
	return basic.String()
}
