package lower

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/ecsgen/ecsgen/internal/kernel/ir"
	"github.com/ecsgen/ecsgen/internal/kernel/vectorize"
	"github.com/ecsgen/ecsgen/internal/model"
)

// An other says which of other entities' data a memory is.
type other struct {
	param int
	// row is set for a whole row of a query. Below that, data is the component,
	// and depth the number of steps that lead to it.
	row   *model.Query
	data  model.Data
	depth int
	// required is set where the component is there for sure.
	required bool
}

// within returns what a field of o is, given the number of steps that lead to the field.
func (o *other) within(f *types.Var, depth int) *other {
	if o == nil || o.row == nil {
		return o
	}
	field := o.row.Fields[slices.IndexFunc(o.row.Fields, func(field model.Field) bool { return field.Name == f.Name() })]
	return &other{param: o.param, data: field.Data, depth: depth, required: !field.Optional}
}

func (s *service) other(depth int) *other {
	if s.Kind == model.EventReaderParam {
		return nil
	}
	return &other{param: s.root.Param, row: s.Query, data: s.Data, depth: depth}
}

// all returns the iterator of a query or an event reader. Go collects what that yields in a slice.
func (l *lowerer) all(e *ast.CallExpr, s *service) *object {
	t := l.typeOf(e)
	yield := t.Underlying().(*types.Signature).Params().At(0).Type()
	list := types.NewSlice(yield.Underlying().(*types.Signature).Params().At(0).Type())
	return &object{typ: t, yields: &iterator{&object{typ: list, mem: &memory{typ: list, root: l.companion(s.root.Param), other: s.other(1)}}, s.where}}
}

// An iterator yields those elements of a slice that have all the shared components in where.
type iterator struct {
	list  *object
	where []*object
}

func (l *lowerer) rangeIterator(s *ast.RangeStmt, label string) {
	o := l.expr(s.X)
	if o.fn != nil && o.fn.fn != nil {
		l.rangeFunc(s, label, o.fn)
		return
	}
	it := o.yields
	if it == nil {
		l.refuse(s.X, "it ranges over a func that is not known before it runs; call the iterator by name, or remove simd")
	}
	if it.list.mem.other != nil {
		// A branch in a loop over entities, such as one that passes over the row's own, is often taken in most rounds.
		l.KeepColumns()
	}
	l.Block(func(after *vectorize.Label) {
		l.Loop(l.mark(s), l.length(s.X, it.list), func(round *vectorize.Var) bool {
			element := l.index(s.X, it.list, round, true)
			l.Block(func(next *vectorize.Label) {
				for _, value := range it.where {
					l.If(l.not(l.equal(s.X, l.sharedIn(s.X, element, value.typ), value)), func() { l.Exit(next) }, nil)
				}
				l.destination(s.Key)(element)
				l.within(target{label, after, next}, s.Body.List)
			})
			return false
		})
	})
}

// sharedIn returns the component of type t in a query's row.
func (l *lowerer) sharedIn(n ast.Node, row *object, t types.Type) *object {
	for i := range l.partCount(n, row.typ) {
		if name := strings.TrimPrefix(partType(row.typ, i).String(), "*"); name == t.String() && !isBlank(row.typ, i) {
			return l.deref(n, l.part(row, i))
		}
	}
	l.refuse(n, "it narrows a query by %s, which is not one of its fields; add that field to the query", l.spell(t))
	return nil
}

// get returns the results of the Get or the Single that method names.
func (l *lowerer) get(e *ast.CallExpr, s *service, method *code, args []*object) []*object {
	c := &code{}
	c.name(implPackage, "Keep")
	c.text("(")
	c.add(method)
	l.writeKeys(c, e, args)
	c.text(")")
	found := &memory{root: &ir.Root{Param: s.root.Param, Name: "found", Role: ir.Found}, found: l.run(c, ir.Code{Whole: true}, ir.Bool)}
	var results []*object
	for i, name := range []string{"Value", "OK"} {
		t := l.frame.concrete(l.info().TypeOf(e).(*types.Tuple).At(i).Type())
		results = append(results, &object{typ: t, mem: found.then(t, ir.Step{Kind: ir.Field, Name: name})})
	}
	results[0].mem.other = s.other(1)
	return results
}

// An otherRead is a use of other entities' data.
type otherRead struct {
	site site
	*memory
}

func (l *lowerer) noteRead(n ast.Node, m *memory) {
	if m.other != nil && len(m.steps) >= m.other.depth && (m.other.row == nil || m.steps[len(m.steps)-1].Kind != ir.Length) {
		l.otherReads = append(l.otherReads, otherRead{l.siteOf(n), m})
	}
}

// refuseOverlaps refuses a read that could see what the system has written for an
// earlier entity. A kernel does not finish one before it starts the next.
func (l *lowerer) refuseOverlaps() {
	for _, r := range l.otherReads {
		p := l.system.Params[r.other.param]
		if p.Query != nil && l.system.Rows().Disjoint(p.Query.Rows()) {
			continue
		}
		for _, w := range l.written {
			if data := l.system.Params[w.Root.Param].Data; r.sees(data, w.Steps) {
				field := (&ir.Place{Root: &ir.Root{Name: data.Name.Ident}, Steps: w.Steps}).String()
				l.attempt(func() {
					l.refuseAt(r.site, "it reads %s of other entities through %s, and writes its own, so each would depend on those before it; "+
						"read a copy that an earlier system makes, or remove simd", field, p.Name)
				})
				break
			}
		}
	}
}

// sees reports whether r may include what the steps lead to in a component.
func (r otherRead) sees(data model.Data, steps []ir.Step) bool {
	if q := r.other.row; q != nil {
		return slices.ContainsFunc(q.Fields, func(f model.Field) bool { return f.Data.Name == data.Name })
	}
	if r.other.data.Name != data.Name {
		return false
	}
	for i, read := range r.steps[r.other.depth:] {
		if i < len(steps) && (read.Kind == ir.Field || read.Kind == ir.Element) && read.Offset != steps[i].Offset {
			return false
		}
	}
	return true
}
