package lower

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/ecsgen/ecsgen/internal/kernel/ir"
	"github.com/ecsgen/ecsgen/internal/kernel/vectorize"
	"github.com/ecsgen/ecsgen/internal/model"
)

// A service is a parameter that has only methods.
type service struct {
	model.Param
	root  *ir.Root
	state *vectorize.Var // of *ecs.Rand
	where []*object      // the shared components that a query is narrowed to
}

// A native is a function of the runtime, which is not inlined from its source.
type native func(e *ast.CallExpr, args []*object) []*object

var serviceKinds = []model.ParamKind{
	model.CommandsParam, model.EventWriterParam, model.EventReaderParam, model.LookupParam, model.QueryParam, model.RelatedParam, model.LinksParam,
	model.RandParam,
}

// unfit says why no kernel can take a parameter, or returns "".
func unfit(p model.Param) string {
	const otherwise = "; do that in a system without simd"
	switch info := p.Kind.Info(); {
	case !info.InKernel && !slices.Contains(serviceKinds, p.Kind):
		return info.Noun + ", which has no vector form" + otherwise
	case p.Data.Kind == model.Buffer && p.Kind == model.ComponentParam:
		return "a buffer of " + p.Data.Name.Ident + ", whose length differs between entities" + otherwise
	case p.Kind == model.LookupParam && p.Write:
		return "a lookup that may write other entities; take ecs.Lookup and send an event or a command, or remove simd"
	case p.Query != nil && slices.ContainsFunc(p.Query.Fields, func(f model.Field) bool { return f.Write }):
		return "a query that may write other entities; make its fields values or tag them readonly, or remove simd"
	}
	return ""
}

// parameter returns the system's i'th parameter, which has type t.
func (l *lowerer) parameter(i int, t types.Type) *object {
	p := l.system.Params[i]
	if why := unfit(p); why != "" {
		return &object{typ: t, unfit: why}
	}
	if slices.Contains(serviceKinds, p.Kind) {
		s := &service{Param: p, root: &ir.Root{Param: i, Name: p.Name, Role: ir.Service}}
		if p.Kind == model.RandParam {
			s.state = l.seed(i)
		}
		return &object{typ: t, service: s}
	}
	root := &ir.Root{Param: i, Name: p.Name, Column: p.IsColumn()}
	if p.Reduce {
		root.Role = ir.Total
	}
	o := &object{typ: t, mem: &memory{typ: t, root: root}}
	pointer, ok := t.Underlying().(*types.Pointer)
	if !ok {
		root.Size = ir.Sizes.Sizeof(t)
		return o
	}
	o.typ, o.mem.typ = pointer.Elem(), pointer.Elem()
	root.Size, root.Plain = ir.Sizes.Sizeof(o.typ), isPlain(o.typ)
	o.mem = l.asTotal(o.mem)
	o = &object{typ: t, target: o}
	if p.Optional { // where it is absent, the kernel is given zeros
		o.present = l.Fetch(&ir.Place{Root: l.companion(i), Type: ir.Bool}, nil)
	}
	return o
}

// companion returns the root of the i'th parameter's companion.
func (l *lowerer) companion(i int) *ir.Root {
	name := l.system.Params[i].Companion()
	key := fmt.Sprint(i)
	if l.globals[key] == nil {
		l.globals[key] = &ir.Root{Param: i, Name: name, Role: ir.Companion}
	}
	return l.globals[key]
}

// serviceMethod returns the method that e selects.
func (l *lowerer) serviceMethod(e *ast.SelectorExpr, s *service) native {
	name := e.Sel.Name
	method := func() *code { return &code{pieces: []ir.Piece{{Root: s.root}, {Text: "." + name}}} }
	switch {
	case s.Kind == model.RandParam:
		return l.randMethod(e, s.state)
	case s.Kind == model.CommandsParam || s.Kind == model.EventWriterParam:
		return func(e *ast.CallExpr, args []*object) []*object { return l.effect(e, method(), args) }
	case name == "All":
		return func(e *ast.CallExpr, _ []*object) []*object { return []*object{l.all(e, s)} }
	case strings.HasPrefix(name, "Where"):
		return func(e *ast.CallExpr, args []*object) []*object {
			narrowed := *s
			narrowed.where = append(slices.Clip(s.where), args[0])
			return []*object{{typ: l.typeOf(e), service: &narrowed}}
		}
	case s.where != nil:
		l.refuse(e, "it calls %s of a narrowed query; range over its All, or remove simd", name)
	case name == "Chunks":
		l.refuse(e, "it ranges over the chunks of %s; range over its All, which is as fast in a kernel", s.Name)
	case name == "Get" || name == "Single":
		return func(e *ast.CallExpr, args []*object) []*object { return l.get(e, s, method(), args) }
	case name == "Has" || name == "Enabled" || name == "Len":
		return func(e *ast.CallExpr, args []*object) []*object {
			c, t := method(), l.typeOf(e)
			l.writeKeys(c, e, args)
			return []*object{{typ: t, v: l.run(c, ir.Code{}, l.basic(e, t))}}
		}
	}
	l.refuse(e, "it calls %s of %s, which has no vector form; do that in a system without simd", name, s.Name)
	return nil
}

// runtimeFunction returns obj if it is a function of package ecs that records a command,
// or makes a value for one. Otherwise it returns nil.
func (l *lowerer) runtimeFunction(id *ast.Ident, obj *types.Func) native {
	if obj.Pkg().Path() != model.ECSPath || obj.Signature().Params().Len() == 0 {
		return nil
	}
	first := namedBehind(obj.Signature().Params().At(0).Type())
	records := first != nil && first.Obj().Name() == "Editor"
	if !records && obj.Name() != "BufferOf" && obj.Name() != "ScopedTo" {
		return nil
	}
	typeArgs := l.frame.concreteList(l.info().Instances[id].TypeArgs)
	return func(e *ast.CallExpr, args []*object) []*object {
		c := &code{}
		c.name(packageOf(obj), obj.Name())
		if len(typeArgs) > 0 { // the others follow from the first
			c.text("[")
			l.writeType(c, e, typeArgs[0])
			c.text("]")
		}
		if records {
			return l.effect(e, c, args)
		}
		l.writeArgs(c, e, args, l.writeValue)
		return []*object{{typ: l.typeOf(e), code: c}}
	}
}

// effect calls the function that c names, and returns its result if it has one.
func (l *lowerer) effect(e *ast.CallExpr, c *code, args []*object) []*object {
	l.writeArgs(c, e, args, l.writeValue)
	t := l.typeOf(e)
	if isEntity(t) {
		return []*object{l.entity(t, l.run(c, ir.Code{Kind: ir.Effect, Entity: true}, ir.Uint64))}
	}
	if results, ok := t.(*types.Tuple); ok && results.Len() == 0 {
		l.run(c, ir.Code{Kind: ir.Effect}, ir.Bool)
		return nil
	}
	return []*object{{typ: t, v: l.run(c, ir.Code{Kind: ir.Effect}, l.basic(e, t))}}
}
