package templates

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/ecsgen/ecsgen/internal/kernel/ir"
)

// A twin prints statements of a kernel as Go, for one row.
type twin struct {
	*entry
	*layout
	variables map[*ir.Value]string
	// continues is set once rowsLabel has been used.
	continues bool
}

// rowsLabel is on the loop over the rows.
const rowsLabel = "rows"

// newTwin prepares to print a prelude, and then what rest lays out.
func (t *entry) newTwin(prelude []*ir.Value, rest func(*layout)) *twin {
	return &twin{entry: t, layout: newLayout(prelude, rest), variables: map[*ir.Value]string{}}
}

// twinLoop returns the twin's prelude, and its body in a loop with this header.
func (t *entry) twinLoop(rows jen.Code) []jen.Code { return t.rowLoop(t.sys.Twin, rows, nil) }

// rowLoop returns k's prelude, and a loop with this header of the first statements and then k's body.
func (t *entry) rowLoop(k *ir.Kernel, rows jen.Code, first []jen.Code) []jen.Code {
	twin := t.newTwin(k.Prelude, func(l *layout) { l.loop(&ir.Loop{Block: ir.Block{Body: k.Body}}) })
	code := twin.prelude(k.Prelude)
	body := append(first, twin.stmts(k.Body)...)
	if twin.continues {
		code = append(code, jen.Id(rowsLabel).Op(":"))
	}
	return append(code, jen.For(rows).Block(body...))
}

func (t *twin) prelude(values []*ir.Value) (code []jen.Code) {
	for _, v := range values {
		code = append(code, t.define(v)...)
	}
	return code
}

// local returns the variable that holds v.
func (t *twin) local(v *ir.Value) *jen.Statement {
	v = t.owner(v)
	if t.variables[v] == "" {
		t.variables[v] = t.names.name(v.Hint())
	}
	return jen.Id(t.variables[v])
}

func (t *twin) stmts(body []ir.Stmt) (code []jen.Code) {
	for _, s := range body {
		for _, b := range ir.Blocks(s) {
			for _, phi := range b.Joins {
				if t.setInBothArms(s, phi) {
					code = append(code, jen.Var().Add(t.local(phi)).Id(phi.Type.String()))
				} else if t.owner(phi) == phi {
					code = append(code, t.local(phi).Op(":=").Add(t.operand(phi.Args[0])))
				}
			}
		}
		switch s := s.(type) {
		case *ir.Value:
			code = append(code, t.define(s)...)
		case *ir.Branch:
			code = append(code, t.branch(s))
		case *ir.Loop:
			code = append(code, t.loop(s))
		case *ir.Check:
			code = append(code, t.check(s)...)
		case *ir.Store:
			for i, p := range s.Fields {
				code = append(code, t.store(p, s.Values[i]))
			}
		}
	}
	return code
}

// setInBothArms reports whether phi starts as a field's old value that nothing reads, since s sets it either way.
func (t *twin) setInBothArms(s ir.Stmt, phi *ir.Value) bool {
	b, _ := s.(*ir.Branch)
	old := phi.Args[0]
	return b != nil && b.Else != nil && t.inlined[old] && old.Op == ir.Load && len(old.Args) == 0 && len(t.uses[phi]) == 1 &&
		slices.ContainsFunc(b.Else.Joins, func(next *ir.Value) bool { return t.heirs[next] == phi })
}

func (t *twin) define(v *ir.Value) []jen.Code {
	switch {
	case t.inlined[v], t.partner[v] != nil && v.Op == ir.Cos:
		return nil
	case t.partner[v] != nil:
		return []jen.Code{jen.List(t.local(v), t.local(t.partner[v])).Op(":=").Add(t.num("Sincos")).Call(t.operand(v.Args[0]))}
	case v.IsEffect() && len(t.uses[v]) == 0:
		return []jen.Code{t.code(v)}
	case v.Op == ir.Select:
		return []jen.Code{
			t.local(v).Op(":=").Add(t.operand(v.Args[2])),
			jen.If(t.operand(v.Args[0])).Block(t.local(v).Op("=").Add(t.assigned(v.Args[1]))),
		}
	}
	return []jen.Code{t.local(v).Op(":=").Add(t.expr(v))}
}

// endJoins returns the assignment that ends b, if it needs one.
func (t *twin) endJoins(b *ir.Block) []jen.Code {
	var left, right []jen.Code
	for _, phi := range b.Joins {
		if t.owner(phi.Args[1]) != t.owner(phi) {
			left, right = append(left, t.local(phi)), append(right, t.assigned(phi.Args[1]))
		}
	}
	if left == nil {
		return nil
	}
	return []jen.Code{jen.List(left...).Op("=").List(right...)}
}

func (t *twin) branch(b *ir.Branch) jen.Code {
	code := jen.If(t.operand(b.Mask)).Block(append(t.stmts(b.Body), t.endJoins(&b.Block)...)...)
	if b.Else == nil {
		return code
	}
	switch body := append(t.stmts(b.Else.Body), t.endJoins(b.Else)...); {
	case len(body) == 1 && ir.Has[*ir.Branch](b.Else.Body) && !ir.Has[*ir.Loop](b.Else.Body):
		code.Else().Add(body[0])
	case len(body) > 0:
		code.Else().Block(body...)
	}
	return code
}

func (t *twin) loop(l *ir.Loop) jen.Code {
	head := jen.Range().Add(t.assigned(l.Count))
	if len(t.uses[l.Counter]) > 0 {
		head = t.local(l.Counter).Op(":=").Add(head)
	}
	body, end := t.stmts(l.Body), t.endJoins(&l.Block)
	switch {
	case l.While == nil:
	case end == nil:
		end = []jen.Code{jen.If(t.negation(l.While)).Block(jen.Break())}
	default: // While is of the round's own values, which the assignment replaces
		stop := t.names.name("stop")
		end = []jen.Code{jen.Id(stop).Op(":=").Add(t.negation(l.While)), end[0], jen.If(jen.Id(stop)).Block(jen.Break())}
	}
	return jen.For(head).Block(slices.Concat(body, end)...)
}

func (t *twin) check(c *ir.Check) []jen.Code {
	after := impl("KernelPanic").Call(jen.Lit(t.sys.Name.String()))
	if !c.Panics {
		after, t.continues = jen.Continue().Id(rowsLabel), true
	} else if c.Fails.Is(1) {
		return []jen.Code{t.userCall(inPlace), after}
	}
	return []jen.Code{jen.If(t.operand(c.Fails)).Block(t.userCall(inPlace), after)}
}

func (t *twin) store(p *ir.Place, v *ir.Value) jen.Code {
	field := t.path(p.Root, p.Steps, nil)
	if p.Named { // by a type that this file may be unable to spell
		field = jen.Op("*").Parens(jen.Op("*").Id(p.Type.String())).Call(jen.Op("&").Add(field))
	}
	if t.inlined[v] && (v.Op == ir.Add || v.Op == ir.Sub) && t.inlined[v.Args[0]] && v.Args[0].Place == p {
		return field.Op(ir.Operators[v.Op].String() + "=").Add(t.assigned(v.Args[1]))
	}
	return field.Op("=").Add(t.assigned(v))
}
