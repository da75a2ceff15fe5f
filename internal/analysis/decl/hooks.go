package decl

import (
	"go/types"

	"github.com/ecsgen/ecsgen/internal/model"
)

const hooksFlag = "hooks"

// hookRemedies say, for each kind that cannot have hooks, what to do instead.
var hookRemedies = map[model.Kind]string{
	model.Plain:        "",
	model.Shared:       "its value belongs to no one entity; drop shared, or put the hooks on a second component",
	model.PerChunk:     "its value belongs to no one entity; drop chunk, or put the hooks on a second component",
	model.Buffer:       "systems add and remove elements in place; put the hooks on a component that holds them in a slice",
	model.Relation:     "its value may not be written in place; use added= and removed=, or put the hooks on a second component",
	model.ManyRelation: "its values may not be written in place; use added= and removed=, or put the hooks on a second component",
	model.State:        "it never enters or leaves the world; use systems with enter= and exit=",
	model.Scoped:       "",
	model.Bundle:       "only its components are stored; put hooks on those",
	model.Resource:     "it never enters or leaves the world; set it up in main or in a startup system",
	model.Event:        "no entity has one; read it in a system",
}

// hooksFault returns the fault of the option hooks on a directive that does not take it, if that declares a type.
func (d *directive) hooksFault(key word) (fault, bool) {
	kind := d.kind()
	if key.text != hooksFlag || hookRemedies[kind] == "" {
		return fault{}, false
	}
	return faultf(key.pos, "%s cannot have hooks, as %s", article(kind.String()), hookRemedies[kind]), true
}

// readHooks finds the methods of a component with the option hooks.
func (r *reader) readHooks(s typeSite) {
	if !s.has(hooksFlag) {
		return
	}
	if f, ok := s.hooksFault(word{hooksFlag, s.flags[hooksFlag]}); ok {
		r.errorf(f.pos, "%s", f.msg)
		return
	}
	t, found := s.typ, false
	for _, name := range model.HookNames {
		obj, index, _ := types.LookupFieldOrMethod(s.named, true, r.Pkg, name)
		method, ok := obj.(*types.Func)
		if !ok {
			continue
		}
		found = true
		pos := method.Pos()
		switch form, _ := unwrap(method.Signature().Recv().Type()); {
		case len(index) > 1:
			r.errorf(s.spec.Name.Pos(), "hook %s.%s comes from an embedded field; declare it on *%[1]s, and call the field's from there", t.Name.Ident, name)
		case !IsHook(method.Signature()):
			r.errorf(pos, "hook %s.%s has the wrong signature; declare it as func (*%[1]s) %[2]s(w *ecs.World, e ecs.Entity)", t.Name.Ident, name)
		case form != model.Pointer:
			r.errorf(pos, "hook %s.%s has a value receiver, so it would get a copy of the stored value; declare it on *%[1]s", t.Name.Ident, name)
		default:
			t.Hooks = append(t.Hooks, name)
		}
	}
	if !found {
		r.errorf(s.flags[hooksFlag], "component %s has hooks, but neither OnAdd nor OnRemove; declare func (*%[1]s) OnAdd(w *ecs.World, e ecs.Entity), "+
			"or OnRemove with that signature, or drop the option", t.Name.Ident)
	}
}

// IsHook reports whether a method has the parameters and results of a hook.
func IsHook(sig *types.Signature) bool {
	if sig.Params().Len() != 2 || sig.Results().Len() > 0 || sig.TypeParams() != nil {
		return false
	}
	form, base := unwrap(sig.Params().At(0).Type())
	name, _ := runtimeType(base, model.ECSPath)
	return form == model.Pointer && name == "World" && isEntity(sig.Params().At(1).Type())
}
