package derive

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/library"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/summarize"
)

// adapt gives a package's summary the credit that the standard library gets, and a user's code does not.
func adapt(pkg *ir.Package, src summarize.Source) {
	pkg.Standard = true
	forging := forgingFunctions(src)
	for _, f := range pkg.Funcs {
		made := map[ir.Reg]ir.Op{}
		for i, o := range f.Ops {
			made[o.Dst] = o
			if o.Code == ir.OpCall && o.Name.Pkg == "sync" && strings.HasPrefix(o.Name.Ident, "Pool.") {
				f.Ops[i].Name = library.OwnPool.Member(strings.TrimPrefix(o.Name.Ident, "Pool."))
			}
		}
		name := ir.Name{Pkg: src.Pkg.Path(), Ident: f.Ident}.Declared()
		f.Ops = slices.DeleteFunc(f.Ops, func(o ir.Op) bool {
			switch {
			case o.Code == ir.OpCallValue: // only the library's own tests set these
				return strings.Contains(o.Expr, "testHook") || strings.HasPrefix(o.Expr, "testingOnly")
			case o.Code != ir.OpNote:
				return fillsOwnVariables(o, made)
			case o.Kind == ir.MapOrder:
				return library.HidesMapOrder(name)
			}
			return strings.HasPrefix(o.Text, "uses unsafe.") && !forging[name.Ident]
		})
	}
}

// fillsOwnVariables reports whether o gives a package's own sync.Once a func that captures
// nothing. Made has the operation that sets each register.
func fillsOwnVariables(o ir.Op, made map[ir.Reg]ir.Op) bool {
	if o.Code != ir.OpCall || o.Name != (ir.Name{Pkg: "sync", Ident: "Once.Do"}) {
		return false
	}
	once, fn := made[o.Args[0]], made[o.Args[1]]
	if once.Code == ir.OpAddr {
		once = made[once.Src]
	}
	return once.Code == ir.OpGlobal && fn.Code == ir.OpClosure && len(fn.Args) == 0
}

// forgingFunctions returns those whose use of unsafe a summary cannot follow: they make a pointer
// from a number, or give memory a type that holds references. Other uses only move pointers.
func forgingFunctions(src summarize.Source) map[string]bool {
	forging := map[string]bool{ir.PackageInit: true}
	for _, f := range src.Files {
		for _, d := range f.Decls {
			if d, ok := d.(*ast.FuncDecl); ok {
				for n := range ast.Preorder(d) {
					if call, ok := n.(*ast.CallExpr); ok && forges(call, src.Info) {
						forging[ir.FuncName(src.Info.Defs[d.Name].(*types.Func)).Ident] = true
					}
				}
			}
		}
	}
	return forging
}

func forges(call *ast.CallExpr, info *types.Info) bool {
	if !info.Types[call.Fun].IsType() {
		return false
	}
	pointer := types.Typ[types.UnsafePointer]
	from, to := info.TypeOf(call.Args[0]).Underlying(), info.TypeOf(call).Underlying()
	if ptr, ok := to.(*types.Pointer); ok && from == pointer {
		return !isPlain(ptr.Elem())
	}
	return to == pointer && from == types.Typ[types.Uintptr]
}

// isPlain reports whether t holds only numbers and strings.
func isPlain(t types.Type) bool {
	switch t := t.Underlying().(type) {
	case *types.Basic:
		return t.Kind() != types.UnsafePointer
	case *types.Array:
		return isPlain(t.Elem())
	case *types.Struct:
		return !slices.ContainsFunc(slices.Collect(t.Fields()), func(f *types.Var) bool { return !isPlain(f.Type()) })
	}
	return false
}
