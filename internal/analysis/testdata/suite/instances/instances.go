// Package instances has systems that are instances of generic funcs. Each is judged with its own type arguments.
//
//ecs:schedule Game deterministic
package instances

import (
	"iter"

	"suite/instances/kit"

	"github.com/ecsgen/ecsgen/runtime/ecs"
)

type (
	//ecs:component
	Quiet int
	//ecs:component
	Loud int
	//ecs:component
	Trail struct{ Steps []int }
	//ecs:resource
	Shelf struct{ Last *Quiet }
	//ecs:resource
	Sum struct{ N int }
	//ecs:query
	Watched struct {
		Q *Quiet `ecs:"readonly"`
	}
)

var noise int

func (q *Quiet) Step()         { *q++ }
func (l *Loud) Step()          { noise++ }
func (t *Trail) Step()         { t.Steps[0]++ }
func (s *Shelf) Hold(q *Quiet) { s.Last = q }
func (s *Sum) Merge(part Sum)  { s.N += part.N }
func (s *Sum) Add(n int)       { s.N += n }
func (w Watched) Touch()       { *w.Q++ }

func total[T ~int, S interface{ Add(int) }](v T, s S) { s.Add(int(v)) }

func step[T any, P kit.Stepper[T]](v *T) {
	P(v).Step() // want `system LocalLoud writes package variable noise`
}

func reset[T ~int](v T) {
	v = 0 // want `system LocalLost writes Quiet, which it declares read-only; take v \*Quiet`
}

func each[Q interface{ All() iter.Seq[R] }, R interface{ Touch() }](q Q) {
	for row := range q.All() {
		row.Touch() // want `system Touch writes Quiet`
	}
}

func send[T any](v *T, cmd *ecs.Commands) {
	go func() { cmd.Spawn() }() // want `system Send starts a goroutine`
}

var (
	//ecs:system
	Harmless = kit.Advance[Quiet]
	//ecs:system
	Copy = kit.Copy[Quiet, Loud]
	//ecs:system
	Drop = kit.Drop[Quiet]
	//ecs:system reduce=s
	Total = total[Quiet, *Sum]
	//ecs:system
	Unsplit = kit.Advance[Trail]
	//ecs:system exclusive
	Alone = kit.Advance[Loud]
	//ecs:system
	LocalQuiet = step[Quiet]

	//ecs:system
	LocalLoud = step[Loud]
	//ecs:system
	LocalLost = reset[Quiet]
	//ecs:system
	Touch = each[WatchedQuery]
	//ecs:system
	Send = send[Quiet]

	//ecs:system
	Noisy = kit.Advance[Loud] // want `system Noisy writes package variable noise`
	//ecs:system readonly=v
	ReadOnly = kit.Advance[Quiet] // want `system ReadOnly writes Quiet, which it declares read-only; remove v from readonly=`
	//ecs:system parallel
	Split = kit.Advance[Trail] // want `system Split writes memory behind Trail, which entities may share`
	//ecs:system
	Lost = kit.AdvanceCopy[Quiet] // want `system Lost writes Quiet, which it declares read-only`
	//ecs:system
	LostWhole = kit.Zero[Quiet] // want `system LostWhole writes Quiet, which it declares read-only`
	//ecs:system
	Counts = kit.Count[Quiet] // want `system Counts writes package variable kit.calls`
	//ecs:system
	Spins = kit.Spin[Quiet] // want `system Spins starts a goroutine in kit.Spin`
	//ecs:system
	Stamps = kit.Stamp[Quiet] // want `system Stamps .*though its schedule is deterministic`
	//ecs:system
	Keeps = kit.Keep[Quiet, *Shelf] // want `system Keeps keeps a pointer into Quiet in Shelf`
)
