package analysis

import (
	"go/ast"
	"go/types"
	"maps"
	"slices"
	"strings"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
	"github.com/ecsgen/ecsgen/internal/model"
)

// checkQueryUsers guards read-only fields and columns in the functions that
// are not systems.
func (c *checker) checkQueryUsers() {
	users := c.queryUsers()
	if pkg := c.model(c.path); pkg != nil {
		for _, sys := range systemsAndHooks(pkg) {
			delete(users, irName(sys.Func()))
		}
	}
	names := slices.SortedFunc(maps.Keys(users), func(a, b ir.Name) int { return int(users[a].Pos() - users[b].Pos()) })
	for _, name := range names {
		d := users[name]
		s := c.newSubject("function "+d.Name.Name, name, c.position(d.Name.Pos()))
		s.lenient = true
		unknown := pointerOrCopy(s.add(region{role: unrelated}), false)
		var args []string
		for _, v := range s.variables {
			args = append(args, c.rowsModel(v.Type(), unknown))
		}
		s.check(callModel(name, args...))
	}
}

// rowsModel returns the model of a value of type t, if it is or points to rows of a query.
func (c *checker) rowsModel(t types.Type, otherwise string) string {
	if q := c.queryOf(t); q != nil {
		return rowModel(q)
	}
	switch t := types.Unalias(t).(type) {
	case *types.Pointer, *types.Slice:
		if q := c.queryOf(t.(interface{ Elem() types.Type }).Elem()); q != nil {
			return "fresh(" + rowModel(q) + ")"
		}
	}
	return otherwise
}

// queryUsers returns the functions that select from a query, a chunk or a row,
// or that use what such a function returns.
func (c *checker) queryUsers() map[ir.Name]*ast.FuncDecl {
	users := map[ir.Name]*ast.FuncDecl{}
	callers := map[ir.Name][]ir.Name{}
	var add func(name ir.Name)
	add = func(name ir.Name) {
		if users[name] == nil {
			users[name] = c.decls[name]
			if users[name].Type.Results != nil {
				for _, caller := range callers[name] {
					add(caller)
				}
			}
		}
	}
	var direct []ir.Name
	for name, d := range c.decls {
		for n := range ast.Preorder(d) {
			switch n := n.(type) {
			case *ast.SelectorExpr:
				if sel := c.Info.Selections[n]; sel != nil && c.isOfQuery(sel) {
					direct = append(direct, name)
				}
			case *ast.Ident:
				if fn, ok := c.Info.Uses[n].(*types.Func); ok && fn.Pkg() == c.Pkg {
					callers[ir.FuncName(fn)] = append(callers[ir.FuncName(fn)], name)
				}
			}
		}
	}
	for _, name := range direct {
		add(name)
	}
	return users
}

// isOfQuery reports whether sel selects from a query, a chunk or a row.
func (c *checker) isOfQuery(sel *types.Selection) bool {
	t := sel.Recv()
	if fn, ok := sel.Obj().(*types.Func); ok && !types.IsInterface(t) {
		t = fn.Signature().Recv().Type()
	}
	t, _ = ir.Deref(t)
	return c.queryOf(t) != nil || c.isGeneratedType(t)
}

// isGeneratedType reports whether t is the type of a query or of its chunks.
func (c *checker) isGeneratedType(t types.Type) bool {
	name := nameOf(t)
	return strings.HasSuffix(name.Ident, "Query") && c.query(name.Pkg, name.Ident, (*model.Query).TypeName) != nil ||
		strings.HasSuffix(name.Ident, "Chunk") && c.query(name.Pkg, name.Ident, (*model.Query).ChunkName) != nil
}
