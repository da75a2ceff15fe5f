package lower

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/ecsgen/ecsgen/internal/kernel/ir"
	"github.com/ecsgen/ecsgen/internal/kernel/vectorize"
)

// A text is a variable that holds a string. A kernel can only pass a string on to a
// command or an event, so the variable need only say which it has of those assigned to it.
type text struct {
	which   *vectorize.Var
	options []*object
	// loops is how many were around its declaration. In a further one, a use could
	// precede an assignment in the source and still see it.
	loops int
}

func isString(t types.Type) bool {
	b, ok := t.Underlying().(*types.Basic)
	return ok && b.Info()&types.IsString != 0
}

func (l *lowerer) newText(o *object) *object {
	return &object{typ: o.typ, text: &text{which: l.Local(l.Const(ir.Int32, 0)), options: []*object{o}, loops: l.Loops()}}
}

// readText returns the present value of a text.
func (l *lowerer) readText(o *object) *object {
	if len(o.text.options) == 1 {
		return o.text.options[0].as(o.typ)
	}
	return &object{typ: o.typ, pick: &pick{index: l.Local(o.text.which), options: slices.Clone(o.text.options)}}
}

func (l *lowerer) assignText(n ast.Node, t *text, src *object) {
	switch m := src.mem; {
	case l.Loops() > t.loops:
		l.refuse(n, "it assigns a string in a loop, to a variable from outside; keep a number for which it is, or remove simd")
	case src.pick != nil:
		l.eachOption(src.pick, func(option *object) { l.assignText(n, t, option) })
	case m != nil && (len(m.indices) > 0 || m.found != nil): // the way to it may be out of scope at a use
		l.refuse(n, "it assigns a string that it has looked up; pass that on directly, or remove simd")
	default:
		l.Set(t.which, l.Const(ir.Int32, uint64(len(t.options))))
		t.options = append(t.options, src)
	}
}

// writeChoice writes the string that p picks.
func (l *lowerer) writeChoice(c *code, n ast.Node, t types.Type, p *pick) {
	c.text("[...]")
	l.writeType(c, n, t)
	c.text("{")
	for _, option := range p.options {
		l.writeValue(c, n, option.as(t))
		c.text(",")
	}
	c.text("}[")
	c.name(implPackage, "Variable") // a constant out of range would not compile
	c.text("(")
	c.operand(p.index)
	c.text(")]")
}
