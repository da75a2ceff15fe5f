package observe

import (
	"context"
	"runtime/trace"
	"slices"
	"time"

	"github.com/ecsgen/ecsgen/runtime/internal/sched"
)

// A Span is one activity of one worker. Its times count from the start of the call.
type Span struct {
	System     int // in [sched.Outline.Systems]
	Activity   sched.Activity
	Start, End time.Duration
}

const (
	// maxSpans bounds what one worker records in one call.
	maxSpans = 8192
	// spanGap is the longest break within what is recorded as one span.
	spanGap = 2 * time.Microsecond

	cacheLine = 64
)

// A meter times systems.
type meter struct {
	systems []meteredSystem
	workers []*workerLog
}

type meteredSystem struct {
	phase   string
	regions [sched.Playback + 1]string // the names in a trace, by activity
}

// A workerLog is what one worker measures during one call.
type workerLog struct {
	_                  [cacheLine]byte
	origin             time.Duration
	tracing, recording bool
	open               Span            // the present activity
	region             *trace.Region   // of that, while tracing
	spent              []time.Duration // by system
	spans              []Span
	overflowed         bool
	_                  [cacheLine]byte
}

func newMeter(o sched.Outline) *meter {
	m := new(meter)
	for _, s := range o.Systems {
		m.systems = append(m.systems, meteredSystem{s.Phase, [...]string{s.Name, s.Name + " (setup)", s.Name + " (commands)"}})
	}
	for range o.Workers {
		m.workers = append(m.workers, &workerLog{spent: slices.Grow(make([]time.Duration, len(o.Systems)), cacheLine/8)})
	}
	return m
}

// collect returns what all workers have spent on a system since it was last asked.
func (m *meter) collect(system int) (sum time.Duration) {
	for _, w := range m.workers {
		sum += w.spent[system]
		w.spent[system] = 0
	}
	return sum
}

// Start implements sched.Observer.
func (o *Observer) Start(worker, system int, what sched.Activity) {
	w := o.meter.workers[worker]
	w.open = Span{System: system, Activity: what, Start: now() - w.origin}
	if w.tracing {
		w.region = trace.StartRegion(context.Background(), o.meter.systems[system].regions[what])
	}
}

// Stop implements sched.Observer.
func (o *Observer) Stop(worker int) {
	w := o.meter.workers[worker]
	if w.tracing {
		w.region.End()
	}
	w.open.End = now() - w.origin
	w.add(w.open)
}

func (w *workerLog) add(s Span) {
	w.spent[s.System] += s.End - s.Start
	if !w.recording {
		return
	}
	switch last := len(w.spans) - 1; {
	case last >= 0 && w.spans[last].System == s.System && w.spans[last].Activity == s.Activity && s.Start-w.spans[last].End <= spanGap:
		w.spans[last].End = s.End
	case len(w.spans) < maxSpans:
		w.spans = append(w.spans, s)
	default:
		w.overflowed = true
	}
}
