package summarize

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/library"
)

// soughtMethods are those that a formatter or a codec looks for on a value of unknown type.
var soughtMethods = slices.Concat(library.FormatMethods[ir.Slog], library.FormatMethods[ir.Codec], library.Observers)

// noteStored records that code outside tests assigns, to a field or a package variable, an
// interface that holds a value with a method such as String.
func (l *lowerer) noteStored(s *ssa.Store) {
	box, ok := s.Val.(*ssa.MakeInterface)
	if !ok || l.inTest(l.pos) {
		return
	}
	stored := ir.Stored{Type: l.describe(box.X.Type())}
	switch addr := s.Addr.(type) {
	case *ssa.FieldAddr:
		stored.Field = fieldPath(addr)
	case *ssa.Global:
		stored.Variable = ir.Name{Pkg: addr.Pkg.Pkg.Path(), Ident: addr.Name()}
	default:
		return
	}
	methods := types.NewMethodSet(box.X.Type())
	for _, ident := range soughtMethods {
		if sel := methods.Lookup(nil, ident); sel != nil {
			stored.Methods = append(stored.Methods, ir.FuncName(sel.Obj().(*types.Func)))
		}
	}
	known := slices.ContainsFunc(l.out.Stored, func(old ir.Stored) bool {
		return old.Field == stored.Field && old.Variable == stored.Variable && old.Type.String() == stored.Type.String()
	})
	if len(stored.Methods) > 0 && !known {
		l.out.Stored = append(l.out.Stored, stored)
	}
}
