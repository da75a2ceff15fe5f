package summarize

import (
	"go/ast"
	"go/token"
	"go/types"
	"maps"
)

// syntaxFacts are what a summary needs and SSA form does not keep.
type syntaxFacts struct {
	named           []*types.Named            // declared, but for interfaces
	elements        map[token.Pos]bool        // where composite literals set fields
	copies          map[token.Pos]bool        // the variables declared as x := y
	rounded         map[token.Pos]bool        // the operators and calls whose value a conversion rounds
	roundedOperands map[operand]bool          // the operands that are conversions
	constants       map[types.Object]ast.Expr // the values of those that the package declares
	mapOrder        *mapOrderFacts
}

// An operand is the left (0) or right (1) side of the operation at pos.
type operand struct {
	pos  token.Pos
	side int
}

func scanSyntax(files []*ast.File, info *types.Info) syntaxFacts {
	s := syntaxFacts{elements: map[token.Pos]bool{}, copies: map[token.Pos]bool{}, rounded: map[token.Pos]bool{}, roundedOperands: map[operand]bool{}, constants: map[types.Object]ast.Expr{}, mapOrder: scanMapOrder(files, info)}
	for _, f := range files {
		ast.Inspect(f, func(n ast.Node) bool {
			switch n := n.(type) {
			case *ast.TypeSpec:
				if t, ok := info.Defs[n.Name].Type().(*types.Named); ok && !n.Assign.IsValid() && !types.IsInterface(t) {
					s.named = append(s.named, t)
				}
			case *ast.ValueSpec:
				for i, name := range n.Names {
					if c, ok := info.Defs[name].(*types.Const); ok && i < len(n.Values) {
						s.constants[c] = n.Values[i]
					}
				}
			case *ast.CompositeLit:
				for _, e := range n.Elts {
					if kv, ok := e.(*ast.KeyValueExpr); ok {
						s.elements[kv.Colon] = true
					} else {
						s.elements[e.Pos()] = true
					}
				}
			case *ast.CallExpr:
				switch x := converted(n, info).(type) {
				case *ast.BinaryExpr:
					s.rounded[x.OpPos] = true
				case *ast.CallExpr:
					s.rounded[x.Lparen] = true
				case *ast.SelectorExpr:
					s.rounded[x.Sel.Pos()] = true
				}
			case *ast.BinaryExpr:
				for side, x := range []ast.Expr{n.X, n.Y} {
					if converted(x, info) != nil {
						s.roundedOperands[operand{n.OpPos, side}] = true
					}
				}
			case *ast.AssignStmt:
				if _, ok := n.Rhs[0].(*ast.Ident); ok && n.Tok == token.DEFINE {
					s.copies[n.Lhs[0].Pos()] = true
				}
				if converted(n.Rhs[0], info) != nil {
					s.roundedOperands[operand{n.Pos(), 1}] = true
				}
			}
			return true
		})
	}
	return s
}

// keepingConversions returns the types to build SSA form from. That drops float32(x) if x is of that
// type already, though it rounds x. So where x is a variable, which has no place of its
// own in [syntaxFacts.rounded], the conversion is given a type that differs only in name.
func (p *summarizer) keepingConversions(files []*ast.File) *types.Info {
	info := p.Info
	for _, f := range files {
		for n := range ast.Preorder(f) {
			call, ok := n.(*ast.CallExpr)
			if !ok || p.Info.Types[call].Value != nil {
				continue
			}
			result := p.Info.Types[call]
			x, variable := converted(call, p.Info).(*ast.Ident)
			if !variable || !isFloat(types.Unalias(result.Type)) || !types.Identical(p.Info.TypeOf(x), result.Type) {
				continue
			}
			if info == p.Info {
				info = new(*p.Info)
				info.Types = maps.Clone(info.Types)
			}
			renamed := types.NewNamed(types.NewTypeName(token.NoPos, nil, "rounded", nil), result.Type.Underlying(), nil)
			p.described[renamed], result.Type = p.describe(result.Type), renamed
			info.Types[call] = result
		}
	}
	return info
}

// converted returns x if e is T(x) for a basic type T, parentheses and signs aside.
func converted(e ast.Expr, info *types.Info) ast.Expr {
	call, ok := unsigned(e).(*ast.CallExpr)
	if !ok || len(call.Args) != 1 || !info.Types[call.Fun].IsType() || !is[*types.Basic](info.TypeOf(call)) {
		return nil
	}
	return unsigned(call.Args[0])
}

// unsigned strips parentheses and signs from e.
func unsigned(e ast.Expr) ast.Expr {
	e = ast.Unparen(e)
	if sign, ok := e.(*ast.UnaryExpr); ok && (sign.Op == token.SUB || sign.Op == token.ADD) {
		return unsigned(sign.X)
	}
	return e
}
