package summarize

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strconv"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/library"
)

// A sort hides the order that a map gave it only if no two different elements tie.
// To prove that, the comparison is run on two symbols. Each question that it asks
// of them is answered in every way, and wherever the run ends in a tie, the answers
// must have said that the elements are equal in every field.

// Bounds on one proof.
const (
	maxTrials    = 5000
	maxCallDepth = 4
)

// A term spells a value in terms of the two elements. Terms that are spelt alike are equal.
type term = string

const (
	first, second term = "‹a›", "‹b›"
	zero          term = "0"
	yes, no       term = "true", "false"
)

// A trial is one run of a comparison.
type trial struct {
	*mapOrderFacts
	choices, limits []int            // the answer to each question in turn, and how many it has
	asked           int              // how many have been used
	answers         map[[2]term]int  // how the first term compares with the second
	signs           map[term][2]term // the results of three-way comparisons
	unknowns        int              // expressions that it has no term for
	depth           int
	failed          bool // it met code that it cannot run
}

// variables holds the terms of a function's parameters and locals.
type variables map[types.Object]term

// alwaysOrders reports whether tie is false for any two values of type t that differ.
func (m *mapOrderFacts) alwaysOrders(t types.Type, tie func(*trial) bool) bool {
	var choices, limits []int
	for range maxTrials {
		run := &trial{mapOrderFacts: m, choices: choices, limits: limits, answers: map[[2]term]int{}, signs: map[term][2]term{}}
		if tie(run) && !run.knownEqual(first, second, t) && !run.haveOneKey(t) || run.failed {
			return false
		}
		choices, limits = run.choices, run.limits
		for len(choices) > 0 && choices[len(choices)-1] == limits[len(choices)-1]-1 {
			choices, limits = choices[:len(choices)-1], limits[:len(choices)-1]
		}
		if len(choices) == 0 {
			return true
		}
		choices[len(choices)-1]++
	}
	return false
}

func parameterNames(recv *ast.FieldList, sig *ast.FuncType) (names []*ast.Ident) {
	for _, list := range []*ast.FieldList{recv, sig.Params} {
		for i := 0; list != nil && i < len(list.List); i++ {
			names = append(names, list.List[i].Names...)
			if len(list.List[i].Names) == 0 {
				names = append(names, nil)
			}
		}
	}
	return names
}

// totalFunc reports whether a function is a three-way comparison that orders any two different values.
func (m *mapOrderFacts) totalFunc(recv *ast.FieldList, sig *ast.FuncType, body *ast.BlockStmt) bool {
	params := parameterNames(recv, sig)
	if len(params) != 2 || slices.Contains(params, nil) || sig.Results.NumFields() != 1 || m.info.TypeOf(sig.Results.List[0].Type) != types.Typ[types.Int] {
		return false
	}
	a, b := m.object(params[0]), m.object(params[1])
	return types.Identical(a.Type(), b.Type()) && m.alwaysOrders(a.Type(), func(t *trial) bool {
		less := func(x, y term) bool { return t.compare(t.call(body, variables{a: x, b: y}), zero) < 0 }
		return less(first, second) == less(second, first)
	})
}

// totalExpr is totalFunc for a literal, or the name of a function.
func (m *mapOrderFacts) totalExpr(e ast.Expr) bool {
	if lit, ok := m.definition(e).(*ast.FuncLit); ok {
		return m.totalFunc(nil, lit.Type, lit.Body)
	}
	call := &ast.CallExpr{Fun: e}
	if d := m.declOf(call); d != nil {
		return m.totalFunc(d.Recv, d.Type, d.Body)
	}
	name, _ := calledName(call, m.info)
	return library.ComparesTotally(name)
}

// totalLess reports whether less, as sort.Slice takes it, orders any two different elements of slice.
func (m *mapOrderFacts) totalLess(slice, less ast.Expr) bool {
	lit, ok := m.definition(less).(*ast.FuncLit)
	s, isSlice := termOf[*types.Slice](m.info.TypeOf(slice))
	if !ok || !isSlice {
		return false
	}
	params := parameterNames(nil, lit.Type)
	i, j := m.object(params[0]), m.object(params[1])
	return m.alwaysOrders(s.Elem(), func(t *trial) bool {
		a, b := t.value(slice, nil)+"@"+first, t.value(slice, nil)+"@"+second
		return t.holds(t.call(lit.Body, variables{i: a, j: b})) == t.holds(t.call(lit.Body, variables{i: b, j: a}))
	})
}

func (t *trial) choose(limit int) int {
	if t.asked == len(t.choices) {
		t.choices, t.limits = append(t.choices, 0), append(t.limits, limit)
	}
	t.asked++
	return t.choices[t.asked-1]
}

// compare returns the sign of x - y.
func (t *trial) compare(x, y term) int {
	number, err := strconv.Atoi(x)
	switch operands, threeWay := t.signs[x]; {
	case x == y:
		return 0
	case threeWay && y == zero:
		return t.compare(operands[0], operands[1])
	case y == zero && err == nil:
		return cmp.Compare(number, 0)
	case x == zero, y != zero && x > y:
		return -t.compare(y, x)
	}
	key := [2]term{x, y}
	if _, ok := t.answers[key]; !ok {
		t.answers[key] = t.choose(3) - 1
	}
	return t.answers[key]
}

// holds returns the value of a boolean.
func (t *trial) holds(x term) bool {
	if x == yes || x == no {
		return x == yes
	}
	key := [2]term{x, no}
	if _, ok := t.answers[key]; !ok {
		t.answers[key] = t.choose(2)
	}
	return t.answers[key] == 1
}

// knownEqual reports whether the answers so far make x and y, of type typ, the same.
func (t *trial) knownEqual(x, y term, typ types.Type) bool {
	if sign, ok := t.answers[[2]term{x, y}]; ok {
		return sign == 0
	}
	switch u := typ.Underlying().(type) {
	case *types.Struct:
		for f := range u.Fields() {
			if !t.knownEqual(x+"."+f.Name(), y+"."+f.Name(), f.Type()) {
				return false
			}
		}
		return true
	case *types.Array:
		for i := range u.Len() {
			if index := fmt.Sprintf("[%d]", i); !t.knownEqual(x+index, y+index, u.Elem()) {
				return false
			}
		}
		return true
	}
	a, knowA := t.answers[[2]term{x, no}]
	b, knowB := t.answers[[2]term{y, no}]
	return knowA && knowB && a == b
}

// haveOneKey reports whether the answers so far make the elements agree in a field that is their key in every map.
func (t *trial) haveOneKey(element types.Type) bool {
	named, fields := structBehind(element)
	return slices.ContainsFunc(fields, func(f *types.Var) bool {
		return t.knownEqual(first+"."+f.Name(), second+"."+f.Name(), f.Type()) && t.keys.rely(named, f)
	})
}
