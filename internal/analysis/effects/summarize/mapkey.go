package summarize

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/library"
)

// The values of a map all differ in a field that holds their key, so a sort by that
// leaves no ties. It goes by types: a field is the key of a struct if each one that is put
// in any map, or a pointer to it, goes under that field's value, and the field then stays as it is.

// A Key names a field of a struct type.
type Key struct {
	Type  ir.Name
	Field string
}

// mapKeys tells which fields are keys, as far as one package shows.
type mapKeys struct {
	files    []*ast.File
	info     *types.Info
	verdicts map[*types.Var]bool
	relied   []Key
}

// structBehind returns the named struct that t is or points to, and its fields.
func structBehind(t types.Type) (*types.Named, []*types.Var) {
	elem, _ := ir.Deref(t)
	if named, ok := types.Unalias(elem).(*types.Named); ok && named.Obj().Pkg() != nil {
		if s, ok := named.Underlying().(*types.Struct); ok {
			return named, slices.Collect(s.Fields())
		}
	}
	return nil, nil
}

// rely reports whether a field of one of the package's own structs is its key. If so, the packages that import this one must keep it so.
func (m *mapKeys) rely(named *types.Named, field *types.Var) bool {
	if m == nil {
		return false
	}
	if _, known := m.verdicts[field]; !known {
		key := Key{ir.Name{Pkg: named.Obj().Pkg().Path(), Ident: named.Obj().Name()}, field.Name()}
		own := false
		for _, obj := range m.info.Defs {
			own = own || obj == named.Obj()
		}
		inserts, breach := key.Search(m.files, m.info)
		m.verdicts[field] = own && inserts && breach == nil
		if m.verdicts[field] {
			m.relied = append(m.relied, key)
		}
	}
	return m.verdicts[field]
}

// ReliedKeys returns the keys that a package's comparisons need in order to leave no ties.
func ReliedKeys(files []*ast.File, info *types.Info) []Key {
	m := scanMapOrder(files, info)
	for _, f := range files {
		for n := range ast.Preorder(f) {
			if d, ok := n.(*ast.FuncDecl); ok && d.Body != nil {
				m.totalFunc(d.Recv, d.Type, d.Body)
			} else if lit, ok := n.(*ast.FuncLit); ok {
				m.totalFunc(nil, lit.Type, lit.Body)
			}
		}
	}
	return m.keys.relied
}

// A keySearch goes through one package for one key.
type keySearch struct {
	Key
	info    *types.Info
	decls   map[*types.Func]*ast.FuncDecl
	inserts bool
}

// Search reports whether a package puts such a struct in a map under its key, and returns
// the first place where it may make two in one map alike in that field, or nil.
func (k Key) Search(files []*ast.File, info *types.Info) (inserts bool, breach ast.Node) {
	s := keySearch{Key: k, info: info, decls: map[*types.Func]*ast.FuncDecl{}}
	for _, f := range files {
		for _, d := range f.Decls {
			if d, ok := d.(*ast.FuncDecl); ok && d.Body != nil {
				s.decls[info.Defs[d.Name].(*types.Func)] = d
			}
		}
	}
	for _, f := range files {
		ast.PreorderStack(f, nil, func(n ast.Node, stack []ast.Node) bool {
			if breach == nil && !s.keeps(n, stack) {
				breach = n
			}
			return breach == nil
		})
	}
	return s.inserts, breach
}

// isElement reports whether t is the struct, or a pointer to it.
func (s *keySearch) isElement(t types.Type) bool {
	if t == nil {
		return false
	}
	named, _ := structBehind(t)
	return named != nil && named.Obj().Name() == s.Type.Ident && named.Obj().Pkg().Path() == s.Type.Pkg
}

func (s *keySearch) isMap(t types.Type) bool {
	if t == nil {
		return false
	}
	m, ok := t.Underlying().(*types.Map)
	return ok && s.isElement(m.Elem())
}

