package templates

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/ecsgen/ecsgen/internal/kernel"
	"github.com/ecsgen/ecsgen/internal/kernel/ir"
	"github.com/ecsgen/ecsgen/internal/model"
)

// The scratch columns are on the runner's stack, and should stay in the first-level cache.
const (
	scratchBytes = 16 << 10
	mostBatch    = 512
	leastBatch   = 64
)

// firstReach is what a loop of unknown count is first allowed.
const firstReach = 16

// batchRows returns the most rows that the entry of a kernel with scratch columns takes.
func batchRows(k *ir.Kernel) int {
	size := 0
	for _, p := range k.Scratch {
		size += int(p.Type.Size())
	}
	rows := mostBatch
	for rows > leastBatch && rows*size > scratchBytes {
		rows /= 2
	}
	return rows
}

func scratchType(pkg *model.Package, s *model.System) string {
	return kernelName(pkg, "ecsScratch", s.Name.Ident)
}

// scratchFields names the scratch columns of k and of its Long.
func scratchFields(k *ir.Kernel) map[*ir.Root]string {
	fields := map[*ir.Root]string{}
	for _, part := range k.Parts() {
		names := namer{taken: map[string]bool{}}
		for _, p := range part.Scratch {
			fields[p.Root] = names.name(p.Root.Name)
		}
	}
	return fields
}

func (t *entry) scratchColumn(r *ir.Root) *jen.Statement { return jen.Id(t.scratch).Dot(t.fields[r]) }

func (t *entry) scratchStruct(k *ir.Kernel, rows int) jen.Code {
	var fields []jen.Code
	for _, p := range k.Scratch {
		fields = append(fields, jen.Id(t.fields[p.Root]).Index(jen.Lit(rows)).Id(p.Type.String()))
	}
	return jen.Struct(fields...)
}

// defers reports whether the twin takes single rows, and so is a function of its own.
func (sys simdSystem) defers() bool {
	return slices.ContainsFunc(sys.Parts(), func(k *ir.Kernel) bool { return k.Deferred != nil })
}

func (t *entry) twinFunction() string { return kernelName(t.pkg, "ecsTwin", t.sys.Name.Ident) }
func (t *entry) longFunction() string { return kernelName(t.pkg, "ecsGroup", t.sys.Name.Ident) }

// mostLanes returns the size of the largest group.
func (s *kernelSource) mostLanes() int {
	lanes := 0
	for _, target := range s.targets {
		lanes = max(lanes, target.Lanes)
	}
	return lanes
}

// stages returns the rest of an entry that is not direct, after t.row is defined as 0.
func (t *entry) stages() (code []jen.Code) {
	k, row, long := t.sys.Kernel, jen.Id(t.row), jen.Id(t.long)
	switch {
	case len(t.targets) == 0:
	case k.Share == nil:
		code = t.around(k, (*entry).directCall)
	case k.Long == nil:
		code = t.around(k, (*entry).pacedCalls)
	default:
		code = slices.Concat(
			[]jen.Code{jen.Add(long).Op(":=").False()},
			t.around(k, (*entry).pacedCalls),
			[]jen.Code{jen.For(jen.Add(long).Op("&&").Add(row).Op("<").Id(t.n)).Block(
				jen.Id(t.done).Op(":=").Id(t.longFunction()).Call(t.forward(jen.Lit(t.mostLanes()))...),
				jen.List(row, long).Op("=").List(jen.Add(row).Op("+").Id(t.done), jen.Id(t.done).Op(">").Lit(0)),
			)},
		)
	}
	if t.sys.defers() {
		return append(code, jen.If(jen.Add(row).Op("<").Id(t.n)).Block(jen.Id(t.twinFunction()).Call(t.forward(jen.Id(t.n))...)))
	}
	return append(code, t.twinLoop(t.rowsFromHere())...)
}

// around returns the calls of k's functions, between the Go that precedes and follows them.
// It leaves the first row not done in t.row.
func (t *entry) around(k *ir.Kernel, use func(*entry, *kernel.Target, kernel.Function) []jen.Code) (code []jen.Code) {
	if k.Before != nil {
		wanted := jen.Null()
		for i, target := range t.targets {
			if i > 0 {
				wanted.Op("||")
			}
			wanted.Add(t.mayCall(target, k))
		}
		code = append(code, jen.If(wanted).Block(t.newEntry(t.sys).rowLoop(k.Before, jen.Id(t.row).Op(":=").Range().Id(t.n), nil)...))
	}
	code = append(code, t.vectorCalls(k, use))
	if k.After != nil || k.Deferred != nil {
		code = append(code, jen.If(jen.Id(t.done).Op(":=").Id(t.row), jen.Id(t.done).Op(">").Lit(0)).Block(t.newEntry(t.sys).after(k)...))
	}
	return code
}

