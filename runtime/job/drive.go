package job

import "sync/atomic"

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

type drive struct {
	taken atomic.Bool
	// A worker reads source only after raising its inside flag and then
	// finding open set; Drive changes it only while neither can be so.
	open   atomic.Bool
	source Source
}

// Drive works on s as worker 0, joined by the workers that are idle. It returns
// once s is done and no worker is inside s.Work. The caller runs no queued job
// meanwhile, and Drive does not allocate. A pool drives one source at a time.
func (p *Pool) Drive(s Source) {
	if !p.drive.taken.CompareAndSwap(false, true) {
		panic("job: Drive called while the pool drives another source; give each a pool of its own")
	}
	defer p.endDrive()
	p.drive.source = s
	if len(p.workers) > 1 {
		p.drive.open.Store(true)
		p.Notify()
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

func (p *Pool) endDrive() {
	p.drive.open.Store(false)
	for i := 1; i < len(p.workers); i++ {
		if inside := &p.workers[i].inside; inside.Load() {
			p.joining.await(func() bool { return !inside.Load() })
		}
	}
	p.drive.source = nil
	p.drive.taken.Store(false)
}

// serve runs the source's work until none is ready, and reports whether there was any.
func (p *Pool) serve(w *worker) (worked bool) {
	if !p.drive.open.Load() {
		return false
	}
	w.inside.Store(true)
	defer func() {
		w.inside.Store(false)
		p.joining.wake()
	}()
	for p.drive.open.Load() && p.drive.source.Work(w.index) {
		worked = true
	}
	return worked
}