// keeps reports whether a node, apart from those in it, keeps the field a key.
func (s *keySearch) keeps(n ast.Node, stack []ast.Node) bool {
	switch n := n.(type) {
	case *ast.MapType: // its keys, or the slices that it holds, could be sorted together
		group, ok := s.info.TypeOf(n.Value).Underlying().(*types.Slice)
		return !s.isElement(s.info.TypeOf(n.Key)) && !(ok && s.isElement(group.Elem()))
	case *ast.Ident:
		return !s.hidesInsertions(n)
	case *ast.CompositeLit:
		return !s.isMap(s.info.TypeOf(n)) || !slices.ContainsFunc(n.Elts, func(e ast.Expr) bool {
			entry := e.(*ast.KeyValueExpr)
			return !s.isUnderKey(entry.Key, entry.Value, stack)
		})
	case *ast.AssignStmt:
		for i, target := range n.Lhs {
			if entry, ok := ast.Unparen(target).(*ast.IndexExpr); ok && s.isMap(s.info.TypeOf(entry.X)) {
				if len(n.Lhs) != len(n.Rhs) || !s.isUnderKey(entry.Index, n.Rhs[i], stack) {
					return false
				}
			} else if n.Tok != token.DEFINE && s.changesField(target) && !s.precedesInsertion(n, stack) {
				return false
			}
		}
	case *ast.IncDecStmt:
		return !s.changesField(n.X)
	case *ast.UnaryExpr:
		return n.Op != token.AND || s.owner(n.X) == nil
	case *ast.SelectorExpr: // a method may have a pointer receiver
		method := s.info.Selections[n]
		if method != nil && method.Kind() == types.MethodVal && s.owner(n.X) != nil {
			return !is[*types.Pointer](method.Obj().(*types.Func).Signature().Recv().Type())
		}
	}
	return true
}

// hidesInsertions reports whether an identifier names generic code that could put the struct in a map.
func (s *keySearch) hidesInsertions(id *ast.Ident) bool {
	instance, ok := s.info.Instances[id]
	if !ok || !slices.ContainsFunc(slices.Collect(instance.TypeArgs.Types()), func(t types.Type) bool { return s.isElement(t) || s.isMap(t) }) {
		return false
	}
	path := s.info.Uses[id].Pkg().Path()
	return path == "maps" && (id.Name == "Collect" || id.Name == "Insert") || !library.IsStandard(path) && !library.IsRuntime(path)
}

// owner returns x if e is the field of x, or a part of that.
func (s *keySearch) owner(e ast.Expr) ast.Expr {
	switch e := ast.Unparen(e).(type) {
	case *ast.IndexExpr:
		return s.owner(e.X)
	case *ast.SelectorExpr:
		if field := s.info.Selections[e]; field != nil && field.Kind() == types.FieldVal && e.Sel.Name == s.Field &&
			(s.isElement(field.Recv()) || len(field.Index()) > 1) { // one that is promoted may be the struct's
			return e.X
		}
		return s.owner(e.X)
	}
	return nil
}

// changesField reports whether an assignment to target may change the field of a struct that a map leads to.
func (s *keySearch) changesField(target ast.Expr) bool {
	t := s.info.TypeOf(target)
	return s.owner(target) != nil || s.isElement(t) && !is[*types.Pointer](t)
}

// precedesInsertion reports whether stmt sets the field of a struct that its block goes on to put in a map by that field or value.
func (s *keySearch) precedesInsertion(stmt *ast.AssignStmt, stack []ast.Node) bool {
	block, ok := stack[len(stack)-1].(*ast.BlockStmt)
	owner := s.owner(stmt.Lhs[0])
	if !ok || len(stmt.Lhs) > 1 || owner == nil {
		return false
	}
	return slices.ContainsFunc(block.List[slices.Index(block.List, ast.Stmt(stmt))+1:], func(later ast.Stmt) bool {
		insertion, ok := later.(*ast.AssignStmt)
		if !ok {
			return false
		}
		entry, ok := insertion.Lhs[0].(*ast.IndexExpr)
		return ok && s.isMap(s.info.TypeOf(entry.X)) && s.same(plain(insertion.Rhs[0]), owner) && s.same(entry.Index, stmt.Lhs[0])
	})
}