// after returns the loop in which Go finishes the rows up to t.done. The totals are in
// locals meanwhile, or each row would wait for the one before to reach memory.
func (t *entry) after(k *ir.Kernel) []jen.Code {
	after := k.After
	if after == nil {
		after = &ir.Kernel{}
	}
	var locals, places []jen.Code
	totals := map[string]string{}
	for _, p := range after.Places {
		if p.Root.Role == ir.Total {
			name := t.names.name(p.Hint())
			totals[placeKey(p.Root, p.Steps)] = name
			locals, places = append(locals, jen.Id(name)), append(places, t.path(p.Root, p.Steps, nil))
		}
	}
	t.totals = totals
	assign := func(to []jen.Code, op string, from []jen.Code) jen.Code {
		if len(to) == 0 {
			return jen.Null()
		}
		return jen.List(to...).Op(op).List(from...)
	}
	row := jen.Id(t.row)
	header := jen.Add(row).Op(":=").Lit(0).Op(";").Add(row).Op("<").Id(t.done).Op(";").Add(row).Op("++") // the body need not use the row
	if k.Visit != nil {
		next := func(from jen.Code) jen.Code {
			return impl("NextSet").Call(t.scratchColumn(k.Visit.Root).Index(jen.Op(":").Id(t.done)), from)
		}
		header = jen.Add(row).Op(":=").Add(next(jen.Lit(0))).Op(";").Add(row).Op("<").Id(t.done).Op(";").Add(row).Op("=").Add(next(jen.Add(row).Op("+").Lit(1)))
	}
	var first []jen.Code
	if k.Deferred != nil {
		first = []jen.Code{assign(places, "=", locals), jen.Id(t.twinFunction()).Call(t.forward(jen.Lit(1))...), assign(locals, "=", places)}
		if k.After != nil {
			first = []jen.Code{jen.If(t.root(k.Deferred.Root, row).Op("==").Lit(1)).Block(append(first, jen.Continue())...)}
		}
	}
	return slices.Concat([]jen.Code{assign(locals, ":=", places)}, t.rowLoop(after, header, first), []jen.Code{assign(places, "=", locals)})
}

// pacedCalls returns a loop that gives f as many rows at a time as Go can wait for. It
// stops where f does, or with t.long set if one group is too many.
func (t *entry) pacedCalls(target *kernel.Target, f kernel.Function) []jen.Code {
	inputs, body := t.inputs(f)
	rows, done, left := jen.Id(t.names.name("rows")), jen.Id(t.done), jen.Id(t.n).Op("-").Id(t.row)
	tooLong := []jen.Code{jen.Break()}
	if f.Long != nil {
		tooLong = slices.Insert(tooLong, 0, jen.Code(jen.Id(t.long).Op("=").True()))
	}
	body = append(body,
		jen.Add(rows).Op(":=").Add(impl("Pace")).Call(left, jen.Lit(target.Lanes), inputs.assigned(f.Share)),
		jen.If(jen.Add(rows).Op("==").Lit(0)).Block(tooLong...),
		jen.Add(done).Op(":=").Add(inputs.vectorCall(f, rows, jen.Id(t.row))),
		jen.Id(t.row).Op("+=").Add(done),
	)
	header, stopped := jen.Add(left).Op(">=").Lit(target.MinRows(f.Kernel)), jen.Add(done).Op("==").Lit(0)
	if f.Uses(ir.Reach, -1) {
		reach := jen.Id(t.reach)
		header = jen.Add(reach).Op(":=").Lit(firstReach).Op(";").Add(header).Op("&&").Add(reach).Op("<=").Add(impl("MostReach")).Op(";")
		return []jen.Code{jen.For(header).Block(append(body, jen.If(stopped).Block(jen.Add(reach).Op("*=").Lit(4)))...)}
	}
	return []jen.Code{jen.For(header).Block(append(body, jen.If(stopped).Block(jen.Break()))...)}
}

// pausingCalls returns a loop that calls f for one group until it is done, or f has stopped.
func (t *entry) pausingCalls(target *kernel.Target, f kernel.Function) []jen.Code {
	inputs, prelude := t.inputs(f)
	return append(prelude, jen.For().Block(
		jen.Id(t.row).Op("=").Add(inputs.vectorCall(f, impl("AtMost").Call(jen.Id(t.n), jen.Lit(target.Lanes)), jen.Lit(0))),
		jen.If(jen.Id(t.row).Op("==").Lit(0).Op("||").Add(t.root(f.Paused.Root, jen.Lit(0))).Op("==").Lit(0)).Block(jen.Break()),
		impl("AllowPreemption").Call(),
	))
}

// emitStageHelpers emits what the system's entry names.
func (s *kernelSource) emitStageHelpers(sys simdSystem) {
	if t := s.newEntry(sys); len(sys.Scratch) > 0 {
		s.doc("%s passes numbers between Go and the assembly of %s.", scratchType(s.pkg, sys.System), sys.Name.Ident)
		s.Type().Id(scratchType(s.pkg, sys.System)).Add(t.scratchStruct(sys.Kernel, batchRows(sys.Kernel)))
	}
	if t := s.newEntry(sys); sys.Long != nil && len(s.targets) > 0 && len(sys.Body) > 0 {
		s.doc("%s runs %s for a group of rows whose loops are too long for one", t.longFunction(), sys.Name.Ident)
		s.Comment("call, since Go cannot preempt assembly. It returns how many it has done.")
		s.Func().Id(t.longFunction()).Params(t.signature()...).Int().Block(slices.Concat(
			t.countRows("="),
			[]jen.Code{jen.Var().Id(t.scratch).Add(t.scratchStruct(sys.Long, s.mostLanes())), jen.Id(t.row).Op(":=").Lit(0)},
			t.around(sys.Long, (*entry).pausingCalls),
			[]jen.Code{jen.Return(jen.Id(t.row))},
		)...)
	}
	if t := s.newEntry(sys); sys.defers() {
		s.doc("%s runs %s in Go, for the rows that the assembly leaves.", t.twinFunction(), sys.Name.Ident)
		s.Func().Id(t.twinFunction()).Params(t.signature()...).Block(slices.Concat(
			t.countRows("="), []jen.Code{jen.Id(t.row).Op(":=").Lit(0)}, t.twinLoop(t.rowsFromHere()),
		)...)
	}
}
