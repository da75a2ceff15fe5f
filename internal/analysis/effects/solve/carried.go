package solve

import (
	"slices"
	"strings"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
)

// callCarried calls the funcs and interfaces that come to assumed code in its receiver, or in its arguments from
// before the entry. It may well call none of them, so it is no fault if their targets cannot be told.
func (a *assumedCall) callCarried(hasReceiver bool) {
	// What a library hands to its own parts, or has generated code hand them, is its own state.
	plumbing := strings.Contains(a.callee.Pkg, "/internal/") || a.Foreign != nil && a.Foreign(a.frame.name.Pkg)
	if plumbing || a.Targets == nil || a.Lenient || a.frame.trusted || a.nested() {
		return
	}
	if hasReceiver {
		a.callCallbacks(a.reached(a.args[0], a.op.Call.Flat&1 != 0), a.args[0], false)
	}
	for _, carried := range a.op.Call.Carried {
		value := a.args[carried.Index]
		if carried.Behind {
			value = a.loaded(a.inside, value, carried.Field)
		} else {
			value = a.field(value, carried.Field)
		}
		methods := carried.Called
		if methods == nil {
			methods = []ir.Name{{}} // a func
		}
		for _, method := range methods {
			callback := a.newCallback()
			a.watch(value, func(r ref) {
				if obj := r.pointer().obj; obj.prefilled && !r.loose {
					targets, _ := a.Targets(a.frame.name.Pkg, carried.With(a.frame.typeArgs))
					callback.enterTargets(obj, slices.DeleteFunc(targets, a.ownsTarget), method)
				}
			})
		}
	}
}

func (a *assumedCall) ownsTarget(t ir.Target) bool {
	if t.Type != nil {
		return a.owns(namedIn(t.Type).Pkg)
	}
	return a.owns(t.Func.Pkg)
}
