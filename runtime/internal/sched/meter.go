package sched

import (
	"context"
	"runtime/trace"
	"slices"
	"time"
)

// An Activity is what a worker does for a system.
type Activity uint8

// The activities.
const (
	Running  Activity = iota // the system's function
	Setup                    // its condition, change filters and merges
	Playback                 // its commands
)

// A Stint is one activity of one worker. Its times count from the start of the call.
type Stint struct {
	System     int // in [App.Outline]
	Activity   Activity
	Start, End time.Duration
}

const (
	// maxStints bounds what one worker records in one call.
	maxStints = 8192
	// stintGap is the longest break within what is recorded as one stint.
	stintGap = 2 * time.Microsecond
)

// A meter times systems. It works by replacing each task's body, so that an app
// without one has no test to make around a system's function.
type meter struct {
	gauges map[*System]*gauge
	phases []int   // by system
	lanes  []*lane // by worker
	fitted int     // how many of the app's tasks have their gauge
}

// A gauge is what a meter knows of one system.
type gauge struct {
	system  int
	regions [Playback + 1]string // the names in a trace
	// setup is set when beginning or ending a run can take time worth reading the clock for.
	setup bool
}

// A lane is what one worker measures during one call.
type lane struct {
	_                  [cacheLine]byte
	origin             time.Duration
	tracing, recording bool
	spent              []time.Duration // by system
	stints             []Stint
	overflowed         bool
	_                  [cacheLine]byte
}

func stopwatch() time.Duration { return time.Since(epoch) }

func newMeter(a *App) *meter {
	m := &meter{gauges: map[*System]*gauge{}}
	for phase, nodes := range a.schedule.phases() {
		for _, n := range nodes {
			name := n.System.Name
			m.gauges[n.System] = &gauge{system: len(m.phases), regions: [...]string{name, name + " (setup)", name + " (commands)"}}
			m.phases = append(m.phases, phase)
		}
	}
	for _, c := range a.calls {
		c.lane = &lane{spent: slices.Grow(make([]time.Duration, len(m.phases)), cacheLine/8)}
		m.lanes = append(m.lanes, c.lane)
	}
	return m
}

// fit gives a gauge to the tasks that have none: all at first, and later those that Run adds.
func (m *meter) fit(tasks []*task) {
	for _, t := range tasks[m.fitted:] {
		t.gauge, t.body = m.gauges[t.sys], t.meteredBody
		t.gauge.setup = t.selective || t.sys.If != nil || len(t.sys.Reduce) > 0
	}
	m.fitted = len(tasks)
}

func (a *App) removeMeter() {
	for _, t := range a.tasks {
		t.gauge, t.body = nil, t.sys.Run
	}
	for _, c := range a.calls {
		c.lane = nil
	}
	a.meter = nil
}

// collect returns what all workers have spent on a system since it was last asked.
func (m *meter) collect(system int) (sum time.Duration) {
	for _, l := range m.lanes {
		sum += l.spent[system]
		l.spent[system] = 0
	}
	return sum
}

func (t *task) meteredBody(c *Call) (err error) {
	c.lane.during(t.gauge, Running, func() { err = t.sys.Run(c) })
	return err
}

func (t *task) meteredPlay() (err error) {
	if t.gauge == nil || !slices.ContainsFunc(t.outputs[:t.used], func(o *output) bool { return !o.commands.Empty() }) {
		return t.play()
	}
	t.app.calls[0].lane.during(t.gauge, Playback, func() { err = t.play() })
	return err
}

// during counts the time that f takes, also if it panics.
func (l *lane) during(g *gauge, what Activity, f func()) {
	defer l.note(g.system, what, stopwatch())
	if l.tracing {
		trace.WithRegion(context.Background(), g.regions[what], f)
	} else {
		f()
	}
}

func (l *lane) note(system int, what Activity, start time.Duration) {
	s := Stint{system, what, start - l.origin, stopwatch() - l.origin}
	l.spent[system] += s.End - s.Start
	if !l.recording {
		return
	}
	switch last := len(l.stints) - 1; {
	case last >= 0 && l.stints[last].System == system && l.stints[last].Activity == what && s.Start-l.stints[last].End <= stintGap:
		l.stints[last].End = s.End
	case len(l.stints) < maxStints:
		l.stints = append(l.stints, s)
	default:
		l.overflowed = true
	}
}
