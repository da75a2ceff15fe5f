package job

// A Handle stands for a scheduled job. The zero Handle is a job that has finished.
type Handle struct{ task *task }

// Done reports whether the job has finished, so that Wait would not block.
func (h Handle) Done() bool { return h.task == nil || h.task.finished.Load() }

// Wait returns once the job has finished. If it panicked, or did not run because
// a dependency did, Wait panics with a [*Panic].
//
// The caller works while it waits: it runs the job and its dependencies, where
// no worker has started them. So a job may wait for any other job that does not
// in turn wait for it, at any depth and on any number of workers.
func (h Handle) Wait() {
	if h.task == nil {
		return
	}
	// Only what the job needs runs on this stack. Any other job might wait for
	// one that is suspended further down, and neither could then go on.
	path := append(make([]*task, 0, 8), h.task)
	for len(path) > 0 {
		t := path[len(path)-1]
		if t.finished.Load() {
			path = path[:len(path)-1]
		} else if d := t.unfinishedDep(); d != nil {
			path = append(path, d)
		} else if t.claim() {
			t.run(t.pool.current())
		} else {
			t.block()
		}
	}
	if failure := h.task.failure; failure != nil {
		h.task.pool.jobs.unseen.remove(failure)
		panic(failure)
	}
}

func (t *task) unfinishedDep() *task {
	t.mu.Lock()
	defer t.mu.Unlock()
	for ; t.settled < len(t.deps); t.settled++ {
		if d := t.deps[t.settled]; !d.finished.Load() {
			return d
		}
	}
	return nil
}

// block waits for t, which another goroutine is running. So that the caller's
// core is not idle meanwhile, a stand-in goroutine runs queued jobs. It takes
// background jobs only if t is one, as its last job may outlast the wait.
func (t *task) block() {
	p, done := t.pool, t.whenDone()
	w, least := p.current(), max(t.priority, Normal)
	for !t.finished.Load() {
		retry := p.arrived
		if first := p.take(w, least); first != nil {
			spent := make(chan struct{})
			retry = spent
			p.goroutines.Go(func() {
				defer close(spent)
				for next := first; next != nil; next = p.take(w, least) {
					next.run(w)
					if t.finished.Load() {
						return
					}
				}
			})
		}
		select {
		case <-done:
		case <-retry:
		}
	}
}

// whenDone returns a channel that is closed when t finishes, unless it already has.
func (t *task) whenDone() <-chan struct{} {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.done == nil {
		t.done = make(chan struct{})
	}
	return t.done
}
