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
// parameter, and not of a pointer that a loop moves. So such a system is run on
// blocks of rows, by a function with no loop. A switch enters it part of the way
// down for the first block, which leaves no rest, and one branch to mispredict.
//
// A system that hands its ecs.Time on to an inlined helper keeps that copy, whose wide loads
// then wait for the narrow stores of the fields. Blocks would take eight times as long as a loop.

const blockRows = 32

// timeFields ends with the likeliest to be read, since the compiler looks back over few stores.
var timeFields = []string{"Frame", "Tick", "Step", "Alpha", "Elapsed", "Delta"}

// wantsBlocks reports whether the system is simple enough for the copy of its ecs.Time to matter.
func (r *runner) wantsBlocks() bool {
	return r.perRow() && r.takes(model.TimeParam) && !r.sys.ReturnsError && !r.sys.Exclusive &&
		slices.ContainsFunc(r.columns, func(c column) bool { return !c.entity && !c.uniform() }) &&
		!slices.ContainsFunc(r.sys.Params, func(p model.Param) bool { return !p.Kind.Info().InKernel || p.Optional || p.Reduce || p.UsedWhole })
}

// A block is the function that runs a system on up to blockRows rows.
type block struct {
	name, last   string
	params, args []jen.Code // its own
	setup, call  []jen.Code // call holds the system's arguments
}

// newBlock must follow the arranging of the system's arguments, whose locals it takes by the same names.
func (r *runner) newBlock() block {
	b, columns := block{name: r.helper("Block", r.sys.Name.Ident), last: r.names.name("last")}, r.columns
	add := func(local string, typ, arg, passed jen.Code) {
		b.params, b.args, b.call = append(b.params, jen.Id(local).Add(typ)), append(b.args, arg), append(b.call, passed)
	}
	for i, p := range r.sys.Params {
		local := r.argLocals[i]
		if p.Kind == model.TimeParam {
			var names, values, fields []jen.Code
			for _, field := range timeFields {
				name := r.names.name(lowerFirst(field))
				names, values = append(names, jen.Id(name)), append(values, jen.Id(local).Dot(field))
				fields = append(fields, keyed(field, jen.Id(name)))
			}
			b.setup = append(b.setup, jen.List(names...).Op(":=").List(values...))
			add(local, jen.Op("*").Add(ecs("Time")), jen.Op("&").Id(local), ecs("Time").Values(fields...))
			continue
		}
		if !p.Kind.Info().PerEntity {
			add(local, jen.Op("*").Add(r.typ(p.Data)), jen.Id(local), inForm(p, jen.Id(local)))
			continue
		}
		c := columns[0]
		columns = columns[1:]
		if c.uniform() {
			add(local, r.fetchedType(c), jen.Id(local), jen.Id(local))
		} else {
			add(local, jen.Op("*").Add(r.elemType(c)), jen.Op("&").Id(local).Index(jen.Id(b.last)), inForm(p, impl("Back").Call(jen.Id(local), jen.Id(r.i))))
		}
	}
	b.params, b.args = append(b.params, jen.Id(b.last).Int()), append(b.args, jen.Id(b.last))
	return b
}

// loop returns the loop over the blocks of a run of n rows.
func (b block) loop(n string) jen.Code {
	last := jen.Id(b.last)
	first := jen.Parens(jen.Id(n).Op("-").Lit(1)).Op("&").Lit(blockRows - 1)
	return jen.For(last.Clone().Op(":=").Add(first), last.Clone().Op("<").Id(n), last.Clone().Op("+=").Lit(blockRows)).Block(jen.Id(b.name).Call(b.args...))
}

func (r *runner) emitBlock(b block) {
	row := r.names.name("row")
	cases := []jen.Code{jen.Default()}
	for back := blockRows - 1; back > 0; back-- {
		cases = append(cases, jen.Id(row).Call(jen.Lit(back)), jen.Fallthrough(), jen.Case(jen.Lit(back-1)))
	}
	r.doc("%s runs %s on up to %d rows, given the last. Spelt out like this, no ecs.Time is copied.", b.name, r.sys.Name.Ident, blockRows)
	r.Func().Id(b.name).Params(b.params...).Block(append(slices.Clone(b.setup),
		jen.Id(row).Op(":=").Func().Params(jen.Id(r.i).Int()).Block(r.function().Call(b.call...)),
		jen.Switch(jen.Id(b.last)).Block(append(cases, jen.Id(row).Call(jen.Lit(0)))...),
	)...)
}
