package jsonfile

import (
	"slices"
	"strings"

	"github.com/ecsgen/ecsgen/runtime/internal/shape"
	"github.com/ecsgen/ecsgen/runtime/internal/snapshot"
	"github.com/ecsgen/ecsgen/runtime/internal/store"
	"github.com/ecsgen/ecsgen/runtime/save/internal/migrate"
)

// statesKey holds the present values of states, which an image has among its resources.
const statesKey = "states"

// scopeName returns the name of the scope of the named state.
func scopeName(state string) string { return "ecs.Scope[" + state + "]" }

// scopedState returns the state's name, if text names a scope. People also know that as ScopedTo.
func scopedState(text string) (state string, ok bool) {
	outer, inner, _ := strings.Cut(text, "[")
	state, closed := strings.CutSuffix(inner, "]")
	return state, closed && isScopeWord(outer)
}

func isScopeWord(text string) bool {
	text = strings.TrimPrefix(text, "ecs.")
	return migrate.Alike(text, "Scope") || migrate.Alike(text, "ScopedTo")
}

// scopeAdvice returns the remedy for an unknown name of a type, if it is that of a scope without its state.
func scopeAdvice(text string) string {
	if !isScopeWord(text) {
		return ""
	}
	return "; name the state's type too, as in ScopedTo[Screen]"
}

func (w *writer) Transitions(list *[]store.TransitionImage) {
	w.inHistory(func() { snapshot.WalkTransitions(w, list) })
}

func (r *reader) Transitions(list *[]store.TransitionImage) {
	r.current, r.history = r.history, r.current
	snapshot.WalkTransitions(r, list)
	r.current, r.history = r.history, r.current
}

// states adds the values under statesKey to the resources, where one that used to be a resource may be already.
func (r *reader) states(resources *[]store.Value) {
	for _, m := range r.typed(r.current.get(statesKey), store.State) {
		if slices.ContainsFunc(*resources, func(v store.Value) bool { return v.Type == m.typ }) {
			m.fail("%s is given among the resources too; remove it there", m.typ)
		}
		*resources = append(*resources, r.single(m))
	}
}

// constant returns the bits of the value of a state that n names.
func (r *valueReader) constant(n node, s *shape.Shape) uint64 {
	if n.isString() {
		if bits, ok := migrate.Constant(s, n.unquoted()); ok {
			return bits
		}
	}
	var names []string
	for _, c := range s.Constants {
		names = append(names, c.Name)
	}
	r.mismatch(n, s, "one of the constants of "+s.Go.String()+": "+strings.Join(names, ", "))
	return 0
}
