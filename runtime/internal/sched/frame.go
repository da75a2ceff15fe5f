package sched

import (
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
	if err := a.runStartup(); err != nil {
		return err
	}
	clock, step := a.world.Clock(), a.config.FixedStep
	clock.StartFrame(dt)
	if err := a.runPhase(pre); err != nil {
		return err
	}
	for range clock.TakeSteps(step, a.config.MaxSteps) {
		if err := a.runStep(); err != nil {
			return err
		}
	}
	if err := a.runPhase(update); err != nil {
		return err
	}
	if err := a.runPhase(post); err != nil {
		return err
	}
	return a.settle()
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
	if err := a.runStartup(); err != nil {
		return err
	}
	if err := a.runStep(); err != nil {
		return err
	}
	return a.settle()
}

// Draw runs the draw phase.
func (a *App) Draw() error {
	if err := a.enter("Draw"); err != nil {
		return err
	}
	defer a.leave()
	a.drawn = true
	a.admit(DrawMethod)
	if err := a.runStartup(); err != nil {
		return err
	}
	return a.runPhase(draw)
}

func (a *App) runStartup() error {
	if a.started {
		return nil
	}
	clock, resets := a.world.Clock(), a.resets
	a.now = clock.At(0, clock.Elapsed)
	err := a.runSegments(a.phases[startup])
	a.started = err == nil && resets == a.resets
	return err
}

func (a *App) runStep() error {
	a.now = a.world.Clock().StartStep(a.config.FixedStep)
	return a.runSegments(a.phases[fixed])
}

func (a *App) runPhase(phase int) error {
	if len(a.phases[phase]) == 0 {
		return nil
	}
	a.now = a.world.Clock().FrameTime(a.config.FixedStep)
	return a.runSegments(a.phases[phase])
}

func (a *App) runSegments(segments []*segment) error {
	// How often a world is drawn must not show in its state.
	asks := len(a.gated) > 0 && len(segments) > 0 && segments[0].tasks[0].phase != draw
	if asks {
		a.AskGates(nil)
	}
	for _, s := range segments {
		if s.sync {
			if err := a.play(); err != nil {
				return err
			}
		}
		if s.records || s.tasks[0].phase == startup {
			a.unplayed = append(a.unplayed, s)
		}
		if err := s.run(); err != nil {
			return err
		}
		// A startup system that has recorded nothing loses nothing to a later failure.
		if s.tasks[0].phase == startup && !s.records && len(a.unplayed) == 1 {
			_ = a.play()
		}
	}
	if asks {
		a.AskGates(nil)
	}
	return a.play()
}

// play plays back the waiting commands, and returns the first that was refused.
// A startup system counts as run only from here on: if the frame fails before,
// its commands are dropped, so it must run again.
func (a *App) play() (first error) {
	for _, s := range a.unplayed {
		for _, t := range s.tasks {
			if err := t.timedPlay(); first == nil {
				first = err
			}
			if t.phase == startup {
				t.state.Started = true
				t.state.Listen(false)
			}
		}
	}
	a.unplayed = a.unplayed[:0]
	return first
}

func (a *App) discard() {
	for _, s := range a.unplayed {
		for _, t := range s.tasks {
			t.discard()
		}
	}
	a.unplayed = a.unplayed[:0]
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
