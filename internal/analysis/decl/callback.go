package decl

import (
	"go/types"
	"slices"
)

// readCallbacks reads the sites of //ecs:callback, and returns the others.
func (r *reader) readCallbacks(sites []site) []site {
	for _, s := range sites {
		if s.keyword != callbackKeyword {
			continue
		}
		id := s.spec.Name
		obj := r.Info.Defs[id]
		if obj == nil || r.reportInvalid(obj.Type(), s.spec.Type) {
			continue
		}
		_, isFunc := obj.Type().Underlying().(*types.Signature)
		iface, isInterface := obj.Type().Underlying().(*types.Interface)
		switch {
		case s.spec.Assign.IsValid():
			r.errorf(id.Pos(), "%s is an alias, so nothing would ever become one; drop the \"=\" to declare a type", id.Name)
		case !isFunc && !isInterface:
			r.errorf(s.pos, "//ecs:callback is for a func or interface type, and %s is neither; put it on the type of the field that is called", id.Name)
		case isInterface && iface.NumMethods() == 0:
			r.errorf(s.pos, "%s has no method to call; give it one, or remove //ecs:callback", id.Name)
		case !slices.Contains(r.pkg.Callbacks, id.Name):
			r.pkg.Callbacks = append(r.pkg.Callbacks, id.Name)
		}
	}
	return slices.DeleteFunc(sites, func(s site) bool { return s.keyword == callbackKeyword })
}
