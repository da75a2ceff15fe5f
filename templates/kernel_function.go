package templates

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/ecsgen/ecsgen/internal/model"
)

// functionCaller returns the name of what calls a simd system's own function for a run of rows.
func (t *entry) functionCaller() string { return kernelName(t.pkg, "ecsCall", t.sys.Name.Ident) }

// unlessAlone returns the statement by which an entry calls the user's function where that is needed.
// All of that is out of line, so that it costs an ordinary build only the test of the guard.
func (t *entry) unlessAlone() jen.Code {
	var args []jen.Code
	for _, name := range slices.Concat(t.params, t.companions) {
		if name != "" {
			args = append(args, jen.Id(name))
		}
	}
	return jen.If(jen.Op("!").Id(t.guard).Dot("Alone").Call(jen.Id(t.origin)).Op("&&").Id(t.functionCaller()).Call(args...)).Block(jen.Return())
}

// emitFunctionCaller emits what runs the user's function in place of a stale kernel, or as a rehearsal for a fresh one.
func (t *entry) emitFunctionCaller() {
	stale, rows := jen.Id(t.names.name("stale")), jen.Id(t.row).Op(":=").Range().Id(t.n)
	body := append(t.countRows("="),
		jen.Add(stale).Op("=").Op("!").Id(t.guard).Dot("Fresh").Call(jen.Id(t.origin)),
		jen.If(stale).Block(jen.For(rows).Block(t.userCall(inPlace)), jen.Return(stale)),
		jen.Defer().Add(impl("EndRehearsal")).Call(),
	)
	for i, p := range t.sys.Params {
		if standIn := t.standIn(p, jen.Id(t.params[i])); standIn != nil {
			body = append(body, jen.Id(t.params[i]).Op("=").Add(standIn))
		}
	}
	body = append(body, jen.For(rows).Block(t.userCall(onCopy)), jen.Return(stale))
	t.doc("%s calls %s itself, in place of a kernel that is stale. In a build for", t.functionCaller(), t.sys.Name.Ident)
	t.Comment("coverage or a debugger it calls it on copies, and the kernel then gives the result.")
	t.Func().Id(t.functionCaller()).Params(t.signature()...).Params(jen.Add(stale).Bool()).Block(body...)
}

// standIn returns what a rehearsal writes to in place of a parameter that all rows share, or nil if it needs nothing.
func (t *entry) standIn(p model.Param, arg jen.Code) jen.Code {
	spare := func(madeOf string) jen.Code {
		return jen.Parens(t.paramType(p)).Call(jen.Parens(jen.Op("*").Add(impl(madeOf))).Call(arg).Dot("Spare").Call())
	}
	switch {
	case p.Kind == model.CommandsParam:
		return spare("Commands")
	case p.Kind == model.EventWriterParam:
		return spare("Outbox")
	case p.Write && p.Kind.Info().InKernel && !p.IsColumn():
		return impl("Copy").Call(arg)
	}
	return nil
}

// A rowAccess says what the user's function is given of the row's components that it writes.
type rowAccess bool

const (
	inPlace rowAccess = false
	onCopy  rowAccess = true
)

// userCall returns the call of the user's own function for the row.
func (t *entry) userCall(access rowAccess) jen.Code {
	var args []jen.Code
	for i, p := range t.sys.Params {
		arg, companion := jen.Id(t.params[i]), jen.Op("*").Id(t.companions[i])
		switch {
		case p.Kind == model.RandParam:
			arg = ecs("NewRand").Call(impl("EntitySeed").Call(companion, arg.Index(jen.Id(t.row))))
		case !p.Kind.Info().InKernel:
		case !p.IsColumn():
			arg = jen.Add(inForm(p, arg))
		case p.Form == model.Pointer:
			arg = jen.Op("&").Add(arg).Index(jen.Id(t.row))
			if access == onCopy && p.Write {
				arg = impl("Copy").Call(arg)
			}
		default:
			arg.Index(jen.Id(t.row))
		}
		if p.Optional {
			arg = impl("IfPresent").Call(arg, companion)
		}
		args = append(args, arg)
	}
	if t.sys.Method != "" {
		return jen.Id(t.params[0]).Dot(t.sys.Method).Call(args[1:]...) // a pointer has the methods of its value too
	}
	return t.funcOf(t.sys.System).Call(args...)
}
