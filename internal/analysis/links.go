package analysis

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/ecsgen/ecsgen/internal/generic"
)

// checkLinks reports a call of a function of package ecs that would panic, since its
// type argument has one target where it needs many, or many where it needs one value.
func (c *checker) checkLinks(call *ast.CallExpr, callee string) {
	fn, typeArgs := generic.InstanceOf(c.Info, call.Fun)
	if fn == nil {
		return
	}
	t := types.Unalias(typeArgs[0])
	if _, isParam := t.(*types.TypeParam); isParam { // only the run can tell
		return
	}
	switch callee {
	case "Link", "Unlink", "NewLinks":
		if !c.hasManyTargets(t) {
			c.reportAt(call, "%s is given %s, which has no links; declare it //ecs:relation many, or use ecs.Set, ecs.Get and ecs.Remove", callee, c.typeString(t))
		}
	case "Get", "Mut", "NewLookup", "NewLookupRW":
		all := c.components(t)
		if i := slices.IndexFunc(all, c.hasManyTargets); i >= 0 {
			c.reportAt(call, "%s needs one value of %s, and an entity may have many; read them with ecs.NewLinks, and change one with ecs.Link", callee, c.typeString(all[i]))
		}
	}
}

func (c *checker) hasManyTargets(t types.Type) bool {
	d := c.declaredType(nameOf(t))
	return d != nil && d.Kind.Info().Many
}
