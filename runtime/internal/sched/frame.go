package sched

import (
	"errors"
	"fmt"
	"time"
)

// Update runs one frame of length dt.
func (a *App) Update(dt time.Duration) error {
	if dt < 0 {
		return fmt.Errorf("ecs: Update was given %v; time cannot run backwards, so pass zero or more", dt)
	}
	if err := a.enter("Update"); err != nil {
		return err
	}
	defer a.leave()
	if !a.admit(UpdateMethod) {
		return nil
	}
	a.settles = true
	return a.conclude(a.runFrame(dt))
}

func (a *App) runFrame(dt time.Duration) *failure {
	if f := a.runStartup(); f != nil {
		return f
	}
	clock, step := a.world.Clock(), a.config.FixedStep
	clock.StartFrame(dt)
	if f := a.changeStates(clock.Elapsed); f != nil {
		return f
	}
	if f := a.runPhase(pre); f != nil {
		return f
	}
	for clock.LimitSteps(step, a.config.MaxSteps); clock.Owed >= step; {
		if f := a.changeStates(clock.Elapsed); f != nil {
			return f
		}
		clock.Owed -= step // one at a time, so that those after a failure stay due
		if f := a.runStep(); f != nil {
			return f
		}
	}
	if f := a.runPhase(update); f != nil {
		return f
	}
	return a.runPhase(post)
}

// Step runs exactly one fixed step.
func (a *App) Step() error {
	if err := a.enter("Step"); err != nil {
		return err
	}
	defer a.leave()
	if !a.admit(StepMethod) {
		return nil
	}
	a.settles = true
	f := a.runStartup()
	if f == nil {
		f = a.changeStates(a.world.Clock().FixedElapsed)
	}
	if f == nil {
		f = a.runStep()
	}
	return a.conclude(f)
}

// Draw runs the draw phase.
func (a *App) Draw() error {
	if err := a.enter("Draw"); err != nil {
		return err
	}
	defer a.leave()
	a.drawn = true
	a.admit(DrawMethod)
	f := a.runStartup()
	if f == nil {
		f = a.runPhase(draw)
	}
	return a.conclude(f)
}

// runStartup runs the startup systems that are pending. If one resets the
// world they begin again, without those that have done so, or they would never end.
func (a *App) runStartup() *failure {
	var resetters []*task
	for !a.started {
		clock := a.world.Clock()
		a.now = clock.At(0, clock.Elapsed)
		switch f := a.runSegments(a.phases[startup]); f {
		case nil:
			a.started = true
		case wasReset:
			resetters = append(resetters, a.resetBy)
			for _, t := range resetters {
				t.markStarted()
			}
		default:
			return f
		}
	}
	return nil
}

func (a *App) runStep() *failure {
	a.now = a.world.Clock().StartStep(a.config.FixedStep)
	return a.runSegments(a.phases[fixed])
}

func (a *App) runPhase(phase int) *failure {
	if len(a.phases[phase]) == 0 {
		return nil
	}
	a.now = a.world.Clock().FrameTime(a.config.FixedStep)
	return a.runSegments(a.phases[phase])
}

// runSegments runs a phase. If a system fails, the commands that wait are left to conclude.
func (a *App) runSegments(segments []*segment) (f *failure) {
	// How often a world is drawn must not show in its state.
	asks := len(a.gated) > 0 && len(segments) > 0 && segments[0].tasks[0].phase != draw
	if asks {
		f = a.guardGates()
	}
	for i := 0; i < len(segments) && f == nil; i++ {
		f = a.runSegment(segments[i])
	}
	if asks && f != wasReset {
		f = f.or(a.guardGates())
	}
	if f != nil {
		return f
	}
	return a.play()
}

func (a *App) runSegment(s *segment) *failure {
	if s.sync {
		if f := a.play(); f != nil {
			return f
		}
	}
	earlier := len(a.unplayed)
	if s.records {
		a.unplayed = append(a.unplayed, s)
	}
	a.restarted = false
	f := s.run()
	if !a.restarted {
		return f
	}
	// The system has reset the world. Earlier commands were for the old one, and later systems need startup first.
	a.resetBy = s.tasks[0]
	for _, s := range a.unplayed[:earlier] {
		for _, t := range s.tasks {
			t.discard()
		}
	}
	return wasReset.or(f).or(a.play())
}

// play plays back the waiting commands.
func (a *App) play() (first *failure) {
	if len(a.unplayed) == 0 {
		return nil
	}
	defer a.play() // the rest, if a hook ends the goroutine
	for _, s := range a.unplayed {
		for _, t := range s.tasks {
			first = first.or(t.timedPlay())
		}
	}
	a.unplayed = a.unplayed[:0]
	return first
}

// conclude ends a call, which f may have cut short. It returns the error, or raises the panic.
func (a *App) conclude(f *failure) error {
	playback, backlog := a.windUp()
	switch f = f.or(playback); {
	case f == nil || f == wasReset:
		return backlog
	case f.panic != nil:
		panic(f.panic)
	case backlog != nil:
		return errors.Join(f.err, backlog)
	}
	return f.err
}

// windUp deals with the commands that a failure has left waiting, and with a frame's events.
func (a *App) windUp() (playback *failure, backlog error) {
	if len(a.unplayed) > 0 {
		playback = a.playStanding()
	}
	if a.settles {
		a.settles, backlog = false, a.settle()
	}
	return playback, backlog
}

// playStanding plays back the commands that outlast a failure, and drops the rest.
func (a *App) playStanding() *failure {
	for _, s := range a.unplayed {
		for _, t := range s.tasks {
			if !t.commandsStand() {
				t.discard()
			}
		}
	}
	return a.play()
}

// settle drops the events that all readers have seen.
func (a *App) settle() (first error) {
	for _, q := range a.world.Queues() {
		if err := q.Settle(a.config.EventBacklog); first == nil {
			first = err
		}
	}
	a.countFrame()
	return first
}
