package templates

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/ecsgen/ecsgen/internal/model"
)

// ecs.Time is too large for registers, so Go copies it for each call, even an
// inlined one; for a small system that copy is most of the work. The compiler
// drops it only if it sees the fields being stored, and can tell that the
// system's own stores go elsewhere. It can tell that of constant offsets from a
// parameter, and not of a slice's elements. So such a system is run on arrays
// of rows, by a function with no loop.

const blockRows = 32

// timeFields ends with the likeliest to be read, since the compiler looks back over few stores.
var timeFields = []string{"Frame", "Tick", "Step", "Alpha", "Elapsed", "Delta"}

// wantsBlocks reports whether the system is simple enough for the copy of its ecs.Time to matter.
func (r *runner) wantsBlocks() bool {
	return r.perRow() && r.takes(model.TimeParam) && !r.sys.ReturnsError && !r.sys.Exclusive &&
		slices.ContainsFunc(r.columns, func(c column) bool { return !c.entity }) &&
		!slices.ContainsFunc(r.columns, func(c column) bool { return c.optional || c.uniform() }) &&
		!slices.ContainsFunc(r.sys.Params, func(p model.Param) bool {
			return !slices.Contains([]model.ParamKind{model.ComponentParam, model.EntityParam, model.TimeParam, model.ResourceParam}, p.Kind)
		})
}

// A block is the function that runs a system on blockRows rows.
type block struct {
	name         string
	params, args []jen.Code // its own
	setup, call  []jen.Code // call holds the system's arguments
}

// newBlock must follow the arranging of the system's arguments, whose locals it takes by the same names.
func (r *runner) newBlock() block {
	b, columns := block{name: r.helper("Block", r.sys.Name.Ident)}, r.columns
	for i, p := range r.sys.Params {
		local := r.argLocals[i]
		switch p.Kind {
		case model.TimeParam:
			b.params, b.args = append(b.params, jen.Id(local).Op("*").Add(ecs("Time"))), append(b.args, jen.Op("&").Id(local))
			var names, values, fields []jen.Code
			for _, field := range timeFields {
				name := r.names.name(lowerFirst(field))
				names, values = append(names, jen.Id(name)), append(values, jen.Id(local).Dot(field))
				fields = append(fields, keyed(field, jen.Id(name)))
			}
			b.setup = append(b.setup, jen.List(names...).Op(":=").List(values...))
			b.call = append(b.call, ecs("Time").Values(fields...))
		case model.ResourceParam:
			b.params, b.args = append(b.params, jen.Id(local).Op("*").Add(r.typ(p.Data))), append(b.args, jen.Id(local))
			b.call = append(b.call, inForm(p, jen.Id(local)))
		default:
			c, elem := columns[0], ecs("Entity")
			if columns = columns[1:]; !c.entity {
				elem = r.typ(c.data)
			}
			array := jen.Op("*").Index(jen.Lit(blockRows)).Add(elem)
			end := jen.Id(r.i).Op("+").Lit(blockRows) // a constant capacity spares the slicing a mask
			b.params = append(b.params, jen.Id(local).Add(array))
			b.args = append(b.args, jen.Parens(array).Call(jen.Id(local).Index(jen.Id(r.i), end, end)))
			b.call = append(b.call, c.row(r.i))
		}
	}
	return b
}

// loops returns a loop over whole blocks, and one that does call for the rest.
func (r *runner) loops(b block, call []jen.Code) []jen.Code {
	i, n := jen.Id(r.i), jen.Id(r.n)
	return []jen.Code{
		i.Clone().Op(":=").Lit(0),
		jen.For(jen.Empty(), i.Clone().Op("+").Lit(blockRows).Op("<=").Add(n), i.Clone().Op("+=").Lit(blockRows)).Block(jen.Id(b.name).Call(b.args...)),
		jen.For(jen.Empty(), i.Clone().Op("<").Add(n), i.Clone().Op("++")).Block(call...),
	}
}

func (r *runner) emitBlock(b block) {
	row := r.names.name("row")
	body := append(slices.Clone(b.setup), jen.Id(row).Op(":=").Func().Params(jen.Id(r.i).Int()).Block(r.function().Call(b.call...)))
	for i := range blockRows {
		body = append(body, jen.Id(row).Call(jen.Lit(i)))
	}
	r.doc("%s runs %s on %d rows. Spelt out like this, no ecs.Time is copied.", b.name, r.sys.Name.Ident, blockRows)
	r.Func().Id(b.name).Params(b.params...).Block(body...)
}
