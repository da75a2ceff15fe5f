package world

import "github.com/ecsgen/ecsgen/runtime/internal/store"

// SetState asks for a change of state, other than by a command.
func (w *World) SetState(v store.StateValue) { w.store.SetState(v, w.app == nil || !w.app.Running()) }

// ForgetDone comes when a change of state has ended, so that its systems can run in the next.
func (w *World) ForgetDone() {
	for _, s := range w.systems {
		s.Done = false
	}
}
