package analysis

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"

	"golang.org/x/tools/go/analysis"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/library"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/solve"
)

// variationEdits returns the edits to this package that mend e, if there are any.
func (c *checker) variationEdits(e solve.Effect) []analysis.TextEdit {
	if e.Kind == ir.FMA && e.Variation.ProductIn == c.path {
		if edits := c.roundProduct(c.enclosing(e.Variation.Product)); edits != nil {
			return edits
		}
	}
	last := lastStep(e)
	if last.In.Pkg != c.path {
		return nil
	}
	path := c.enclosing(last.Pos)
	switch variance, _ := library.VarianceOf(last.Callee); {
	case e.Kind == ir.FMA && e.Variation.ProductIn != "":
		return c.roundOperand(path, e.Variation.Operand)
	case variance.Replacement != "":
		return c.useNum(path, variance.Replacement)
	}
	return nil
}

// enclosing returns the innermost operation, assignment or call that SSA form places at
// pos, and then the nodes around it, out to the file.
func (c *checker) enclosing(pos token.Pos) []ast.Node {
	path := c.nodesAround(pos)
	for i, n := range path {
		switch n := n.(type) {
		case *ast.BinaryExpr:
			if n.OpPos == pos {
				return path[i:]
			}
		case *ast.CallExpr:
			if n.Lparen == pos {
				return path[i:]
			}
		case *ast.AssignStmt, *ast.IncDecStmt:
			if n.Pos() == pos {
				return path[i:]
			}
		}
	}
	return nil
}

func insert(pos token.Pos, text string) analysis.TextEdit {
	return analysis.TextEdit{Pos: pos, End: pos, NewText: []byte(text)}
}

func (c *checker) roundProduct(path []ast.Node) []analysis.TextEdit {
	if len(path) == 0 {
		return nil
	}
	switch n := path[0].(type) {
	case ast.Expr:
		return c.convert(n, path)
	case *ast.AssignStmt:
		conversion, target := c.conversionOf(n.Lhs[0], path), types.ExprString(n.Lhs[0])
		if conversion == "" || !c.repeatable(n.Lhs[0]) {
			return nil
		}
		opening, closing := "", ")"
		if _, binary := n.Rhs[0].(*ast.BinaryExpr); binary {
			opening, closing = "(", "))"
		}
		text := fmt.Sprintf("= %s(%s %c %s", conversion, target, n.Tok.String()[0], opening)
		return []analysis.TextEdit{{Pos: n.TokPos, End: n.TokPos + 2, NewText: []byte(text)}, insert(n.End(), closing)}
	}
	return nil
}

// roundOperand converts the left (0) or right (1) side of a sum.
func (c *checker) roundOperand(path []ast.Node, side int) []analysis.TextEdit {
	if len(path) == 0 {
		return nil
	}
	switch n := path[0].(type) {
	case *ast.BinaryExpr:
		return c.convert([]ast.Expr{n.X, n.Y}[side], path)
	case *ast.AssignStmt:
		if side == 1 {
			return c.convert(n.Rhs[0], path)
		}
		conversion := c.conversionOf(n.Lhs[0], path)
		if conversion == "" || !c.repeatable(n.Lhs[0]) {
			return nil
		}
		text := fmt.Sprintf("= %s(%s) %c", conversion, types.ExprString(n.Lhs[0]), n.Tok.String()[0])
		edits := []analysis.TextEdit{{Pos: n.TokPos, End: n.TokPos + 2, NewText: []byte(text)}}
		if sum, ok := n.Rhs[0].(*ast.BinaryExpr); ok && sum.Op.Precedence() <= token.ADD.Precedence() {
			return nil // it would need parentheses, which other edits could close too
		}
		return edits
	}
	return nil
}

func (c *checker) convert(e ast.Expr, path []ast.Node) []analysis.TextEdit {
	conversion := c.conversionOf(e, path)
	if conversion == "" {
		return nil
	}
	return []analysis.TextEdit{insert(e.Pos(), conversion+"("), insert(e.End(), ")")}
}

