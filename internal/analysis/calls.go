package analysis

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
	"github.com/ecsgen/ecsgen/internal/model"
)

// checkCalls reports, in any code, the mistakes that the runtime's types let through.
func (c *checker) checkCalls() {
	for _, f := range c.Files {
		if model.IsOutput(f) {
			continue
		}
		for n := range ast.Preorder(f) {
			call, ok := n.(*ast.CallExpr)
			if !ok {
				continue
			}
			if to := c.Info.Types[call.Fun]; to.IsType() {
				c.checkConversion(call, to.Type)
			} else if fn, ok := typeutil.Callee(c.Info, call).(*types.Func); ok {
				c.checkCall(call, ir.FuncName(fn))
			}
		}
	}
}

func (c *checker) checkCall(call *ast.CallExpr, callee ir.Name) {
	args := call.Args
	switch {
	case callee.Pkg == model.ECSPath && strings.HasSuffix(callee.Ident, ".Spawn") && !call.Ellipsis.IsValid():
		if sel, ok := ast.Unparen(call.Fun).(*ast.SelectorExpr); ok && c.Info.Selections[sel].Kind() == types.MethodExpr {
			args = args[1:]
		}
		c.checkSpawn(args)
	case callee.Pkg == model.ECSPath:
		c.checkLinks(call, callee.Ident)
	case callee.Pkg == model.JobPath && (callee.Ident == "For" || callee.Ident == "Reduce") && len(args) > 3:
		c.checkContext(callee, args[1], args[3])
	}
}

// checkContext reports a loop's slice that is plainly in its context too. The
// loop itself finds the other overlaps, when it runs.
func (c *checker) checkContext(loop ir.Name, slice, ctx ast.Expr) {
	switch ctx := ast.Unparen(ctx).(type) {
	case *ast.CompositeLit:
		for _, e := range ctx.Elts {
			c.checkContext(loop, slice, e)
		}
	case *ast.KeyValueExpr:
		c.checkContext(loop, slice, ctx.Value)
	case *ast.Ident, *ast.SelectorExpr:
		if types.ExprString(ctx) == types.ExprString(slice) {
			c.reportAt(ctx, "%s is given %s both to divide and in its context, so a call could read another's part; write to a second slice", loop, types.ExprString(ctx))
		}
	}
}

func (c *checker) checkSpawn(args []ast.Expr) {
	var given typeutil.Map
	for _, arg := range args {
		t := c.Info.TypeOf(arg)
		if _, many := t.(*types.Tuple); many || types.IsInterface(t) {
			continue // only the run can tell
		}
		if !isComponent(t) {
			c.reportAt(arg, "Spawn is given %s, which is not a component or bundle; %s", c.typeString(t), c.spawnRemedy(t))
			continue
		}
		for _, component := range c.components(t) {
			twice := given.Set(component, true) != nil
			if twice && !c.hasManyTargets(component) {
				c.reportAt(arg, "Spawn is given %s twice; an entity has one of each component, so remove one", c.typeString(component))
			}
		}
	}
}

func isComponent(t types.Type) bool {
	if nameOf(t) == bufferName {
		return types.IsInterface(typeArg(t)) || isMarked(typeArg(t), model.Buffer)
	}
	return isMarked(t, model.Plain)
}

// isMarked reports whether t has the marker method of a kind as its own, and
// not from an embedded field.
func isMarked(t types.Type, kind model.Kind) bool {
	obj, index, _ := types.LookupFieldOrMethod(types.NewPointer(t), false, nil, kind.Method())
	_, method := obj.(*types.Func)
	return method && len(index) == 1
}

func (c *checker) spawnRemedy(t types.Type) string {
	embeds, _, _ := types.LookupFieldOrMethod(t, true, nil, model.Plain.Method())
	name := nameOf(t)
	switch ptr, _ := types.Unalias(t).(*types.Pointer); {
	case ptr != nil && isComponent(ptr.Elem()):
		return "pass the " + c.typeString(ptr.Elem()) + " itself, not a pointer"
	case isMarked(t, model.Resource):
		return "it is a resource, so set it through ecs.Resource"
	case isMarked(t, model.State):
		return "it is a state, so pass ecs.ScopedTo of the value, or change it with ecs.SetState"
	case isMarked(t, model.Event):
		return "it is an event, so send it"
	case isMarked(t, model.Buffer):
		return "it is a buffer's element, so pass ecs.BufferOf(…)"
	case name == bufferName:
		return "mark its element //ecs:buffer"
	case name.Pkg == "" || c.isModelled(name.Pkg):
		return "pass a value of a type marked //ecs:component"
	case embeds != nil:
		return "embedding a component does not make one, so mark " + name.Ident + " //ecs:component or //ecs:bundle"
	}
	return "mark " + name.Ident + " //ecs:component or //ecs:bundle"
}

// components returns t, or for a bundle all the components in it.
func (c *checker) components(t types.Type) []types.Type {
	if d := c.declaredType(nameOf(t)); d == nil || d.Kind != model.Bundle {
		return []types.Type{t}
	}
	var all []types.Type
	for f := range t.Underlying().(*types.Struct).Fields() {
		all = append(all, c.components(f.Type())...)
	}
	return all
}

var handleTypes = []string{"Lookup", "LookupRW", "Related", "Links", "EventReader", "EventWriter"}

// checkConversion reports a conversion from one query or lookup to another. They
// have the same underlying types, but the schedule knows only the declared one.
func (c *checker) checkConversion(call *ast.CallExpr, to types.Type) {
	from := c.Info.TypeOf(call.Args[0])
	if types.Identical(from, to) || c.Info.Types[call.Args[0]].IsNil() {
		return
	}
	elem, _ := ir.Deref(to)
	name := nameOf(elem)
	if name.Pkg == model.ECSPath && slices.Contains(handleTypes, name.Ident) && !narrowsLookup(from, to) || c.isGeneratedType(elem) {
		c.reportAt(call, "converting %s to %s gives access that no system declares; take %[2]s as a parameter", c.typeString(from), c.typeString(to))
	}
}

// narrowsLookup reports whether from is LookupRW[T] and to is Lookup[T].
func narrowsLookup(from, to types.Type) bool {
	return nameOf(from) == ir.Name{Pkg: model.ECSPath, Ident: "LookupRW"} && nameOf(to).Ident == "Lookup" && types.Identical(typeArg(from), typeArg(to))
}

func typeArg(t types.Type) types.Type { return types.Unalias(t).(*types.Named).TypeArgs().At(0) }
