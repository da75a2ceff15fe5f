package ecs

import (
	"fmt"
	"reflect"

	"github.com/ecsgen/ecsgen/runtime/ecsimpl"
)

// State returns the world's present value of the state S, which is zero at
// first. A system takes an S as a parameter instead.
func State[S ecsimpl.Integer, P interface {
	*S
	ECSState(*S) *ecsimpl.Decl
}](w *World) S {
	return *(*S)(w.store().Resource(P(nil).ECSState(nil)))
}

// SetState asks for a state to change to value before the next pre phase or
// fixed step. The exit= systems of the old value then run, the entities that are
// [ScopedTo] it end, the value changes, and the enter= systems of the new one run.
//
// Of several calls until then, the last wins. If that gives the present value,
// nothing happens. A call on [Commands] counts when it is played back.
func SetState[S ecsimpl.Integer, P interface {
	*S
	ECSState(*S) *ecsimpl.Decl
}](in Editor, value S) {
	t := P(nil).ECSState(nil)
	if w, cmd := resolve(in); cmd != nil {
		cmd.buffer().SetState(put(t, cmd.buffer().Place(t), value))
	} else {
		w.core().SetState(ecsimpl.ValueOf(t, value))
	}
}

// A Scope is the component that [ScopedTo] returns. An entity can have one for each state type.
type Scope[S ecsimpl.Integer] struct{ Value S }

// ScopedTo returns a component that ends its entity, as [World.Despawn] does,
// when the world next leaves that value of a state.
func ScopedTo[S ecsimpl.Integer, P interface {
	*S
	ECSState(*S) *ecsimpl.Decl
}](value S) Scope[S] {
	return Scope[S]{value}
}

// ECSComponent makes the Scope of a state a component.
func (*Scope[S]) ECSComponent(*Scope[S]) *ecsimpl.Decl {
	state, ok := any((*S)(nil)).(interface{ ECSState(*S) *ecsimpl.Decl })
	if !ok {
		panic(fmt.Sprintf("ecs: Scope was given %s, which is not a state; mark it //ecs:state and run go generate", reflect.TypeFor[S]()))
	}
	return state.ECSState(nil).Scope()
}

// ApplyStates runs any pending startup systems, and then makes the changes of state that
// the next frame would begin with. No time passes, and no other phase runs.
// It brings a test into a state, or shows it what came of a [SetState].
func (a *App) ApplyStates() error { return a.core().ApplyStates() }