// conversionOf returns how the file at the end of path spells the type of e, or "" if it cannot.
func (c *checker) conversionOf(e ast.Expr, path []ast.Node) string {
	var obj types.Object
	switch t := c.Info.TypeOf(e).(type) {
	case *types.Basic:
		obj = types.Universe.Lookup(t.Name())
	case interface{ Obj() *types.TypeName }:
		obj = t.Obj()
	}
	if obj == nil {
		return ""
	}
	if c.lookup(obj.Name(), e.Pos()) == obj {
		return obj.Name()
	}
	if obj.Pkg() != nil && obj.Exported() {
		if name := c.importName(path, obj.Pkg().Path(), e.Pos()); name != "" {
			return name + "." + obj.Name()
		}
	}
	return ""
}

func (c *checker) lookup(name string, pos token.Pos) types.Object {
	_, obj := c.Pkg.Scope().Innermost(pos).LookupParent(name, pos)
	return obj
}

// importName returns the name by which the code at pos knows an imported package, or "".
func (c *checker) importName(path []ast.Node, pkg string, pos token.Pos) string {
	for _, spec := range path[len(path)-1].(*ast.File).Imports {
		if name := c.Info.PkgNameOf(spec); name != nil && name.Imported().Path() == pkg && c.lookup(name.Name(), pos) == name {
			return name.Name()
		}
	}
	return ""
}

// repeatable reports whether e may be written out and evaluated a second time.
func (c *checker) repeatable(e ast.Expr) bool {
	for n := range ast.Preorder(e) {
		switch n := n.(type) {
		case *ast.CallExpr:
			if name, _ := n.Fun.(*ast.Ident); c.Info.Uses[name] != types.Universe.Lookup("len") && !c.Info.Types[n.Fun].IsType() {
				return false
			}
		case *ast.CompositeLit, *ast.UnaryExpr:
			return false
		}
	}
	return true
}

// useNum replaces the function of package math that path[0] calls by that of package num.
func (c *checker) useNum(path []ast.Node, function string) (edits []analysis.TextEdit) {
	if len(path) == 0 {
		return nil
	}
	call, ok := path[0].(*ast.CallExpr)
	if !ok {
		return nil
	}
	fun, ok := call.Fun.(*ast.SelectorExpr)
	if !ok || c.Info.Selections[fun] != nil || fun.Sel.Name != function {
		return nil
	}
	name := c.importName(path, library.NumPath, call.Pos())
	if name == "" {
		file := path[len(path)-1].(*ast.File)
		name = c.unusedName(file, "num")
		edits = append(edits, addImport(file, name, library.NumPath))
	}
	edits = append(edits, analysis.TextEdit{Pos: fun.X.Pos(), End: fun.X.End(), NewText: []byte(name)})
	if !slices.ContainsFunc(call.Args, func(arg ast.Expr) bool { return c.Info.Types[arg].Value == nil }) {
		edits = append(edits, insert(fun.End(), "[float64]")) // constants would make it an int
	}
	return edits
}

// unusedName returns a name like base that neither a file nor its package has.
func (c *checker) unusedName(file *ast.File, base string) string {
	taken := c.Pkg.Scope().Lookup(base) != nil || c.Info.Scopes[file].Lookup(base) != nil
	for n := range ast.Preorder(file) {
		if id, ok := n.(*ast.Ident); ok && id.Name == base && c.Info.Defs[id] != nil && c.Info.Defs[id].Parent() != nil {
			taken = true
		}
	}
	if taken {
		return c.unusedName(file, "ecs"+base)
	}
	return base
}

// addImport adds to a file that imports something. The tool that applies it removes those left unused.
func addImport(file *ast.File, name, path string) analysis.TextEdit {
	spec := strconv.Quote(path)
	if name != "num" {
		spec = name + " " + spec
	}
	first := file.Decls[0].(*ast.GenDecl)
	if first.Rparen.IsValid() {
		return insert(first.Rparen, "\t"+spec+"\n")
	}
	return insert(first.End(), "\nimport "+spec)
}

// mergeEdits returns the edits of both lists, each once.
func mergeEdits(a, b []analysis.TextEdit) []analysis.TextEdit {
	merged := slices.Clone(a)
	for _, e := range b {
		same := func(old analysis.TextEdit) bool {
			return old.Pos == e.Pos && old.End == e.End && bytes.Equal(old.NewText, e.NewText)
		}
		if !slices.ContainsFunc(a, same) {
			merged = append(merged, e)
		}
	}
	return merged
}
