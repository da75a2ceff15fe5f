package observe

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// ErrClosed is what reading a closed app returns.
var ErrClosed = errors.New("the app has been closed")

// A requestQueue is where other goroutines leave their requests. The goroutine that
// calls the app carries them out, from inside the app's methods and while no
// system runs: at any other time the world is in somebody else's hands.
type requestQueue struct {
	pending atomic.Bool   // a read waits, or the app is paused
	wake    chan struct{} // for an app that a pause holds

	mu     sync.Mutex
	reads  []*readRequest
	choose func(Loop) PauseMode
	steps  int // frames that may pass the pause
	status Status
}

type readRequest struct {
	read func(View)
	done chan error
}

// A PauseMode is what a paused app does with a call of Update or Step.
type PauseMode string

// The modes.
const (
	// Proceed runs the frame.
	Proceed PauseMode = ""
	// Hold blocks the call, so that the caller loses no frame.
	Hold PauseMode = "hold"
	// Skip returns from the call with nothing done, so that the caller can draw.
	Skip PauseMode = "skip"
)

// Status is the state of the pause.
type Status struct {
	Paused bool
	// Halted is Hold or Skip once the pause has stopped a frame in that way.
	Halted PauseMode
	Closed bool
}

// skipRest keeps a loop of skipped frames from spinning, and is too short to cost a window a frame.
const skipRest = 2 * time.Millisecond

// request changes the queue under its lock, and tells the app.
func (o *Observer) request(change func(*requestQueue)) {
	q := &o.requests
	q.mu.Lock()
	defer q.mu.Unlock()
	change(q)
	q.pending.Store(len(q.reads) > 0 || q.status.Paused)
	if q.pending.Load() {
		o.app.ObserveNext()
	}
	select {
	case q.wake <- struct{}{}:
	default:
	}
}

// Close implements sched.Observer.
func (o *Observer) Close() {
	o.request(func(q *requestQueue) {
		for _, r := range q.reads {
			r.done <- ErrClosed
		}
		q.reads, q.status = nil, Status{Closed: true}
	})
}

// Read has the app call read between two frames, and waits for that. If ctx
// ends first, read is never called. Any goroutine may call it.
func (o *Observer) Read(ctx context.Context, read func(View)) error {
	r := &readRequest{read, make(chan error, 1)}
	o.request(func(q *requestQueue) {
		if q.status.Closed {
			r.done <- ErrClosed
		} else {
			q.reads = append(q.reads, r)
		}
	})
	select {
	case err := <-r.done:
		return err
	case <-ctx.Done():
	}
	o.request(func(q *requestQueue) {
		if i := slices.Index(q.reads, r); i >= 0 {
			q.reads = slices.Delete(q.reads, i, i+1)
			r.done <- ctx.Err()
		}
	})
	return <-r.done
}

// Status returns the state of the pause. Any goroutine may call it.
func (o *Observer) Status() Status {
	o.requests.mu.Lock()
	defer o.requests.mu.Unlock()
	return o.requests.status
}

// Pause stops the app before its next frame, but for so many more. choose is
// asked how, at each frame. Any goroutine may call it.
func (o *Observer) Pause(choose func(Loop) PauseMode, steps int) {
	o.request(func(q *requestQueue) { q.status.Paused, q.choose, q.steps = !q.status.Closed, choose, q.steps+steps })
}

// Resume ends a pause. Any goroutine may call it.
func (o *Observer) Resume() {
	o.request(func(q *requestQueue) { q.status.Paused, q.status.Halted, q.steps = false, Proceed, 0 })
}

// serve carries out the reads that wait now. Later ones wait for the next
// time, so that readers cannot keep the app from its frames.
func (o *Observer) serve() {
	q := &o.requests
	if !q.pending.Load() {
		return
	}
	q.mu.Lock()
	reads := q.reads
	q.reads = nil
	q.pending.Store(q.status.Paused)
	q.mu.Unlock()

	if o.recorder == nil {
		o.recorder = &recorder{loads: make([]Load, len(o.app.Outline().Systems)), history: make([]time.Duration, 0, historyLen)}
	}
	o.recorder.until = now() + recordFor
	for _, r := range reads {
		r.done <- r.try(o.recorder.view(o.app.World()))
	}
}

// try keeps a reader's fault from ending the program that it looks at.
func (r *readRequest) try(v View) (err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("reading the world failed: %v", fault)
		}
	}()
	r.read(v)
	return nil
}

// passPause reports whether a frame is to run. While the app is held, it serves readers.
func (o *Observer) passPause() bool {
	o.recorder.loop.HasDrawn = o.app.HasDrawn()
	for {
		switch o.requests.halt(o.recorder.loop) {
		case Hold:
			<-o.requests.wake
			o.serve()
		case Skip:
			time.Sleep(skipRest)
			return false
		default:
			return true
		}
	}
}

// halt returns what is to become of the next frame.
func (q *requestQueue) halt(loop Loop) PauseMode {
	q.mu.Lock()
	defer q.mu.Unlock()
	switch {
	case !q.status.Paused:
		return Proceed
	case q.steps > 0:
		q.steps--
		return Proceed
	}
	q.status.Halted = q.choose(loop)
	return q.status.Halted
}
