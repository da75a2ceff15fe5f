package templates

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/ecsgen/ecsgen/internal/kernel"
	"github.com/ecsgen/ecsgen/internal/kernel/ir"
	"github.com/ecsgen/ecsgen/internal/model"
)

// An entry is the function that runs a simd system for a run of rows, or one that it calls. It
// takes a slice for each column and a pointer to other data, so a call copies nothing.
type entry struct {
	*kernelSource
	sys        simdSystem
	targets    []*kernel.Target // that suit it
	names      namer
	params     []string
	companions []string // "" for a parameter that has none
	row, n     string
	// These are set only where the kernel needs them.
	scratch, reach, long, done string
	fields                     map[*ir.Root]string // of the scratch columns
	totals                     map[string]string   // locals that stand for places, by placeKey
}

func (s *kernelSource) newEntry(sys simdSystem) *entry {
	t := &entry{kernelSource: s, targets: kernel.Suited(s.targets, sys.Kernel), sys: sys, names: s.locals()}
	for _, p := range sys.Params {
		t.params = append(t.params, t.names.name(p.Name))
	}
	t.row, t.n = t.names.name("i"), t.names.name("n")
	t.companions = make([]string, len(sys.Params))
	for i, p := range sys.Params {
		if sys.hasCompanion(i) {
			t.companions[i] = t.names.name(p.Companion())
		}
	}
	if !sys.isDirect() {
		t.scratch, t.reach, t.long, t.done = t.names.name("scratch"), t.names.name("reach"), t.names.name("long"), t.names.name("done")
		t.fields = scratchFields(sys.Kernel)
	}
	return t
}

// isDirect reports whether one call of the assembly is all that a run needs before the twin.
func (sys simdSystem) isDirect() bool {
	return sys.Share == nil && len(sys.Scratch) == 0 && sys.Kernel.After == nil
}

func (sys simdSystem) hasCompanion(param int) bool {
	p := sys.Params[param]
	return p.Optional || p.Kind == model.RandParam || sys.Uses(ir.Companion, param)
}

// takesColumn reports whether an entry takes p as a slice. That of *ecs.Rand holds the entities.
func takesColumn(p model.Param) bool { return p.IsColumn() || p.Kind == model.RandParam }

// signature returns the system's parameters and their companions.
func (t *entry) signature() []jen.Code {
	var params, companions []jen.Code
	for i, p := range t.sys.Params {
		param := jen.Id(t.params[i]).Op("*")
		if takesColumn(p) {
			param = jen.Id(t.params[i]).Index()
		}
		switch info := p.Kind.Info(); {
		case p.Kind == model.RandParam:
			params = append(params, param.Add(ecs("Entity")))
		case !info.InKernel:
			params = append(params, jen.Id(t.params[i]).Add(t.paramType(p)))
		case info.Type != "":
			params = append(params, param.Qual(info.Package, info.Type))
		default:
			params = append(params, param.Add(t.typ(p.Data)))
		}
		if t.companions[i] != "" {
			companions = append(companions, jen.Id(t.companions[i]).Op("*").Add(t.companionType(p)))
		}
	}
	return append(params, companions...)
}

func (s *source) companionType(p model.Param) jen.Code {
	switch {
	case p.Optional:
		return jen.Bool()
	case p.Kind == model.RandParam:
		return jen.Uint64()
	}
	return jen.Index().Add(s.yieldedType(p))
}

// yieldedType returns the type of the values of a query or an event reader.
func (s *source) yieldedType(p model.Param) jen.Code {
	if p.Query != nil {
		return s.name(p.Query.Name)
	}
	return s.typ(p.Data)
}

// forward returns the arguments for a function of the same signature, and at most so many rows from the present one.
func (t *entry) forward(rows jen.Code) []jen.Code {
	var args []jen.Code
	for i, p := range t.sys.Params {
		arg := jen.Id(t.params[i])
		if takesColumn(p) {
			arg = impl("Batch").Call(arg, jen.Id(t.row), rows)
		}
		args = append(args, arg)
	}
	for _, name := range t.companions {
		if name != "" {
			args = append(args, jen.Id(name))
		}
	}
	return args
}

// countRows returns the statements that define t.n, and cut all columns to that length.
func (t *entry) countRows(assign string) (code []jen.Code) {
	for i, p := range t.sys.Params {
		switch column := jen.Id(t.params[i]); {
		case !takesColumn(p):
		case code == nil:
			code = append(code, jen.Id(t.n).Op(":=").Add(impl("Len")).Call(column))
		default:
			code = append(code, column.Op(assign).Id(t.params[i]).Index(jen.Op(":").Id(t.n)))
		}
	}
	return code
}

// rowsFromHere is the header of a loop from the present row to the last.
func (t *entry) rowsFromHere() jen.Code {
	return jen.Op(";").Id(t.row).Op("<").Id(t.n).Op(";").Id(t.row).Op("++")
}

