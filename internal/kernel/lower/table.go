package lower

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"
)

// table returns the value of a package variable that generated code cannot name, or nil unless it is as
// good as a constant: numbers that nothing ever changes, in a package whose every file is guarded.
func (l *lowerer) table(n ast.Node, v *types.Var) *object {
	pkg := l.frame.fn.pkg
	if !pkg.Sealed || v.Exported() || pkg.Types != v.Pkg() || !isNumeric(v.Type()) || strings.Contains(pkg.OtherCode, v.Name()) {
		return nil
	}
	var spec *ast.ValueSpec
	for _, file := range pkg.Files {
		if changedIn(pkg.Info, file)[v] {
			return nil
		}
		for n := range ast.Preorder(file) {
			if s, ok := n.(*ast.ValueSpec); ok && s.Pos() <= v.Pos() && v.Pos() < s.End() {
				spec = s
			}
		}
	}
	if len(spec.Values) != len(spec.Names) {
		return nil
	}
	value := spec.Values[slices.IndexFunc(spec.Names, func(id *ast.Ident) bool { return id.Pos() == v.Pos() })]
	if !isLiteral(pkg.Info, value) || l.guardDeclaration(pkg, v.Name()) != nil {
		return nil
	}
	l.frame = newFrame(&function{name: v.Name(), pkg: pkg, syntax: spec}, l.frame, n)
	o := l.value(value)
	l.frame = l.frame.caller
	return o
}

// isLiteral reports whether e is a constant, or a struct or an array of them.
func isLiteral(info *types.Info, e ast.Expr) bool {
	switch e := e.(type) {
	case *ast.KeyValueExpr:
		return isLiteral(info, e.Value)
	case *ast.CompositeLit:
		return !slices.ContainsFunc(e.Elts, func(element ast.Expr) bool { return !isLiteral(info, element) })
	}
	return info.Types[e].Value != nil
}

// isNumeric reports whether t is a number or a bool, or is made of nothing else.
func isNumeric(t types.Type) bool {
	switch u := t.Underlying().(type) {
	case *types.Array:
		return isNumeric(u.Elem())
	case *types.Struct:
		return !slices.ContainsFunc(slices.Collect(u.Fields()), func(f *types.Var) bool { return !isNumeric(f.Type()) })
	}
	return isBasic(t)
}
