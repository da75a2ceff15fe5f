package store

import "github.com/ecsgen/ecsgen/runtime/internal/shape"

// A TransitionImage is all that a world keeps about a state but its present value, which is among the resources.
type TransitionImage struct {
	Type *Type
	// Target has one value while a change is under way, and Next while one has been asked for.
	Target, Next Values
	TransitionStatus
}

func (w *World) captureTransitions(img *Image) {
	for _, tr := range w.transitions {
		optional := func(present bool, bits uint64) (v Values) {
			if present {
				v = img.take(tr.typ, 1)
				shape.StoreBits(v.First, tr.typ.Size, bits)
			}
			return v
		}
		if tr.underWay || tr.pending || tr.Entries > 0 {
			img.Transitions = append(img.Transitions,
				TransitionImage{tr.typ, optional(tr.underWay, tr.target), optional(tr.pending, tr.next), tr.TransitionStatus})
			if tr.value() == 0 { // a later program may give that value's name another number
				img.Resources = append(img.Resources, img.CaptureValue(tr.typ, tr.present))
			}
		}
	}
}

// restoreTransitions comes after the resources have been restored.
func (w *World) restoreTransitions(img *Image) {
	for _, tr := range w.transitions {
		tr.reset()
	}
	// A scene that gives only a state's value is in that state, and has nothing to enter.
	for _, v := range img.Resources {
		if v.Type.Kind == State {
			w.withTransition(v.Type, func(tr *transition) { tr.Entries = 1 })
		}
	}
	for _, from := range img.Transitions {
		w.withTransition(from.Type, func(tr *transition) {
			tr.TransitionStatus = from.TransitionStatus
			if from.Target.Len > 0 {
				tr.underWay, tr.target = true, shape.LoadBits(from.Target.First, tr.typ.Size)
			}
			if from.Next.Len > 0 {
				tr.ask(shape.LoadBits(from.Next.First, tr.typ.Size))
			}
		})
	}
}
