package store

import (
	"reflect"
	"slices"
	"unsafe"

	"github.com/ecsgen/ecsgen/runtime/internal/entity"
	"github.com/ecsgen/ecsgen/runtime/internal/shape"
)

// A state's present value is kept as a resource's is, which is how systems read it.
// Beside that, each state that has been set, or that an app has systems to enter, has a transition.

// DeclareState is [Declare] for a state S, and for Scoped, a struct whose only field is an S.
func DeclareState[S, Scoped any](t *Type, constants []shape.Constant) {
	t.declare(reflect.TypeFor[S](), described{t}, State, 0, func() {
		t.scope = &Type{state: t}
		DeclarePlain(t.scope, (*Scoped)(nil), Scope, 0)
		t.shape.Store(shape.Enum(t.Go, constants))
		t.scope.shape.Store(t.Shape())
	})
}

// Scope returns the component that ends an entity with a value of the state t, or nil if t is no state.
func (t *Type) Scope() *Type { return t.scope }

// A StateValue is one value of a state. Bits are as from [shape.LoadBits].
type StateValue struct {
	Type *Type
	Bits uint64
}

// AsState returns v, whose type is a state.
func (v Value) AsState() StateValue { return StateValue{v.Type, shape.LoadBits(v.Ptr, v.Type.Size)} }

// A transition is how far a state is on its way to other values.
type transition struct {
	typ     *Type
	present unsafe.Pointer
	// A change that is under way leaves the present value until that is its target, and then enters it.
	underWay bool
	target   uint64
	// next is the value that has been asked for, if that is not where the state is, or is going.
	pending bool
	next    uint64
	TransitionStatus
}

// A TransitionStatus is the part of a transition that an image holds as it is.
type TransitionStatus struct {
	Entries uint64 // how many times a value has been entered
	// Overruled is set when next was asked for between frames, while a failure held up the change.
	Overruled bool
}

func (tr *transition) value() uint64 { return shape.LoadBits(tr.present, tr.typ.Size) }
func (tr *transition) leaving() bool { return tr.underWay && tr.target != tr.value() }

func (tr *transition) ask(bits uint64) {
	destination := tr.value()
	if tr.underWay {
		destination = tr.target
	}
	tr.next, tr.pending = bits, bits != destination
}

func (tr *transition) reset() { *tr = transition{typ: tr.typ, present: tr.present} }

// withTransition calls f with the transition of t, which it makes on first use. Several goroutines may call it at once.
func (w *World) withTransition(t *Type, f func(*transition)) {
	present := w.Resource(t)
	w.setup.Lock()
	defer w.setup.Unlock()
	i := slices.IndexFunc(w.transitions, func(tr *transition) bool { return tr.typ == t })
	if i < 0 {
		i, _ = slices.BinarySearchFunc(w.transitions, t, func(tr *transition, t *Type) int { return CompareTypes(tr.typ, t) })
		w.transitions = slices.Insert(w.transitions, i, &transition{typ: t, present: present})
	}
	f(w.transitions[i])
}

// SetState asks for a value, in place of any that was asked for before.
func (w *World) SetState(v StateValue, betweenFrames bool) {
	w.withTransition(v.Type, func(tr *transition) {
		tr.ask(v.Bits)
		tr.Overruled = betweenFrames && tr.underWay && tr.pending
	})
}

// States is the world's side of the changes of state that an app makes. All states that change at once take each step together.
type States struct{ w *World }

// States returns that side of w.
func (w *World) States() States { return States{w} }

// Expect comes for each state that an app has systems to enter.
func (s States) Expect(t *Type) { s.w.withTransition(t, func(*transition) {}) }

// Unused reports whether no state has been set or expected, so that none can change.
func (s States) Unused() bool { return len(s.w.transitions) == 0 }

func (s States) some(holds func(*transition) bool) bool {
	return slices.ContainsFunc(s.w.transitions, holds)
}

// UnderWay reports whether a change has begun and not ended.
func (s States) UnderWay() bool { return s.some(func(tr *transition) bool { return tr.underWay }) }

// BeginFirst begins to enter the present value of each of types that has never entered any. It reports whether there is one.
func (s States) BeginFirst(types []*Type) bool {
	for _, tr := range s.w.transitions {
		if tr.Entries == 0 && slices.Contains(types, tr.typ) {
			tr.underWay, tr.target = true, tr.value()
		}
	}
	return s.UnderWay()
}

// BeginPending begins the changes that have been asked for, but for those to the given values. It reports whether there is one.
func (s States) BeginPending(except []StateValue) bool {
	for _, tr := range s.w.transitions {
		if tr.pending && !slices.Contains(except, StateValue{tr.typ, tr.next}) {
			tr.underWay, tr.target, tr.pending = true, tr.next, false
		}
	}
	return s.UnderWay()
}

// Leaving reports whether the change under way has yet to leave the present values.
func (s States) Leaving() bool { return s.some((*transition).leaving) }

// Leaves reports whether the change under way has yet to leave v.
func (s States) Leaves(v StateValue) bool {
	return s.some(func(tr *transition) bool { return tr.leaving() && v == StateValue{tr.typ, tr.value()} })
}

// Enters reports whether the change under way leads to v.
func (s States) Enters(v StateValue) bool {
	return s.some(func(tr *transition) bool { return tr.underWay && v == StateValue{tr.typ, tr.target} })
}

// Leave ends the entities that are scoped to the values being left, and then changes the values.
// It does all of that even if a hook panics.
func (s States) Leave() {
	doomed := s.w.singles[:0]
	for _, tr := range s.w.transitions {
		if tr.leaving() {
			doomed = s.w.appendScoped(doomed, StateValue{tr.typ, tr.value()})
		}
	}
	s.w.singles, s.w.listPeak = doomed, max(s.w.listPeak, len(doomed))
	defer func() {
		for _, tr := range s.w.transitions {
			if tr.underWay {
				shape.StoreBits(tr.present, tr.typ.Size, tr.target)
			}
		}
	}()
	// From the last, so that few rows move to close a gap.
	slices.Reverse(doomed)
	s.w.despawnEach(doomed)
}

// appendScoped goes by archetype, and not through a query, which could leave some entities out.
func (w *World) appendScoped(list []entity.Entity, v StateValue) []entity.Entity {
	scope := v.Type.scope
	for a := range w.order.all {
		if a.find(scope) < 0 {
			continue
		}
		for _, c := range a.chunks {
			col := c.column(scope)
			for row, e := range c.entities {
				if shape.LoadBits(col.at(row), scope.Size) == v.Bits {
					list = append(list, e)
				}
			}
		}
	}
	return list
}

// Overruled reports whether code outside systems has asked to leave a value that is still being entered.
func (s States) Overruled() bool { return s.some(func(tr *transition) bool { return tr.Overruled }) }

// End ends the change under way, and appends the values that it has entered.
func (s States) End(entered []StateValue) []StateValue {
	for _, tr := range s.w.transitions {
		if tr.underWay {
			entered = append(entered, StateValue{tr.typ, tr.target})
			tr.underWay, tr.Overruled = false, false
			tr.Entries++
		}
	}
	return entered
}

// Entries returns how many times any state has entered a value.
func (s States) Entries() (n uint64) {
	for _, tr := range s.w.transitions {
		n += tr.Entries
	}
	return n
}
