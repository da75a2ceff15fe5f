package job

import (
	"reflect"
	"sync"
	"sync/atomic"
)

// A Source is a body of work that keeps its own account of what is ready, as a
// graph of systems does. It calls [Pool.Notify] whenever work becomes ready
// for others, and when it becomes done.
type Source interface {
	// Work runs a piece of work if one is ready, and reports whether it did.
	// The worker's number is below [Pool.Workers], and no two calls under way
	// have the same one. Any worker may be kept away by a long job, so every
	// piece must be open to worker 0. Work must not panic.
	Work(worker int) bool
	// Done reports whether all the work has finished. Only the goroutine that
	// called [Pool.Drive] asks.
	Done() bool
}

// A drive is a slot in which a source is offered to the workers.
type drive struct {
	// A worker reads source only after pointing its inside field here and then
	// finding open set; Drive changes it only while neither can be so.
	open   atomic.Bool
	source Source
	_      pad
}

// drives has a slot for each worker. With all of them taken there are as many
// callers as workers, so a further one loses nothing by going alone.
type drives struct {
	mu    sync.Mutex // held to take or free a slot
	slots []drive
}

// take returns a slot that now holds s, or nil if none is free.
func (ds *drives) take(s Source) (free *drive) {
	ds.mu.Lock()
	defer ds.mu.Unlock()
	for i := len(ds.slots) - 1; i >= 0; i-- {
		switch d := &ds.slots[i]; {
		case d.source == nil:
			free = d
		case reflect.TypeOf(s).Kind() == reflect.Pointer && d.source == s:
			panic("job: Drive called with a source that the pool is driving already; wait for that call to return")
		}
	}
	if free != nil {
		free.source = s
	}
	return free
}

func (ds *drives) free(d *drive) {
	ds.mu.Lock()
	defer ds.mu.Unlock()
	d.source = nil
}

// Drive works on s as worker 0, joined by the workers that are idle. It returns
// once s is done and no worker is inside s.Work. The caller runs no queued job
// meanwhile, and Drive does not allocate. Several goroutines may each drive a
// source of their own; each is worker 0 to its source, and runs no piece of another.
func (p *Pool) Drive(s Source) {
	if d := p.drives.take(s); d != nil {
		defer p.endDrive(d)
		if len(p.workers) > 1 {
			d.open.Store(true)
			p.Notify()
		}
	}
	for {
		seen := p.epoch.Load()
		if s.Done() {
			return
		}
		if !s.Work(0) && !p.help(0, seen) {
			p.idle.await(func() bool { return p.epoch.Load() != seen })
		}
	}
}

func (p *Pool) endDrive(d *drive) {
	d.open.Store(false)
	for i := 1; i < len(p.workers); i++ {
		if inside := &p.workers[i].inside; inside.Load() == d {
			p.joining.await(func() bool { return inside.Load() != d })
		}
	}
	p.drives.free(d)
}

// serve runs the sources' work until none is ready, and reports whether there was any.
// Workers start at different slots, so that they spread over the sources.
func (p *Pool) serve(w *worker) (worked bool) {
	slots := p.drives.slots
	for i := range slots {
		if d := &slots[(w.index+i)%len(slots)]; d.open.Load() && p.serveOne(w, d) {
			worked = true
		}
	}
	return worked
}

func (p *Pool) serveOne(w *worker, d *drive) (worked bool) {
	w.inside.Store(d)
	defer func() {
		w.inside.Store(nil)
		p.joining.wake()
	}()
	for d.open.Load() && d.source.Work(w.index) {
		worked = true
	}
	return worked
}
