package templates

import (
	"fmt"

	"github.com/dave/jennifer/jen"

	"github.com/ecsgen/ecsgen/internal/kernel/ir"
)

// pointer returns the parameter that points to a root which is no column.
func (t *entry) pointer(r *ir.Root) *jen.Statement {
	if r.Role == ir.Companion {
		return jen.Id(t.companions[r.Param])
	}
	return jen.Id(t.params[r.Param])
}

// root returns the value at a root, which for a column is the given row.
func (t *entry) root(r *ir.Root, row jen.Code) *jen.Statement {
	switch {
	case r.Param < 0:
		return t.qual(r.Pkg.Path, r.Pkg.Name, r.Name)
	case r.Role == ir.Reach:
		return jen.Id(t.reach)
	case r.Role == ir.Scratch:
		return t.scratchColumn(r).Index(row)
	case r.Role == ir.Service:
		return jen.Id(t.params[r.Param])
	case r.Column:
		return jen.Id(t.params[r.Param]).Index(row)
	}
	return jen.Parens(jen.Op("*").Add(t.pointer(r)))
}

func placeKey(r *ir.Root, steps []ir.Step) string { return fmt.Sprint(r.Param, steps) }

// path returns what the steps lead to from r, in the current row. index gives
// each index that is not constant.
func (t *entry) path(r *ir.Root, steps []ir.Step, index func(n int) jen.Code) *jen.Statement {
	switch {
	case r.Role == ir.Total && t.totals[placeKey(r, steps)] != "":
		return jen.Id(t.totals[placeKey(r, steps)])
	case r.Param >= 0 && !r.Column && len(steps) > 0 && steps[0].Kind == ir.Field && !steps[0].OfEntity && steps[0].Mirror == "":
		return t.follow(t.pointer(r), steps, index)
	}
	return t.follow(t.root(r, jen.Id(t.row)), steps, index)
}

// follow returns what the steps lead to from at.
func (t *entry) follow(at *jen.Statement, steps []ir.Step, index func(n int) jen.Code) *jen.Statement {
	n := 0
	for _, s := range steps {
		switch {
		case s.OfEntity && s.Name == ir.EntityBits:
			at = impl("EntityBits").Call(at)
		case s.OfEntity:
			at = impl("Parts").Call(jen.Op("&").Add(at)).Dot(s.Name)
		case s.Mirror != "":
			// The struct's declaration is guarded, and assertTypes pins its size to the mirror's.
			at = jen.Parens(jen.Op("*").Id(s.Mirror)).Call(jen.Qual("unsafe", "Pointer").Call(jen.Op("&").Add(at))).Dot(s.Name)
		case s.Kind == ir.Field:
			at.Dot(s.Name)
		case s.Kind == ir.Element:
			at.Index(jen.Lit(int(s.Index)))
		case s.Kind == ir.Length && s.OfPointer:
			at = impl("Count").Call(at)
		case s.Kind == ir.Length:
			at = impl("Len").Call(at)
		case s.OfPointer:
			at = jen.Parens(jen.Op("*").Add(impl("OrZero")).Call(at))
			n++
		default:
			at.Index(index(n))
			n++
		}
	}
	return at
}

// code returns the text of v's code, with its operands.
func (t *twin) code(v *ir.Value) *jen.Statement {
	text, args := jen.Null(), v.Args
	for _, p := range v.Code.Pieces {
		index := func(n int) jen.Code { return t.variable(args[n]) }
		switch {
		case p.Operand:
			text.Add(t.operand(args[0]))
			args = args[1:]
		case p.Root != nil && p.Root.Role == ir.Found:
			found := t.operand(args[0]).Statement
			args = args[1:]
			text.Add(t.follow(found, p.Steps, index))
		case p.Root != nil:
			text.Add(t.path(p.Root, p.Steps, index))
		case p.Pkg.Path != "":
			text.Add(t.qual(p.Pkg.Path, p.Pkg.Name, p.Text))
		default:
			text.Id(p.Text)
		}
		for _, s := range p.Steps {
			if s.Kind == ir.ArrayIndex || s.Kind == ir.SliceIndex {
				args = args[1:]
			}
		}
	}
	return text
}
