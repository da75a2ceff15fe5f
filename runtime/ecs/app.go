package ecs

import (
	"runtime"
	"time"

	"github.com/ecsgen/ecsgen/runtime/ecsimpl"
	"github.com/ecsgen/ecsgen/runtime/internal/observe"
	"github.com/ecsgen/ecsgen/runtime/internal/sched"
	"github.com/ecsgen/ecsgen/runtime/job"
)

// A Plan is what ecsgen generates for a schedule: its systems, in order, with
// the graph of which wait for which. Any number of apps may share one. Its
// fields are for generated code only.
type Plan sched.Schedule

// An App runs a schedule on a world.
//
// A system's error ends the frame, and is returned wrapped with the system's
// name. A system's panic is raised again on the caller, once the workers are
// idle, as an error with the system's name and stack. Either way, the world and
// the app stay usable. Systems that do not wait for the failing one run up to the
// next barrier. Commands that have not been played back are dropped, unless their
// system reads or sends events, has a change filter, every=, enter= or exit=, or is a startup system.
type App sched.App

// An Option configures [NewApp].
type Option struct{ apply func(*sched.Config) }

// Workers sets how many goroutines run systems, the caller included. The default
// is GOMAXPROCS; with 1, none is started. The results are the same for any number.
func Workers(n int) Option { return Option{func(c *sched.Config) { c.Workers = n }} }

// Pool has the app run on p, and start no workers of its own; [Workers] then has no effect.
// Any number of apps may share a pool, and update at once from different goroutines.
// The caller closes it, after the apps.
func Pool(p *job.Pool) Option {
	return Option{func(c *sched.Config) { c.Pool, c.PoolGiven = p, true }}
}

// FixedStep sets the length of a step of the fixed phase. The default is 1/60 second.
func FixedStep(d time.Duration) Option { return Option{func(c *sched.Config) { c.FixedStep = d }} }

// MaxSteps sets the most fixed steps in one frame. Time beyond that is dropped,
// so that slow steps cannot make each frame longer than the last. The default is 8.
func MaxSteps(n int) Option { return Option{func(c *sched.Config) { c.MaxSteps = n }} }

// EventBacklog sets how many events of one type a reader may leave unread for a
// whole frame. Beyond that no event is dropped, but each frame ends with an
// error that names the reader. The default is 1,048,576.
func EventBacklog(n int) Option { return Option{func(c *sched.Config) { c.EventBacklog = n }} }

// NewApp returns an app that runs schedule on w. It fails if w has an open app,
// if an option is out of range, or if ecsgen rejected one of the systems.
//
// Under go run and go test, if any generated code is older than its source, it
// logs one warning, and the app has one worker whatever the options say.
func NewApp(w *World, schedule *Plan, options ...Option) (*App, error) {
	config := sched.Config{Workers: runtime.GOMAXPROCS(0), FixedStep: time.Second / 60, MaxSteps: 8, EventBacklog: 1 << 20}
	for _, o := range options {
		if o.apply != nil {
			o.apply(&config)
		}
	}
	if config.Pool != nil {
		config.Workers = config.Pool.Workers()
	}
	if ecsimpl.Stale() {
		config.Workers, config.Unchecked = min(config.Workers, 1), true
		if config.Pool != nil {
			config.Pool, config.PoolGiven = nil, false
		}
	}
	app, err := sched.NewApp(w.core(), (*sched.Schedule)(schedule), config)
	if err != nil {
		return nil, err
	}
	observe.Attach(app)
	return (*App)(app), nil
}

func (a *App) core() *sched.App { return (*sched.App)(a) }

// Update runs a frame of length dt: the startup systems that the world has not
// had yet, then pre, as many fixed steps as are due, update and post.
func (a *App) Update(dt time.Duration) error { return a.core().Update(dt) }

// Draw runs any pending startup systems, then the draw phase.
func (a *App) Draw() error { return a.core().Draw() }

// Step runs any pending startup systems, then exactly one fixed step.
func (a *App) Step() error { return a.core().Step() }

// Run runs one system of the schedule and plays back its commands, for tests.
// Name it by its function: Move, or (*Index).Add for a method. Time does not
// pass: the system sees that of the last frame, or the last step.
//
// A system is skipped if its if= or in= does not hold. It is run whatever its
// phase=, enter=, exit= and every= say, and no state changes.
func (a *App) Run(system any) error { return a.core().Run(system) }

// TryRun is [App.Run], and also reports whether the system ran. It did not if its
// if= or in= does not hold, or if it has only resources in changed= and none has
// changed. A system that finds no entity to visit counts as having run.
func (a *App) TryRun(system any) (ran bool, err error) { return a.core().TryRun(system) }

// Workers returns how many goroutines run systems, the caller included.
func (a *App) Workers() int { return a.core().Workers() }

// Close stops the workers, unless they are those of a [Pool]. The world keeps all its state, and can have another app.
func (a *App) Close() { a.core().Close() }
