package templates

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/ecsgen/ecsgen/internal/kernel/ir"
	"github.com/ecsgen/ecsgen/internal/model"
)

// A runner is the function that fetches a system's arguments and calls it. As
// it is emitted, it lists what it fetches in the order of the indices it uses.
type runner struct {
	*source
	sys    *model.System
	kernel *ir.Kernel // nil for a plain system

	runName, ifName string
	names           namer
	c, n, i         string
	argLocals       []string // for each parameter that has one
	block           *block
	entities        string // the local that holds the rows' entities, once one is needed

	setup, perRun, afterCall, cleanup []jen.Code

	columns    []column
	reductions []jen.Code
	lists      map[model.ParamKind]*list
}

// A list is a field of ecsimpl.System in which each parameter of one kind has an element.
type list struct {
	elem   jen.Code
	values []jen.Code
}

func (s *source) newRunner(sys *model.System, kernel *ir.Kernel) *runner {
	r := &runner{source: s, sys: sys, kernel: kernel, lists: make(map[model.ParamKind]*list), runName: s.helper("Run", sys.Name.Ident)}
	if kernel != nil {
		s.reserved[kernelEntry(s.pkg, sys)] = true
	}
	r.names = s.locals()
	r.c, r.n, r.i = r.names.name("c"), r.names.name("n"), r.names.name("i")
	return r
}

// perRow reports whether the runner loops over rows itself.
func (r *runner) perRow() bool { return r.sys.Mode == model.EachEntity && r.kernel == nil }

func (r *runner) emit() {
	var args []jen.Code
	for _, p := range r.sys.Params {
		args = append(args, r.argument(p))
	}
	if r.wantsBlocks() {
		r.block = new(r.newBlock())
	}
	var body []jen.Code
	if r.kernel != nil {
		body = r.callEntry(args)
	} else {
		body = r.call(args)
	}
	if r.sys.Mode != model.Once {
		body = []jen.Code{jen.For(r.method("Next")).Block(r.loop(body)...)}
	}
	r.doc("%s runs %s.", r.runName, r.sys.Name.Ident)
	r.declare(r.runName).Error().Block(slices.Concat(r.setup, body, r.cleanup, []jen.Code{jen.Return(jen.Nil())})...)
	if r.block != nil {
		r.emitBlock(*r.block)
	}
	r.emitCondition()
}

func (r *runner) declare(name string) *jen.Statement {
	return r.Func().Id(name).Params(jen.Id(r.c).Op("*").Add(impl("Call")))
}

func (r *runner) method(name string, args ...jen.Code) *jen.Statement {
	return jen.Id(r.c).Dot(name).Call(args...)
}

// call returns the statements of one call of the user's function.
func (r *runner) call(args []jen.Code) []jen.Code {
	call := r.function().Call(args...)
	if !r.sys.ReturnsError {
		return append([]jen.Code{call}, r.afterCall...)
	}
	err := r.names.name("err")
	return slices.Concat(
		[]jen.Code{jen.Id(err).Op(":=").Add(call)},
		r.afterCall,
		[]jen.Code{jen.If(jen.Id(err).Op("!=").Nil()).Block(jen.Return(jen.Id(err)))},
	)
}

// loop returns what is done for each run of rows.
func (r *runner) loop(call []jen.Code) []jen.Code {
	indexed := r.entities != "" || slices.ContainsFunc(r.columns, func(c column) bool { return !c.uniform() })
	var body []jen.Code
	if indexed || r.perRow() {
		body = append(body, jen.Id(r.n).Op(":=").Id(r.c).Dot("Rows").Dot("Len").Call())
	}
	body = append(body, r.perRun...)
	switch {
	case !r.perRow():
		return append(body, call...)
	case r.block != nil:
		return append(body, r.block.loop(r.n))
	case indexed:
		return append(body, jen.For(jen.Id(r.i).Op(":=").Range().Id(r.n)).Block(call...))
	}
	return append(body, jen.For(jen.Range().Id(r.n)).Block(call...))
}

// emitCondition emits the function that tests the system's in=, and then asks its if= conditions, left to right.
func (r *runner) emitCondition() {
	tests := r.stateTests()
	for _, cond := range r.sys.Conditions {
		var args []jen.Code
		for _, p := range cond.Params {
			if p.Kind == model.TimeParam {
				args = append(args, r.as(p, r.method("Time")))
			} else {
				args = append(args, inForm(p, r.resource(p)))
			}
		}
		test := jen.Null()
		if cond.Negate {
			test.Op("!")
		}
		tests = append(tests, test.Add(r.name(cond.Func)).Call(args...))
	}
	if len(tests) == 0 {
		return
	}
	all := jen.Add(tests[0])
	for _, test := range tests[1:] {
		all.Op("&&").Add(test)
	}
	r.ifName = r.helper("If", r.sys.Name.Ident)
	r.doc("%s reports whether %s runs.", r.ifName, r.sys.Name.Ident)
	r.declare(r.ifName).Bool().Block(jen.Return(all))
}
