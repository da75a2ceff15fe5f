package templates

import (
	"fmt"
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/ecsgen/ecsgen/internal/kernel"
	"github.com/ecsgen/ecsgen/internal/model"
)

// A twin prints a kernel as Go for one row, with one operation a statement.
type twin struct {
	*kernelSource
	sys    simdSystem
	names  namer
	params []string
	row    string
	values map[*kernel.Value]string
	// continues is set once rowsLabel has been used.
	continues bool
}

// rowsLabel is on the loop over the rows.
const rowsLabel = "rows"

func (s *kernelSource) newTwin(sys simdSystem) *twin {
	t := &twin{kernelSource: s, sys: sys, names: s.locals(), values: map[*kernel.Value]string{}}
	for _, p := range sys.Params {
		t.params = append(t.params, t.names.name(p.Name))
	}
	t.row = t.names.name("i")
	return t
}

// isColumn reports whether a kernel's entry takes p as a slice.
func isColumn(p model.Param) bool {
	return p.Kind == model.EntityParam || p.Kind == model.ComponentParam && !column{data: p.Data}.uniform()
}

// signature returns the parameters of the system's entry: a slice for each
// column, and a pointer to anything else, so that a call copies nothing.
func (t *twin) signature() []jen.Code {
	var params []jen.Code
	for i, p := range t.sys.Params {
		param := jen.Id(t.params[i])
		if isColumn(p) {
			param.Index()
		} else {
			param.Op("*")
		}
		switch p.Kind {
		case model.EntityParam:
			param.Add(ecs("Entity"))
		case model.TimeParam:
			param.Add(ecs("Time"))
		default:
			param.Add(t.typ(p.Data))
		}
		params = append(params, param)
	}
	return params
}

// entry emits the function that runs a simd system for a run of rows.
func (s *kernelSource) entry(sys simdSystem) {
	t := s.newTwin(sys)
	n := t.names.name("n")
	var body []jen.Code
	for i, p := range sys.Params {
		switch column := jen.Id(t.params[i]); {
		case !isColumn(p):
		case body == nil:
			body = append(body, jen.Id(n).Op(":=").Add(impl("Len")).Call(column))
		default:
			body = append(body, column.Op(":=").Id(t.params[i]).Index(jen.Op(":").Id(n)))
		}
	}
	body = append(body,
		jen.If(jen.Op("!").Id(s.guard).Dot("Fresh").Call(jen.Id(s.origin))).Block(
			jen.For(jen.Id(t.row).Op(":=").Range().Id(n)).Block(t.userCall()),
			jen.Return(),
		))
	for _, v := range sys.Prelude {
		body = append(body, t.define(v)...)
	}
	first := jen.Id(t.row).Op(":=").Lit(0)
	if !s.pkg.Cgo && len(sys.Body) > 0 {
		usable := jen.Id(n).Op(">=").Lit(kernel.Lanes).Op("&&").Id(s.vector).Dot(hasVectors).Call()
		call := jen.Id(s.vector).Dot(AssemblyName(s.pkg, sys.System)).Call(t.vectorArgs(n)...)
		if sys.Completes() {
			body = append(body, jen.If(usable).Block(call, jen.Return()))
		} else {
			body, first = append(body, first, jen.If(usable).Block(jen.Id(t.row).Op("=").Add(call))), jen.Empty()
		}
	}
	each := t.stmts(sys.Body)
	if t.continues {
		body = append(body, jen.Id(rowsLabel).Op(":"))
	}
	if len(sys.Body) > 0 {
		row := jen.Id(t.row)
		body = append(body, jen.For(first, row.Clone().Op("<").Id(n), row.Clone().Op("++")).Block(each...))
	}
	s.doc("%s runs %s for a run of rows: in vector instructions as far as", kernelEntry(s.pkg, sys.System), sys.Name.Ident)
	s.Comment("it can, and then in Go that gives the same bits.")
	s.Func().Id(kernelEntry(s.pkg, sys.System)).Params(t.signature()...).Block(impl("Inline").Call(jen.Func().Params().Block(body...)))
}

