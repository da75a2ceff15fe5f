package lower

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/ecsgen/ecsgen/internal/generic"
	"github.com/ecsgen/ecsgen/internal/kernel/vectorize"
)

// A function is a declaration or a literal.
type function struct {
	name   string
	pkg    *Package
	file   *ast.File // nil for a literal
	syntax ast.Node
	sig    *types.Signature
	body   *ast.BlockStmt
	// changes holds the variables that are assigned to, or may be through a pointer.
	changes map[types.Object]bool
}

// findFunction returns the function "F" or the method "T.F" of pkg, or nil.
func findFunction(pkg *Package, name string) *function {
	for _, file := range pkg.Files {
		for _, d := range file.Decls {
			d, ok := d.(*ast.FuncDecl)
			if !ok {
				continue
			}
			if obj, ok := pkg.Info.Defs[d.Name].(*types.Func); ok && nameOf(obj) == name {
				return &function{name, pkg, file, d, obj.Signature(), d.Body, changedIn(pkg.Info, d)}
			}
		}
	}
	return nil
}

func literalFunction(pkg *Package, e *ast.FuncLit) *function {
	return &function{"a func literal", pkg, nil, e, pkg.Info.TypeOf(e).(*types.Signature), e.Body, changedIn(pkg.Info, e)}
}

// nameOf returns "F" for a function and "T.F" for a method.
func nameOf(f *types.Func) string {
	if recv := f.Signature().Recv(); recv != nil {
		if named := namedBehind(recv.Type()); named != nil {
			return named.Obj().Name() + "." + f.Name()
		}
	}
	return f.Name()
}

// namedBehind returns the named type that t is or points to, or nil.
func namedBehind(t types.Type) *types.Named {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		t = pointer.Elem()
	}
	named, _ := types.Unalias(t).(*types.Named)
	return named
}

func isPointer(t types.Type) bool {
	_, ok := t.Underlying().(*types.Pointer)
	return ok
}

// params returns the parameters, receiver first.
func (f *function) params() []*types.Var {
	params := slices.Collect(f.sig.Params().Variables())
	if f.sig.Recv() != nil {
		params = slices.Insert(params, 0, f.sig.Recv())
	}
	return params
}

// changedIn returns the variables that code within n assigns to or takes the address of.
func changedIn(info *types.Info, n ast.Node) map[types.Object]bool {
	changed := map[types.Object]bool{}
	mark := func(exprs ...ast.Expr) {
		for _, e := range exprs {
			if id := holder(info, e); id != nil && info.Uses[id] != nil {
				changed[info.Uses[id]] = true
			}
		}
	}
	for n := range ast.Preorder(n) {
		switch n := n.(type) {
		case *ast.AssignStmt:
			mark(n.Lhs...)
		case *ast.IncDecStmt:
			mark(n.X)
		case *ast.RangeStmt:
			mark(n.Key, n.Value)
		case *ast.SliceExpr:
			if t := info.TypeOf(n.X); !isSlice(t) && !isPointer(t) {
				mark(n.X)
			}
		case *ast.UnaryExpr:
			if n.Op == token.AND {
				mark(n.X)
			}
		case *ast.SelectorExpr:
			s := info.Selections[n]
			if s != nil && s.Kind() == types.MethodVal && !isPointer(s.Recv()) && isPointer(s.Obj().(*types.Func).Signature().Recv().Type()) {
				mark(n.X)
			}
		}
	}
	return changed
}

// holder returns the variable that e is a part of, or nil if e is behind a pointer or a slice.
func holder(info *types.Info, e ast.Expr) *ast.Ident {
	var whole ast.Expr
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		return e
	case *ast.SelectorExpr:
		whole = e.X
	case *ast.IndexExpr:
		whole = e.X
	default:
		return nil
	}
	if t := info.TypeOf(whole); t != nil {
		switch t.Underlying().(type) {
		case *types.Pointer, *types.Slice:
			return nil
		}
	}
	return holder(info, whole)
}

// A frame is one inlined call.
type frame struct {
	fn       *function
	caller   *frame
	call     ast.Node // in the caller
	outer    *frame   // whose variables a literal sees
	typeArgs generic.Args

	vars    map[types.Object]*object
	results []*object
	end     *vectorize.Label
	targets []target
	// escape stands in for an exit while the body of a range over a func is lowered.
	escape func(to *vectorize.Label)
}

func newFrame(fn *function, caller *frame, call ast.Node) *frame {
	return &frame{fn: fn, caller: caller, call: call, vars: map[types.Object]*object{}}
}

// declared returns the frame's function or, for a literal, the declaration that it is in.
func (f *frame) declared() *function {
	for f.outer != nil {
		f = f.outer
	}
	return f.fn
}

func (f *frame) lookup(v types.Object) *object {
	for ; f != nil; f = f.outer {
		if o := f.vars[v]; o != nil {
			return o
		}
	}
	return nil
}

func (l *lowerer) info() *types.Info { return l.frame.fn.pkg.Info }

func (l *lowerer) typeOf(e ast.Expr) types.Type {
	return l.frame.concrete(types.Default(l.info().TypeOf(e)))
}

// concrete returns t with the call's type arguments in place of their parameters.
func (f *frame) concrete(t types.Type) types.Type { return f.typeArgs.Concrete(t) }

func (f *frame) concreteList(list *types.TypeList) []types.Type { return f.typeArgs.ConcreteList(list) }
