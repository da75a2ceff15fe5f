package sched

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// ErrClosed is what a visit to a closed app returns.
var ErrClosed = errors.New("the app has been closed")

// A desk is where other goroutines leave their requests. The goroutine that
// calls the app carries them out, from inside the app's methods and while no
// system runs: at any other time the world is in somebody else's hands.
type desk struct {
	wanted atomic.Bool   // a visit waits, or the app is paused
	bell   chan struct{} // wakes an app that a pause holds

	mu     sync.Mutex
	visits []*visit
	steps  int // frames that may pass the pause
	state  Control
}

type visit struct {
	look func(Scene)
	done chan error
}

// A Manner is what a paused app does with a call of Update or Step.
type Manner uint8

// The manners.
const (
	// Auto is Skip for an app that seems to run in a window, and otherwise Hold.
	Auto Manner = iota
	// Hold blocks the call, so that the caller loses no frame.
	Hold
	// Skip returns from the call with nothing done, so that the caller can draw.
	Skip
)

// Control is the state of the pause.
type Control struct {
	Paused bool
	Manner Manner
	// Halted is Hold or Skip once the pause has stopped a frame in that manner.
	Halted Manner
	Closed bool
}

// skipRest keeps a loop of skipped frames from spinning, and is too short to cost a window a frame.
const skipRest = 2 * time.Millisecond

// amend changes the desk under its lock, and tells the app.
func (d *desk) amend(change func()) {
	d.mu.Lock()
	defer d.mu.Unlock()
	change()
	d.wanted.Store(len(d.visits) > 0 || d.state.Paused)
	select {
	case d.bell <- struct{}{}:
	default:
	}
}

func (d *desk) close() {
	d.amend(func() {
		for _, v := range d.visits {
			v.done <- ErrClosed
		}
		d.visits, d.state = nil, Control{Closed: true}
	})
}

// Visit has the app call look between two frames, and waits for that. If ctx
// ends first, look is never called. Any goroutine may call it.
func (a *App) Visit(ctx context.Context, look func(Scene)) error {
	d, v := &a.desk, &visit{look, make(chan error, 1)}
	d.amend(func() {
		if d.state.Closed {
			v.done <- ErrClosed
		} else {
			d.visits = append(d.visits, v)
		}
	})
	select {
	case err := <-v.done:
		return err
	case <-ctx.Done():
	}
	d.amend(func() {
		if i := slices.Index(d.visits, v); i >= 0 {
			d.visits = slices.Delete(d.visits, i, i+1)
			v.done <- ctx.Err()
		}
	})
	return <-v.done
}

// Control returns the state of the pause. Any goroutine may call it.
func (a *App) Control() Control {
	a.desk.mu.Lock()
	defer a.desk.mu.Unlock()
	return a.desk.state
}

// Pause stops the app before its next frame, but for so many more. Any goroutine may call it.
func (a *App) Pause(manner Manner, steps int) {
	d := &a.desk
	d.amend(func() { d.state.Paused, d.state.Manner, d.steps = !d.state.Closed, manner, d.steps+steps })
}

// Resume ends a pause. Any goroutine may call it.
func (a *App) Resume() {
	d := &a.desk
	d.amend(func() { d.state.Paused, d.state.Halted, d.steps = false, Auto, 0 })
}

// serve carries out the visits that wait now. Later ones wait for the next
// time, so that visitors cannot keep the app from its frames.
func (a *App) serve() {
	d := &a.desk
	if !d.wanted.Load() {
		return
	}
	d.mu.Lock()
	visits := d.visits
	d.visits = nil
	d.wanted.Store(d.state.Paused)
	d.mu.Unlock()

	if a.watch == nil {
		a.watch = newVigil(a)
	}
	a.watch.until = stopwatch() + watchFor
	for _, v := range visits {
		v.done <- v.try(Scene{a})
	}
}

// try keeps a visitor's fault from ending the program that it looks at.
func (v *visit) try(s Scene) (err error) {
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("reading the world failed: %v", r)
		}
	}()
	v.look(s)
	return nil
}

// pass reports whether a frame is to run. While the app is held, it serves visitors.
func (a *App) pass() bool {
	for {
		switch a.desk.halt(a.watch.manner(a.drew)) {
		case Hold:
			<-a.desk.bell
			a.serve()
		case Skip:
			time.Sleep(skipRest)
			return false
		default:
			return true
		}
	}
}

// halt returns how a frame is to be stopped, or Auto if it is not. A frame goes
// ahead while it is too early to say which manner suits the app.
func (d *desk) halt(suited Manner) Manner {
	d.mu.Lock()
	defer d.mu.Unlock()
	switch {
	case !d.state.Paused:
		return Auto
	case d.steps > 0:
		d.steps--
		return Auto
	case d.state.Manner != Auto:
		d.state.Halted = d.state.Manner
	default:
		d.state.Halted = suited
	}
	return d.state.Halted
}