// userCall returns the call of the user's own function for the row.
func (t *twin) userCall() jen.Code {
	var args []jen.Code
	for i, p := range t.sys.Params {
		switch {
		case !isColumn(p):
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

// vectorArgs returns what the assembly is given. It keeps no pointer, and stays
// within n rows and the checked indices, given the layout that assertLayout pins.
func (t *twin) vectorArgs(n string) []jen.Code {
	args := []jen.Code{jen.Id(n)}
	for _, a := range t.sys.Arguments() {
		if a.Root == nil {
			args = append(args, t.operand(a.Input))
			continue
		}
		address := jen.Op("&").Add(t.root(a.Root, jen.Lit(0)))
		if t.isPointer(a.Root) {
			address = jen.Id(t.params[a.Root.Param])
		}
		args = append(args, jen.Qual("unsafe", "Pointer").Call(address))
	}
	return args
}

func (t *twin) isPointer(r *kernel.Root) bool { return r.Param >= 0 && !r.Column }

// root returns the value at a root, which for a column is the given row.
func (t *twin) root(r *kernel.Root, row jen.Code) *jen.Statement {
	switch {
	case r.Param < 0:
		return t.qual(r.Pkg.Path, r.Pkg.Name, r.Name)
	case r.Column:
		return jen.Id(t.params[r.Param]).Index(row)
	case t.isPointer(r):
		return jen.Parens(jen.Op("*").Id(t.params[r.Param]))
	}
	return jen.Id(t.params[r.Param])
}

// path returns what the steps lead to from r, in the current row. index gives
// each index that is not constant.
func (t *twin) path(r *kernel.Root, steps []kernel.Step, index func(n int) jen.Code) *jen.Statement {
	at := t.root(r, jen.Id(t.row))
	if t.isPointer(r) && len(steps) > 0 && steps[0].Kind == kernel.Field {
		at = jen.Id(t.params[r.Param])
	}
	n := 0
	for _, s := range steps {
		switch s.Kind {
		case kernel.Field:
			at.Dot(s.Name)
		case kernel.Element:
			at.Index(jen.Lit(int(s.Index)))
		case kernel.Length:
			at = impl("Len").Call(at)
		default:
			at.Index(index(n))
			n++
		}
	}
	return at
}

func (t *twin) local(v *kernel.Value) *jen.Statement {
	if t.values[v] == "" {
		t.values[v] = t.names.name(fmt.Sprint("v", len(t.values)+1))
	}
	return jen.Id(t.values[v])
}

func (t *twin) stmts(body []kernel.Stmt) []jen.Code {
	var code []jen.Code
	for _, s := range body {
		switch s := s.(type) {
		case *kernel.Value:
			code = append(code, t.define(s)...)
		case *kernel.Branch:
			code = append(code, t.startJoins(s.Joins)...)
			code = append(code, jen.If(t.operand(s.Mask)).Block(append(t.stmts(s.Body), t.endJoins(s.Joins))...))
		case *kernel.Loop:
			code = append(code, t.startJoins(s.Joins)...)
			code = append(code, t.loop(s))
		case *kernel.Check:
			after := impl("KernelPanic").Call(jen.Lit(t.sys.Name.String()))
			if !s.Panics {
				after, t.continues = jen.Continue().Id(rowsLabel), true
			}
			code = append(code, jen.If(t.operand(s.Fails)).Block(t.userCall(), after))
		case *kernel.Store:
			for i, p := range s.Fields {
				// Through a pointer, since the field's own type may be a named one.
				field := jen.Op("*").Parens(jen.Op("*").Id(p.Type.String())).Call(jen.Op("&").Add(t.path(p.Root, p.Steps, nil)))
				code = append(code, field.Op("=").Add(t.operand(s.Values[i])))
			}
		}
	}
	return code
}

func (t *twin) define(v *kernel.Value) []jen.Code {
	switch {
	case v.Op == kernel.Select:
		return []jen.Code{
			t.local(v).Op(":=").Add(t.operand(v.Args[2])),
			jen.If(t.operand(v.Args[0])).Block(t.local(v).Op("=").Add(t.operand(v.Args[1]))),
		}
	case v.Guard != nil:
		return []jen.Code{
			jen.Var().Add(t.local(v)).Id(v.Type.String()),
			jen.If(t.operand(v.Guard)).Block(t.local(v).Op("=").Add(t.expr(v))),
		}
	}
	return []jen.Code{t.local(v).Op(":=").Add(t.expr(v))}
}

func (t *twin) startJoins(joins []*kernel.Value) []jen.Code {
	var code []jen.Code
	for _, phi := range joins {
		code = append(code, t.local(phi).Op(":=").Add(t.operand(phi.Args[0])))
	}
	return code
}

func (t *twin) endJoins(joins []*kernel.Value) jen.Code {
	var left, right []jen.Code
	for _, phi := range joins {
		if phi.Args[1] != phi {
			left, right = append(left, t.local(phi)), append(right, t.operand(phi.Args[1]))
		}
	}
	if left == nil {
		return jen.Null()
	}
	return jen.List(left...).Op("=").List(right...)
}

func (t *twin) loop(l *kernel.Loop) jen.Code {
	head := jen.Range().Add(t.operand(l.Count))
	if kernel.Uses([]kernel.Stmt{l}, l.Counter) {
		head = t.local(l.Counter).Op(":=").Add(head)
	}
	body := t.stmts(l.Body)
	if l.While == nil {
		return jen.For(head).Block(append(body, t.endJoins(l.Joins))...)
	}
	more := t.operand(l.While)
	if slices.Contains(l.Joins, l.While) {
		name := t.names.name("more")
		body, more = append(body, jen.Id(name).Op(":=").Add(more)), jen.Id(name)
	}
	return jen.For(head).Block(append(body, t.endJoins(l.Joins), jen.If(jen.Op("!").Add(more)).Block(jen.Break()))...)
}