func (s *kernelSource) emitEntry(sys simdSystem) {
	t := s.newEntry(sys)
	assign := "="
	if t.isSmall() {
		assign = ":=" // the func literal then captures values, not variables
	}
	var rows jen.Code = jen.Id(t.row).Op(":=").Range().Id(t.n)
	body := append(t.countRows(assign), t.unlessAlone())
	switch start := jen.Id(t.row).Op(":=").Lit(0); {
	case len(sys.Twin.Body) == 0: // it does nothing, and so has no use for the count of rows
		body = []jen.Code{t.unlessAlone()}
	case len(sys.Body) == 0: // all its work is Go's
		body = append(append(body, start), t.twinLoop(t.rowsFromHere())...)
	case !sys.isDirect():
		body = slices.Concat(body, []jen.Code{start}, t.stages())
	default:
		if slices.ContainsFunc(t.targets, func(target *kernel.Target) bool { return !target.Completes(sys.Kernel) }) {
			body, rows = append(body, start), t.rowsFromHere()
		}
		body = append(append(body, s.newEntry(sys).vectorCalls(sys.Kernel, (*entry).directCall)), t.twinLoop(rows)...)
	}
	if t.isSmall() {
		body = []jen.Code{impl("Inline").Call(jen.Func().Params().Block(body...))}
	}
	params := t.signature()
	if len(sys.Scratch) > 0 {
		params = append(params, jen.Id(t.scratch).Op("*").Id(scratchType(s.pkg, sys.System)))
	}
	s.doc("%s runs %s for a run of rows: in vector instructions as far as", kernelEntry(s.pkg, sys.System), sys.Name.Ident)
	s.Comment("it can, and then in Go that gives the same bits.")
	s.Func().Id(kernelEntry(s.pkg, sys.System)).Params(params...).Block(body...)
	s.newEntry(sys).emitFunctionCaller()
	s.emitStageHelpers(sys)
}

// isSmall reports whether the entry is sure to be within the 800 that ecsimpl.Inline
// can take, by Go's count of its cost. In a larger func literal nothing would be inlined.
func (t *entry) isSmall() bool {
	sys := t.sys
	calls, byArch := 0, map[string]int{} // those for other architectures cost nothing
	for _, target := range t.targets {
		byArch[target.GOARCH]++
		calls = max(calls, byArch[target.GOARCH])
	}
	stmts := calls*len(sys.Prelude) + len(sys.Twin.Prelude) + len(ir.All[ir.Stmt](sys.Twin.Body))
	callsGo := slices.ContainsFunc(sys.Twin.Values(), func(v *ir.Value) bool { return v.Op == ir.Go })
	return sys.isDirect() && !callsGo && 225+75*calls+25*len(sys.Params)+10*stmts+200*len(ir.All[*ir.Check](sys.Twin.Body)) <= 800
}

// mayCall returns the condition on which the target's function for k can take the rows.
func (t *entry) mayCall(target *kernel.Target, k *ir.Kernel) *jen.Statement {
	return jen.Add(impl("GOARCH")).Op("==").Lit(target.GOARCH).Op("&&").Id(t.n).Op(">=").Lit(target.MinRows(k)).Op("&&").Id(t.vector).Dot("has" + target.Name).Call()
}

// vectorCalls returns the statement that runs what use gives for the first target that will do.
func (t *entry) vectorCalls(k *ir.Kernel, use func(*entry, *kernel.Target, kernel.Function) []jen.Code) jen.Code {
	calls := jen.Null()
	for i, target := range t.targets {
		if i > 0 {
			calls.Else()
		}
		calls.If(t.mayCall(target, k)).Block(use(t.kernelSource.newEntry(t.sys), target, KernelFunction(t.pkg, target, k))...)
	}
	return calls
}

// directCall returns from the entry, or else leaves the first row not done in t.row.
func (t *entry) directCall(target *kernel.Target, f kernel.Function) []jen.Code {
	inputs, prelude := t.inputs(f)
	call := inputs.vectorCall(f, jen.Id(t.n), jen.Lit(0))
	if target.Completes(f.Kernel) && t.sys.isDirect() {
		return append(prelude, call, jen.Return())
	}
	return append(prelude, jen.Id(t.row).Op("=").Add(call))
}

// inputs returns the statements of f's prelude, and the twin that knows its values.
func (t *entry) inputs(f kernel.Function) (*twin, []jen.Code) {
	inputs := t.newTwin(f.Prelude, func(l *layout) {
		l.use(nil, f.Inputs...)
		if f.Share != nil {
			l.use(nil, f.Share)
		}
	})
	return inputs, inputs.prelude(f.Prelude)
}

// vectorCall returns the call of f for a number of rows, from the first.
func (t *twin) vectorCall(f kernel.Function, rows, first jen.Code) *jen.Statement {
	args := []jen.Code{rows}
	for _, a := range f.Arguments {
		// The assembly is safe to give these, as assertLayout pins what it assumes.
		switch {
		case a.Input != nil:
			args = append(args, t.assigned(a.Input))
		case a.Root.Column || a.Root.Param < 0:
			args = append(args, jen.Qual("unsafe", "Pointer").Call(jen.Op("&").Add(t.root(a.Root, first))))
		default:
			args = append(args, jen.Qual("unsafe", "Pointer").Call(t.pointer(a.Root)))
		}
	}
	return jen.Id(t.vector).Dot(f.Name).Call(args...)
}
