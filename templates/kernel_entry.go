package templates

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/ecsgen/ecsgen/internal/kernel"
	"github.com/ecsgen/ecsgen/internal/kernel/ir"
	"github.com/ecsgen/ecsgen/internal/model"
)

// An entry is the function that runs a simd system for a run of rows. It takes a
// slice for each column and a pointer to anything else, so a call copies nothing.
type entry struct {
	*kernelSource
	sys    simdSystem
	names  namer
	params []string
	row, n string
}

func (s *kernelSource) newEntry(sys simdSystem) *entry {
	t := &entry{kernelSource: s, sys: sys, names: s.locals()}
	for _, p := range sys.Params {
		t.params = append(t.params, t.names.name(p.Name))
	}
	t.row, t.n = t.names.name("i"), t.names.name("n")
	return t
}

func (t *entry) signature() []jen.Code {
	var params []jen.Code
	for i, p := range t.sys.Params {
		param := jen.Id(t.params[i]).Op("*")
		if p.IsColumn() {
			param = jen.Id(t.params[i]).Index()
		}
		if info := p.Kind.Info(); info.Type != "" {
			params = append(params, param.Qual(info.Package, info.Type))
		} else {
			params = append(params, param.Add(t.typ(p.Data)))
		}
	}
	return params
}

func (s *kernelSource) emitEntry(sys simdSystem) {
	t := s.newEntry(sys)
	assign := "="
	if sys.isSmall() {
		assign = ":=" // the func literal then captures values, not variables
	}
	var body []jen.Code
	for i, p := range sys.Params {
		switch column := jen.Id(t.params[i]); {
		case !p.IsColumn():
		case body == nil:
			body = append(body, jen.Id(t.n).Op(":=").Add(impl("Len")).Call(column))
		default:
			body = append(body, column.Op(assign).Id(t.params[i]).Index(jen.Op(":").Id(t.n)))
		}
	}
	rows := jen.Id(t.row).Op(":=").Range().Id(t.n)
	body = append(body, jen.If(jen.Op("!").Id(s.guard).Dot("Fresh").Call(jen.Id(s.origin))).Block(
		jen.For(rows).Block(t.userCall()),
		jen.Return(),
	))
	if len(sys.Body) > 0 {
		if slices.ContainsFunc(s.targets, func(target *kernel.Target) bool { return !target.Completes(sys.Kernel) }) {
			body = append(body, jen.Id(t.row).Op(":=").Lit(0))
			rows = jen.Op(";").Id(t.row).Op("<").Id(t.n).Op(";").Id(t.row).Op("++")
		}
		body = append(append(body, s.newEntry(sys).vectorCalls()), t.twinLoop(rows)...)
	}
	if sys.isSmall() {
		body = []jen.Code{impl("Inline").Call(jen.Func().Params().Block(body...))}
	}
	s.doc("%s runs %s for a run of rows: in vector instructions as far as", kernelEntry(s.pkg, sys.System), sys.Name.Ident)
	s.Comment("it can, and then in Go that gives the same bits.")
	s.Func().Id(kernelEntry(s.pkg, sys.System)).Params(t.signature()...).Block(body...)
}

// isSmall reports whether the entry is sure to be within the 800 that ecsimpl.Inline
// can take, by Go's count of its cost. In a larger func literal nothing would be inlined.
func (sys simdSystem) isSmall() bool {
	stmts := len(sys.Prelude) + len(sys.Twin.Prelude) + len(ir.All[ir.Stmt](sys.Twin.Body))
	return 300+25*len(sys.Params)+10*stmts+200*len(ir.All[*ir.Check](sys.Twin.Body)) <= 800
}

// vectorCalls returns the statement that calls the first target that will do. It
// returns from the entry, or else leaves the first row not done in t.row.
func (t *entry) vectorCalls() jen.Code {
	calls := jen.Null()
	for i, target := range t.targets {
		f := KernelFunction(t.pkg, target, t.sys.Kernel)
		inputs := t.newTwin(f.Prelude, func(l *layout) { l.use(nil, f.Inputs...) })
		body := inputs.prelude(f.Prelude)
		args := []jen.Code{jen.Id(t.n)}
		for _, a := range f.Arguments {
			// The assembly is safe to give these, as assertLayout pins what it assumes.
			switch {
			case a.Input != nil:
				args = append(args, inputs.assigned(a.Input))
			case a.Root.Column || a.Root.Param < 0:
				args = append(args, jen.Qual("unsafe", "Pointer").Call(jen.Op("&").Add(t.root(a.Root, jen.Lit(0)))))
			default:
				args = append(args, jen.Qual("unsafe", "Pointer").Call(jen.Id(t.params[a.Root.Param])))
			}
		}
		if call := jen.Id(t.vector).Dot(f.Name).Call(args...); target.Completes(f.Kernel) {
			body = append(body, call, jen.Return())
		} else {
			body = append(body, jen.Id(t.row).Op("=").Add(call))
		}
		if i > 0 {
			calls.Else()
		}
		calls.If(jen.Id(t.n).Op(">=").Lit(target.MinRows(f.Kernel)).Op("&&").Id(t.vector).Dot("has" + target.Name).Call()).Block(body...)
	}
	return calls
}

// userCall returns the call of the user's own function for the row.
func (t *entry) userCall() jen.Code {
	var args []jen.Code
	for i, p := range t.sys.Params {
		switch {
		case !p.IsColumn():
			args = append(args, inForm(p, jen.Id(t.params[i])))
		case p.Form == model.Pointer:
			args = append(args, jen.Op("&").Id(t.params[i]).Index(jen.Id(t.row)))
		default:
			args = append(args, jen.Id(t.params[i]).Index(jen.Id(t.row)))
		}
	}
	if t.sys.Method != "" {
		return jen.Add(args[0]).Dot(t.sys.Method).Call(args[1:]...)
	}
	return jen.Id(t.sys.Name.Ident).Call(args...)
}

// root returns the value at a root, which for a column is the given row.
func (t *entry) root(r *ir.Root, row jen.Code) *jen.Statement {
	switch {
	case r.Param < 0:
		return t.qual(r.Pkg.Path, r.Pkg.Name, r.Name)
	case r.Column:
		return jen.Id(t.params[r.Param]).Index(row)
	}
	return jen.Parens(jen.Op("*").Id(t.params[r.Param]))
}

// path returns what the steps lead to from r, in the current row. index gives
// each index that is not constant.
func (t *entry) path(r *ir.Root, steps []ir.Step, index func(n int) jen.Code) *jen.Statement {
	at := t.root(r, jen.Id(t.row))
	if r.Param >= 0 && !r.Column && len(steps) > 0 && steps[0].Kind == ir.Field {
		at = jen.Id(t.params[r.Param])
	}
	n := 0
	for _, s := range steps {
		switch s.Kind {
		case ir.Field:
			at.Dot(s.Name)
		case ir.Element:
			at.Index(jen.Lit(int(s.Index)))
		case ir.Length:
			at = impl("Len").Call(at)
		default:
			at.Index(index(n))
			n++
		}
	}
	return at
}
