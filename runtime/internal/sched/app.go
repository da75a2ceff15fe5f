package sched

import (
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"github.com/ecsgen/ecsgen/runtime/arena"
	"github.com/ecsgen/ecsgen/runtime/internal/store"
	"github.com/ecsgen/ecsgen/runtime/internal/tenancy"
	"github.com/ecsgen/ecsgen/runtime/internal/world"
	"github.com/ecsgen/ecsgen/runtime/job"
)

// A Config holds an app's options.
type Config struct {
	Workers      int
	Pool         *job.Pool // the caller's, in place of one of so many workers
	PoolGiven    bool
	FixedStep    time.Duration
	MaxSteps     int
	EventBacklog int
	// Unchecked is set when bodies may have changed since they were found pure, so none is interleaved.
	Unchecked bool
}

func (c Config) check() error {
	switch {
	case c.PoolGiven && c.Pool == nil:
		return errors.New("ecs: Pool was given nil; make one with job.NewPool, or leave the option out")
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
	world    *world.World
	schedule *Schedule
	config   Config
	pool     *job.Pool
	calls    []*Call // by worker
	phases   [numPhases][]*segment
	tasks    []*task
	gated    []*task
	asking   *Call                // for their conditions
	singles  map[*System]*segment // for Run
	states   store.States
	expected []*store.Type      // the states that enter= names
	entered  []store.StateValue // the values that have been entered since the last phase

	now       world.Time
	unplayed  []*segment // those whose commands wait
	started   bool       // no startup system is pending
	restarted bool       // the world has been reset since the present segment began
	resetBy   *task      // the last that did so
	settles   bool       // the present call is a frame, and has yet to settle its events
	running   bool
	alone     bool // running for Run
	closed    bool
	drawn     bool
	untrimmed int // calls of Update and Step since memory was last trimmed

	observer Observer
	observed atomic.Bool // the present call is, or else the next
	timed    int         // how many of tasks are
}

// NewApp binds a schedule to a world.
func NewApp(w *world.World, s *Schedule, config Config) (*App, error) {
	switch {
	case !w.Valid():
		return nil, errors.New("ecs: NewApp needs a world; make one with ecs.NewWorld")
	case s == nil:
		return nil, errors.New("ecs: NewApp needs a schedule; pass the one that go generate wrote")
	case w.Attached():
		return nil, errors.New("ecs: the world already has an app; Close that one first")
	}
	if err := errors.Join(config.check(), s.check()); err != nil {
		return nil, err
	}
	a := &App{world: w, schedule: s, config: config, pool: config.Pool, states: w.Store().States(), singles: map[*System]*segment{}}
	if a.pool == nil {
		a.pool = job.NewPool(config.Workers)
	}
	tenancy.Join(a.pool)
	for worker := range a.pool.Workers() {
		scratch := new(struct {
			arena.Arena
			_ [cacheLine]byte
		})
		a.calls = append(a.calls, &Call{app: a, worker: worker, arena: &scratch.Arena})
	}
	var specs []*world.SystemSpec
	for phase, nodes := range s.phases() {
		for _, n := range nodes {
			specs = append(specs, n.System.spec(phase))
		}
	}
	w.Attach(a, specs)
	for phase, nodes := range s.phases() {
		a.phases[phase] = a.segments(nodes, phase)
	}
	a.expectStates()
	a.asking = &Call{app: a}
	a.gated = slices.DeleteFunc(slices.Clone(a.tasks), func(t *task) bool { return !t.sys.gated() || t.phase == startup })
	a.Restart()
	return a, nil
}

func (s *Schedule) check() error {
	for _, nodes := range s.phases() {
		for _, n := range nodes {
			if n.System.Rejected {
				return fmt.Errorf("ecs: ecsgen rejected package %s; run go generate there, and mend what it reports", n.System.Package)
			}
			if err := n.System.checkInstance(); err != nil {
				return err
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

// Restart implements world.App.
func (a *App) Restart() {
	a.started = true
	a.restarted = true
	for _, t := range a.tasks {
		a.started = a.started && (t.phase != startup || t.state.Started)
		t.state.Listen(t.phase != startup || !t.state.Started)
		t.key = world.SystemKey(a.world.Seed(), t.sys.Name)
	}
}

// Running implements world.App.
func (a *App) Running() bool { return a.running }

// World returns the world that the app runs on.
func (a *App) World() *world.World { return a.world }

// HasDrawn reports whether Draw has ever been called.
func (a *App) HasDrawn() bool { return a.drawn }

// Workers returns the number of workers, the caller included.
func (a *App) Workers() int { return a.pool.Workers() }

// Close stops the workers, unless the pool is the caller's, and frees the world for another app.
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
	tenancy.Leave(a.pool)
	if a.config.Pool == nil {
		a.pool.Close()
	}
	if a.observer != nil {
		a.observer.Close()
	}
	a.world.Detach()
}

func (a *App) enter(method string) error {
	switch {
	case a.closed:
		return fmt.Errorf("ecs: %s was called on a closed app; make a new one with ecs.NewApp", method)
	case a.world.Store().InHook():
		return fmt.Errorf("ecs: %s was called from a hook; call it when the change that ran the hook has returned", method)
	case a.running:
		return fmt.Errorf("ecs: %s was called while the app runs; call it from one goroutine, and not from a system", method)
	}
	a.running = true
	return nil
}

// leave leaves the world usable however the frame ended.
func (a *App) leave() {
	if a.settles || len(a.unplayed) > 0 { // a system has ended the goroutine
		_, _ = a.windUp()
	}
	if a.observed.Load() {
		a.endObserved()
	}
	a.running, a.alone = false, false
	if a.closed {
		a.release()
	}
}

// Run runs the system whose function is fn, and plays back its commands.
func (a *App) Run(fn any) error {
	_, err := a.TryRun(fn)
	return err
}

// TryRun is Run, and also reports whether the system's conditions held.
func (a *App) TryRun(fn any) (ran bool, err error) {
	if err := a.enter("Run"); err != nil {
		return false, err
	}
	defer a.leave()
	s, phase, err := a.find(fn)
	if err != nil {
		return false, err
	}
	if a.singles[s] == nil {
		a.singles[s] = a.newSegment([]Node{{System: s}}, 0, 1, phase)
		a.singles[s].tasks[0].number = slices.IndexFunc(a.tasks, func(t *task) bool { return t.sys == s })
	}
	a.admit(RunMethod)
	seg, clock := a.singles[s], a.world.Clock()
	a.alone, a.now = true, clock.FrameTime(a.config.FixedStep)
	if phase == fixed {
		a.now = clock.At(a.config.FixedStep, clock.FixedElapsed)
	} else if transitional(phase) {
		a.now = clock.At(0, clock.Elapsed)
	}
	if m := seg.tasks[0].state; phase == startup && m.Started {
		m.Listen(true)
		defer m.Listen(false)
	}
	err = a.conclude(a.runSegments([]*segment{seg}))
	// A plain task always runs. Any other notes the tick of each run that no condition has skipped.
	t := seg.tasks[0]
	return t.plain || t.state.Ran && t.state.LastRun == seg.tick, err
}