// plain strips parentheses, and a * or an &.
func plain(e ast.Expr) ast.Expr {
	switch e := ast.Unparen(e).(type) {
	case *ast.StarExpr:
		return plain(e.X)
	case *ast.UnaryExpr:
		if e.Op == token.AND {
			return plain(e.X)
		}
	}
	return ast.Unparen(e)
}

// unconverted strips the conversions that leave different values different.
func (s *keySearch) unconverted(e ast.Expr) ast.Expr {
	if call, ok := ast.Unparen(e).(*ast.CallExpr); ok && s.info.Types[call.Fun].IsType() && keepsValue(s.info.TypeOf(call.Args[0]), s.info.TypeOf(call)) {
		return s.unconverted(call.Args[0])
	}
	return ast.Unparen(e)
}

// same reports whether two expressions are spelt alike, and call nothing.
func (s *keySearch) same(a, b ast.Expr) bool {
	for n := range ast.Preorder(a) {
		if call, ok := n.(*ast.CallExpr); ok && !s.info.Types[call.Fun].IsType() {
			return false
		}
	}
	return types.ExprString(s.unconverted(a)) == types.ExprString(s.unconverted(b))
}

// isUnderKey reports whether value has key in its field.
func (s *keySearch) isUnderKey(key, value ast.Expr, stack []ast.Node) bool {
	if field, ok := s.unconverted(key).(*ast.SelectorExpr); ok && field.Sel.Name == s.Field && s.same(field.X, plain(value)) {
		s.inserts = true
		return true
	}
	given := s.fieldOf(value, stack[min(1, len(stack)-1)], maxCallDepth)
	ok := given != nil && s.same(key, given)
	s.inserts = s.inserts || ok
	return ok
}

// fieldOf returns the expression that gave a value its field, within a declaration, or nil.
func (s *keySearch) fieldOf(value ast.Expr, within ast.Node, depth int) ast.Expr {
	if depth == 0 {
		return nil
	}
	switch value := plain(value).(type) {
	case *ast.CompositeLit:
		_, fields := structBehind(s.info.TypeOf(value))
		for i, e := range value.Elts {
			if named, ok := e.(*ast.KeyValueExpr); ok && types.ExprString(named.Key) == s.Field {
				return named.Value
			} else if !ok && i < len(fields) && fields[i].Name() == s.Field {
				return e
			}
		}
	case *ast.IndexExpr:
		if s.isMap(s.info.TypeOf(value.X)) {
			return value.Index
		}
	case *ast.Ident:
		return s.fieldOfVariable(s.info.Uses[value], within, depth)
	case *ast.CallExpr:
		d := s.decls[typeutil.StaticCallee(s.info, value)]
		if d == nil || len(d.Body.List) != 1 {
			break
		}
		if r, ok := d.Body.List[0].(*ast.ReturnStmt); ok && len(r.Results) == 1 {
			given, _ := s.fieldOf(r.Results[0], d, depth-1).(*ast.Ident)
			i := slices.IndexFunc(parameterNames(nil, d.Type), func(param *ast.Ident) bool { return given != nil && s.info.Defs[param] == s.info.Uses[given] })
			if i >= 0 && i < len(value.Args) {
				return value.Args[i]
			}
		}
	}
	return nil
}

// fieldOfVariable is fieldOf for a local variable that is given a value just once.
func (s *keySearch) fieldOfVariable(variable types.Object, within ast.Node, depth int) (given ast.Expr) {
	is := func(e ast.Expr) bool {
		id, ok := e.(*ast.Ident)
		return ok && s.info.ObjectOf(id) == variable
	}
	for n := range ast.Preorder(within) {
		switch n := n.(type) {
		case *ast.RangeStmt:
			if is(n.Value) && n.Tok == token.DEFINE && s.isMap(s.info.TypeOf(n.X)) {
				given = n.Key
			}
		case *ast.AssignStmt:
			if i := slices.IndexFunc(n.Lhs, is); i >= 0 && (i >= len(n.Rhs) || s.info.Defs[n.Lhs[i].(*ast.Ident)] == nil) {
				return nil
			} else if i >= 0 {
				given = s.fieldOf(n.Rhs[i], within, depth-1)
			}
		}
	}
	return given
}
