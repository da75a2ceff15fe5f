package sched

import (
	"slices"
	"time"

	"github.com/ecsgen/ecsgen/runtime/internal/store"
)

// An Outline is what never changes about an app, so any goroutine may ask for it.
type Outline struct {
	Name    string
	Workers int
	Systems []Placed // by phase, then in order
}

// A Placed is a system in its schedule.
type Placed struct {
	*System
	Phase string
	After []Edge // From counts in [Outline.Systems]
	// Fused is set when it takes turns with a neighbour, chunk by chunk.
	Fused bool
}

var phaseNames = [numPhases]string{"startup", "pre", "fixed", "update", "post", "draw"}

// Outline describes the app's schedule.
func (a *App) Outline() Outline {
	o := Outline{Name: a.schedule.Name, Workers: a.Workers()}
	for phase, nodes := range a.schedule.phases() {
		first := len(o.Systems)
		for _, n := range nodes {
			p := Placed{System: n.System, Phase: phaseNames[phase]}
			for _, e := range n.After {
				p.After = append(p.After, Edge{first + e.From, e.Reason})
			}
			o.Systems = append(o.Systems, p)
		}
		for _, s := range a.phases[phase] {
			for _, t := range s.leaders {
				for i := 0; len(t.riders) > 0 && i <= len(t.riders); i++ {
					o.Systems[first+t.index+i].Fused = true
				}
			}
			first += len(s.tasks)
		}
	}
	return o
}

// A Load is a system's time in a frame, summed over the workers.
type Load struct {
	Last, Mean time.Duration
	frames     int
}

// loadMemory is about how many frames a mean is taken over.
const loadMemory = 30

func (l *Load) add(spent time.Duration) {
	l.frames = min(l.frames+1, loadMemory)
	l.Last = spent
	l.Mean += (spent - l.Mean) / time.Duration(l.frames)
}

// A Timeline is what each worker did during one call.
type Timeline struct {
	Call    string
	Took    time.Duration
	Workers [][]Stint
	// Cut is set when a worker did too much to record it all.
	Cut bool
}

// historyLen is how many frame times a vigil keeps.
const historyLen = 120

// A vigil is what an app records while it has visitors.
type vigil struct {
	until       time.Duration
	loads       []Load
	frame, draw Timeline
	history     []time.Duration
	rhythm
}

func newVigil(a *App) *vigil {
	systems := 0
	for _, nodes := range a.schedule.phases() {
		systems += len(nodes)
	}
	return &vigil{loads: make([]Load, systems), history: make([]time.Duration, 0, historyLen)}
}

// record takes the lanes' stints, and leaves them the memory of the last such call.
func (w *vigil) record(call callKind, took time.Duration, lanes []*lane) {
	t := &w.draw
	if call != drawCall {
		t = &w.frame
		if len(w.history) == historyLen {
			w.history = slices.Delete(w.history, 0, 1)
		}
		w.history = append(w.history, took)
	}
	if t.Workers == nil {
		t.Workers = make([][]Stint, len(lanes))
	}
	t.Call, t.Took, t.Cut = [...]string{"Update", "Step", "Draw", "Run"}[call], took, false
	for i, l := range lanes {
		t.Workers[i], l.stints = l.stints, t.Workers[i]
		t.Cut = t.Cut || l.overflowed
	}
}

// A Scene is an app between two frames. It, and all that it returns, is good
// until the visit ends, and is only to be read.
type Scene struct{ app *App }

// Census returns the world's contents.
func (s Scene) Census() store.Census { return s.app.world.store.Census() }

// Time returns the time of the last frame.
func (s Scene) Time() Time { return s.app.world.clock.frameTime(s.app.config.FixedStep) }

// Loads returns the systems' times, as in [Outline.Systems].
func (s Scene) Loads() []Load { return s.app.watch.loads }

// History returns how long the last frames took, oldest first.
func (s Scene) History() []time.Duration { return s.app.watch.history }

// Timelines returns the last frame and the last Draw, or those of them that have been recorded.
func (s Scene) Timelines() []Timeline {
	return slices.DeleteFunc([]Timeline{s.app.watch.frame, s.app.watch.draw}, func(t Timeline) bool { return t.Workers == nil })
}
