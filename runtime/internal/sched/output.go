package sched

import (
	"fmt"
	"slices"
	"sync"
	"unsafe"

	"github.com/ecsgen/ecsgen/runtime/internal/command"
	"github.com/ecsgen/ecsgen/runtime/internal/event"
	"github.com/ecsgen/ecsgen/runtime/internal/store"
	"github.com/ecsgen/ecsgen/runtime/internal/world"
)

// messages holds a task's commands and events.
type messages struct {
	records  bool      // the system has commands or sends events
	outputs  []*output // by part
	used     int       // outputs that may hold something
	peakUsed int       // since the last trimming
	inboxes  []inbox
	routes   []*route // as in System.Reads
}

// An output is what one part records.
type output struct {
	commands command.Buffer
	outboxes []outbox
	_        [cacheLine]byte
}

type outbox struct {
	event.Outbox
	_ [cacheLine]byte
}

type inbox struct {
	first unsafe.Pointer
	n     int
}

// A route carries events of one type from a segment's senders to the queue.
// Senders run at once, so they cannot publish as they end. A reader does it for
// them: the graph has it start after every earlier sender and before any later one.
type route struct {
	typ     *store.Type
	queue   *event.Queue
	senders []*task

	mu   sync.Mutex // readers start at once too
	done int        // senders published
}

// publish empties the outboxes of the senders that come before the given index, unless they have been stopped.
func (r *route) publish(before int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for ; r.done < len(r.senders) && r.senders[r.done].index < before; r.done++ {
		t := r.senders[r.done]
		if t.stopped() {
			continue
		}
		for _, o := range t.outputs[:t.used] {
			for i, typ := range t.sys.Sends {
				if typ == r.typ {
					r.queue.Publish(&o.outboxes[i].Outbox)
				}
			}
		}
	}
}

// connect gives the segment a route for each type of event that it sends.
func (s *segment) connect(w *world.World) {
	find := func(typ *store.Type) *route {
		if i := slices.IndexFunc(s.routes, func(r *route) bool { return r.typ == typ }); i >= 0 {
			return s.routes[i]
		}
		return nil
	}
	for _, t := range s.tasks {
		for _, typ := range t.sys.Sends {
			if find(typ) == nil {
				s.routes = append(s.routes, &route{typ: typ, queue: w.Queue(typ)})
			}
			find(typ).senders = append(find(typ).senders, t)
		}
	}
	for _, t := range s.tasks {
		for _, typ := range t.sys.Reads {
			if r := find(typ); r != nil {
				t.routes = append(t.routes, r)
			}
		}
	}
}

func (t *task) bindMessages() {
	t.records = t.sys.Commands || len(t.sys.Sends) > 0
	t.inboxes = make([]inbox, len(t.sys.Reads))
}

func (t *task) collectEvents() {
	for _, r := range t.routes {
		r.publish(t.index)
	}
}

func (t *task) pauseInboxes() {
	for _, c := range t.state.Cursors {
		c.Pause()
	}
}

func (t *task) resumeInboxes() {
	for _, c := range t.state.Cursors {
		c.Resume()
	}
}

func (t *task) openInboxes() {
	for i, c := range t.state.Cursors {
		t.inboxes[i].first, t.inboxes[i].n = c.Take()
	}
}

func (t *task) closeInboxes() {
	for _, c := range t.state.Cursors {
		c.Done()
	}
}

func (t *task) openOutputs(parts int) {
	if !t.records {
		return
	}
	for len(t.outputs) < parts {
		o := &output{outboxes: make([]outbox, len(t.sys.Sends))}
		o.commands.Bind(t.app.world.Store(), t.lease)
		for i, typ := range t.sys.Sends {
			o.outboxes[i].Bind(typ, t.lease)
		}
		t.outputs = append(t.outputs, o)
	}
	t.used, t.peakUsed = parts, max(t.peakUsed, parts)
}

// play plays back the task's commands. One that is refused, or panics, does not stop the rest.
func (t *task) play() (first *failure) {
	for _, o := range t.outputs[:t.used] {
		for !o.commands.Empty() {
			first = first.or(t.playOn(&o.commands))
		}
	}
	t.used = 0
	return first
}

// playOn plays b to its end, or past the next command that panics or ends the goroutine.
func (t *task) playOn(b *command.Buffer) (f *failure) {
	returned := false
	defer func() {
		if !returned {
			f = panicOf(t, recover())
			b.Skip()
		}
	}()
	err := b.Play()
	returned = true
	if err != nil {
		return &failure{err: fmt.Errorf("commands of system %s: %w", t.sys.Name, err)}
	}
	return nil
}

// discard drops what the task has recorded.
func (t *task) discard() {
	for _, o := range t.outputs[:t.used] {
		o.commands.Reset()
		for i := range o.outboxes {
			o.outboxes[i].Clear()
		}
	}
	t.used = 0
}
