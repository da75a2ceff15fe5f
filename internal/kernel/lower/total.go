package lower

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/ecsgen/ecsgen/internal/kernel/ir"
	"github.com/ecsgen/ecsgen/internal/kernel/vectorize"
)

// A resource in reduce= is a total as a whole. Of any other resource or chunk component only
// the parts that the body writes are, so that the lanes can still read the rest for themselves.

// A partName identifies a parameter, or a field in one.
type partName struct {
	param  int
	fields string
}

// partNames returns the names of m's parameter, and of each field on the way to m up to the first array or slice.
func partNames(m *memory) []partName {
	names := []partName{{param: m.root.Param}}
	for _, s := range m.steps {
		if s.Kind != ir.Field {
			break
		}
		names = append(names, partName{m.root.Param, names[len(names)-1].fields + "." + s.Name})
	}
	return names
}

// isShared reports whether m is in a parameter that all rows share, and that the system may write.
func (l *lowerer) isShared(m *memory) bool {
	return m.root.Role == ir.Data && m.root.Param >= 0 && !m.root.Column && l.system.Params[m.root.Param].Write
}

// wantTotal has the next try take m for a part of a total, if it can be one.
func (l *lowerer) wantTotal(m *memory) {
	if !l.isShared(m) || slices.ContainsFunc(m.steps, func(s ir.Step) bool { return s.Kind == ir.SliceIndex || s.Len > maxHeld }) {
		return
	}
	names := partNames(m)
	for i, name := range names {
		l.wanted.totals[name] = i == len(names)-1
	}
}

// chosenTotal reports whether m is a total, and whether it is one or holds one.
func (l *lowerer) chosenTotal(m *memory) (is, holds bool) {
	if names := partNames(m); l.isShared(m) && len(names) == len(m.steps)+1 {
		is, holds = l.chosen.totals[names[len(m.steps)]]
	}
	return is, holds
}

func (l *lowerer) holdsTotal(m *memory) bool {
	_, holds := l.chosenTotal(m)
	return holds
}

// asTotal returns m, under its parameter's other root if it is a total.
func (l *lowerer) asTotal(m *memory) *memory {
	if is, _ := l.chosenTotal(m); !is {
		return m
	}
	key := fmt.Sprint("total ", m.root.Param)
	if l.globals[key] == nil {
		root := *m.root
		root.Role = ir.Total
		l.globals[key] = &root
	}
	total := *m
	total.root = l.globals[key]
	return &total
}

func (o *object) isTotalSlice() bool {
	return isSlice(o.typ) && o.mem != nil && o.mem.root.Role == ir.Total
}

// lengthOfTotal has Go read the length of a slice in a total, in its turn among the appends.
func (l *lowerer) lengthOfTotal(n ast.Node, list *memory) *vectorize.Var {
	l.requireOriginal(n, list)
	return l.read(n, list.length(), ir.Ordered)
}

func (l *lowerer) requireOriginal(n ast.Node, list *memory) {
	if list.copied {
		l.refuse(n, "it uses a copy of a slice in %[1]s, which it may write; reach the slice through the pointer %[1]s, or remove simd", list.root.Name)
	}
}

// appendsToTotal lowers s if it is list = append(list, ...), for a list in a resource of reduce=.
func (l *lowerer) appendsToTotal(s *ast.AssignStmt) bool {
	call, _ := ast.Unparen(s.Rhs[0]).(*ast.CallExpr)
	if s.Tok != token.ASSIGN || len(s.Lhs) != 1 || call == nil || !l.info().Types[call.Fun].IsBuiltin() ||
		types.ExprString(call.Fun) != "append" || types.ExprString(call.Args[0]) != types.ExprString(s.Lhs[0]) {
		return false
	}
	list, again := l.expr(s.Lhs[0]), l.expr(call.Args[0])
	if m := list.mem; m == nil || m.root.Role != ir.Total || !l.system.Params[m.root.Param].Reduce {
		l.refuse(call, "it appends to a slice that is not in a resource of reduce=; collect the values in one, or remove simd")
	}
	l.requireOriginal(call, list.mem)
	first := &object{typ: again.typ, code: &code{}}
	l.writeMemory(first.code, s, again.mem)
	args := append([]*object{first}, l.values(call.Args[1:])...)
	c := &code{}
	l.writeMemory(c, s, list.mem)
	c.text(" = ")
	c.name(implPackage, "Append")
	l.writeArgs(c, call, args, l.writeValue)
	l.run(c, ir.Code{Kind: ir.Effect}, ir.Bool)
	return true
}
