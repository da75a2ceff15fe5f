package sched

import (
	"errors"
	"fmt"
	"reflect"
	"runtime"
	"slices"
	"time"

	"github.com/ecsgen/ecsgen/runtime/arena"
	"github.com/ecsgen/ecsgen/runtime/job"
)

// A Config holds an app's options.
type Config struct {
	Workers      int
	FixedStep    time.Duration
	MaxSteps     int
	EventBacklog int
}

func (c Config) check() error {
	switch {
	case c.Workers < 1:
		return fmt.Errorf("ecs: Workers(%d) is too few; the caller is one, so give at least 1", c.Workers)
	case c.FixedStep <= 0:
		return fmt.Errorf("ecs: FixedStep(%v) is no time; give a positive duration, such as time.Second/60", c.FixedStep)
	case c.MaxSteps < 1:
		return fmt.Errorf("ecs: MaxSteps(%d) would never run a fixed step; give at least 1", c.MaxSteps)
	case c.EventBacklog < 0:
		return fmt.Errorf("ecs: EventBacklog(%d) is negative; give a number of events", c.EventBacklog)
	}
	return nil
}

// An App runs one schedule on one world.
type App struct {
	world    *World
	schedule *Schedule
	config   Config
	pool     *job.Pool
	calls    []*Call // by worker
	phases   [numPhases][]*segment
	tasks    []*task
	gated    []*task
	asking   *Call                // for their conditions
	singles  map[*System]*segment // for Run

	now      Time
	unplayed []*segment // those whose commands wait
	started  bool       // no startup system is pending
	resets   int
	running  bool
	alone    bool // running for Run
	closed   bool

	observation
}

// NewApp binds a schedule to a world.
func NewApp(w *World, s *Schedule, config Config) (*App, error) {
	switch {
	case w == nil || w.memories == nil:
		return nil, errors.New("ecs: NewApp needs a world; make one with ecs.NewWorld")
	case s == nil:
		return nil, errors.New("ecs: NewApp needs a schedule; pass the one that go generate wrote")
	case w.app != nil:
		return nil, errors.New("ecs: the world already has an app; Close that one first")
	}
	if err := errors.Join(config.check(), s.check()); err != nil {
		return nil, err
	}
	a := &App{world: w, schedule: s, config: config, pool: job.NewPool(config.Workers), singles: map[*System]*segment{}}
	a.desk.bell = make(chan struct{}, 1)
	for range a.pool.Workers() {
		scratch := new(struct {
			arena.Arena
			_ [cacheLine]byte
		})
		a.calls = append(a.calls, &Call{app: a, arena: &scratch.Arena})
	}
	w.inherit(s)
	for phase, nodes := range s.phases() {
		a.phases[phase] = a.segments(nodes, phase)
	}
	a.asking = &Call{app: a}
	a.gated = slices.DeleteFunc(slices.Clone(a.tasks), func(t *task) bool { return !t.sys.gated() || t.phase == startup })
	for _, m := range w.memories {
		m.listen(false)
	}
	w.app = a
	a.restart()
	return a, nil
}

func (s *Schedule) check() error {
	for _, nodes := range s.phases() {
		for _, n := range nodes {
			if n.System.Rejected {
				return fmt.Errorf("ecs: ecsgen rejected package %s; run go generate there, and mend what it reports", n.System.Package)
			}
			for _, t := range n.System.types() {
				if t.Stale() {
					return fmt.Errorf("ecs: %s has gained references since the graph of system %s was derived; run go generate", t, n.System.Name)
				}
			}
		}
	}
	return nil
}

// restart catches up with a world whose systems' memories have been replaced.
func (a *App) restart() {
	a.started = true
	a.resets++
	for _, t := range a.tasks {
		a.started = a.started && (t.phase != startup || t.mem.started)
		t.mem.listen(t.phase != startup || !t.mem.started)
	}
}

// Workers returns the number of workers, the caller included.
func (a *App) Workers() int { return a.pool.Workers() }

// Close stops the workers and frees the world for another app.
func (a *App) Close() {
	if a.closed {
		return
	}
	a.closed = true
	if !a.running {
		a.release()
	}
}

func (a *App) release() {
	a.pool.Close()
	a.desk.close()
	a.world.app = nil
}

func (a *App) enter(method string) error {
	switch {
	case a.closed:
		return fmt.Errorf("ecs: %s was called on a closed app; make a new one with ecs.NewApp", method)
	case a.running:
		return fmt.Errorf("ecs: %s was called while the app runs; call it from one goroutine, and not from a system", method)
	}
	a.running = true
	return nil
}

// leave leaves the world usable however the frame ended.
func (a *App) leave() {
	a.world.store.Lock(false)
	a.discard()
	if a.observed() {
		a.dismiss()
	}
	a.running, a.alone = false, false
	if a.closed {
		a.release()
	}
}

// Run runs the system whose function is fn, and plays back its commands.
func (a *App) Run(fn any) error {
	if err := a.enter("Run"); err != nil {
		return err
	}
	defer a.leave()
	s, phase, err := a.find(fn)
	if err != nil {
		return err
	}
	if a.singles[s] == nil {
		a.singles[s] = a.newSegment([]Node{{System: s}}, 0, 1, phase)
	}
	if a.observed() {
		a.admit(runCall)
	}
	seg, clock := a.singles[s], &a.world.clock
	a.alone, a.now = true, clock.frameTime(a.config.FixedStep)
	if phase == fixed {
		a.now = clock.at(a.config.FixedStep, clock.fixedElapsed)
	}
	if m := seg.tasks[0].mem; phase == startup && m.started {
		m.listen(true)
		defer m.listen(false)
	}
	return a.runSegments([]*segment{seg})
}

func (a *App) find(fn any) (*System, int, error) {
	v := reflect.ValueOf(fn)
	if v.Kind() != reflect.Func || v.IsNil() {
		return nil, 0, fmt.Errorf("ecs: Run was given %T; pass a system's function, such as Move or (*Index).Add", fn)
	}
	for phase, nodes := range a.schedule.phases() {
		for _, n := range nodes {
			if reflect.ValueOf(n.System.Func).Pointer() == v.Pointer() {
				return n.System, phase, nil
			}
		}
	}
	return nil, 0, fmt.Errorf("ecs: %s is not a system of %s; pass a system's function, such as Move or (*Index).Add",
		runtime.FuncForPC(v.Pointer()).Name(), a.schedule.Name)
}
