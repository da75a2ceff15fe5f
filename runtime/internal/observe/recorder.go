package observe

import (
	"slices"
	"time"

	"github.com/ecsgen/ecsgen/runtime/internal/sched"
	"github.com/ecsgen/ecsgen/runtime/internal/store"
	"github.com/ecsgen/ecsgen/runtime/internal/world"
)

// A Load is a system's time in a frame, summed over the workers.
type Load struct {
	Last   time.Duration `json:"last"`
	Mean   time.Duration `json:"mean"`
	frames int
}

// loadFrames is about how many frames a mean is taken over.
const loadFrames = 30

func (l *Load) add(spent time.Duration) {
	l.frames = min(l.frames+1, loadFrames)
	l.Last = spent
	l.Mean += (spent - l.Mean) / time.Duration(l.frames)
}

// A Timeline is what each worker did during one call.
type Timeline struct {
	Call    string
	Took    time.Duration
	Workers [][]Span
	// Cut is set when a worker did too much to record it all.
	Cut bool
}

// A Loop is how the program has been calling the app since recording began.
type Loop struct {
	HasDrawn bool // ever, also before that
	Frames   int  // calls of Update and Step
	// Waits holds the time spent outside the app between one Draw and the next, for the last few.
	Waits []time.Duration
}

const (
	// recordFor is for how long after a read the app goes on recording for the next.
	recordFor = 2 * time.Second
	// historyLen and waitsLen are how many frame times and waits a recorder keeps.
	historyLen = 120
	waitsLen   = 8
)

// A recorder keeps what readers are shown of past calls.
type recorder struct {
	until       time.Duration
	loads       []Load
	frame, draw Timeline
	history     []time.Duration

	loop Loop
	left time.Duration // when the last call ended; 0 before the first
	away time.Duration // spent outside the app since the last Draw
}

// keepLast appends d to a list of at most n.
func keepLast(list []time.Duration, n int, d time.Duration) []time.Duration {
	if len(list) == n {
		list = slices.Delete(list, 0, 1)
	}
	return append(list, d)
}

func (r *recorder) arrive(m sched.Method, now time.Duration) {
	if r.left != 0 {
		r.away += now - r.left
	}
	switch m {
	case sched.DrawMethod:
		r.loop.Waits, r.away = keepLast(r.loop.Waits, waitsLen, r.away), 0
	case sched.UpdateMethod, sched.StepMethod:
		r.loop.Frames++
	}
}

// record takes the workers' spans, and leaves them the memory of the last such call.
func (r *recorder) record(m sched.Method, took time.Duration, workers []*workerLog) {
	t := &r.draw
	if m != sched.DrawMethod {
		t, r.history = &r.frame, keepLast(r.history, historyLen, took)
	}
	if t.Workers == nil {
		t.Workers = make([][]Span, len(workers))
	}
	t.Call, t.Took, t.Cut = m.String(), took, false
	for i, w := range workers {
		t.Workers[i], w.spans = w.spans, t.Workers[i]
		t.Cut = t.Cut || w.overflowed
	}
}

// A View is an app between two frames. It, and all that it refers to, is good
// until the read ends, and is not to be changed.
type View struct {
	Census  store.Census
	Clock   world.Clock
	Loads   []Load          // as in [sched.Outline.Systems]
	History []time.Duration // how long the last frames took, oldest first
	// Timelines are the last frame and the last Draw, or those of them that have been recorded.
	Timelines []Timeline
}

func (r *recorder) view(w *world.World) View {
	recorded := slices.DeleteFunc([]Timeline{r.frame, r.draw}, func(t Timeline) bool { return t.Workers == nil })
	return View{w.Store().Census(), *w.Clock(), r.loads, r.history, recorded}
}
