package store

import (
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/ecsgen/ecsgen/runtime/internal/entity"
)

// A View is a query in the hands of a system, or of code outside. It is one
// pointer wide, so that putting it in an interface allocates nothing.
type View struct{ v *view }

type view struct {
	query *Query
	lease *Lease
	// index is the query's, if there are no picks and no lease to check.
	index atomic.Pointer[chunkIndex]
	picks []func(*Chunk) bool // each admits the chunks with one shared value

	mu       sync.Mutex
	narrowed map[*Type]any // a map[T]View for each shared T
}

// View returns q as the holder of a lease uses it.
func (q *Query) View(lease *Lease) View { return View{&view{query: q, lease: lease}} }

// View returns the view that code outside systems uses for the query that key
// identifies. It calls filter only until there is one.
func (w *World) View(key any, filter func() Filter) View {
	if v, ok := published(&w.views)[key]; ok {
		return v
	}
	return w.newView(key, filter())
}

func (w *World) newView(key any, f Filter) View {
	w.setup.Lock()
	defer w.setup.Unlock()
	w.mustBeMade()
	views := map[any]View{key: w.NewQuery(f).View(&w.lease)}
	maps.Copy(views, published(&w.views)) // another goroutine's wins
	w.views.Store(&views)
	return views[key]
}

func (v View) live() *view {
	if v.v == nil {
		panic("ecs: a zero query cannot be used; take it as a system's parameter, or make it with its New function")
	}
	v.v.lease.Check("a query")
	return v.v
}

// Unleased returns the same view for use by the world itself, after the call that it was given to.
func (v View) Unleased() View {
	if p := v.live(); Debug {
		return View{&view{query: p.query, lease: &p.query.world.lease, picks: p.picks}}
	}
	return v
}

// maxNarrowed bounds the views that Where remembers for one component.
const maxNarrowed = 1024

// Where returns v narrowed to the entities whose shared component t is value.
func Where[T comparable](v View, t *Type, value T) View {
	p := v.live()
	p.mu.Lock()
	defer p.mu.Unlock()
	known, _ := p.narrowed[t].(map[T]View)
	if narrow, ok := known[value]; ok {
		return narrow
	}
	if known == nil || len(known) >= maxNarrowed {
		if p.narrowed == nil {
			p.narrowed = map[*Type]any{}
		}
		known = map[T]View{}
		p.narrowed[t] = known
	}
	wanted := value // a copy, so that only this path allocates
	pick := func(c *Chunk) bool { return *(*T)(c.column(t).data) == wanted }
	narrow := View{&view{query: p.query, lease: p.lease, picks: append(slices.Clip(p.picks), pick)}}
	known[value] = narrow
	return narrow
}

func (v *view) admits(c *Chunk) bool {
	for _, pick := range v.picks {
		if !pick(c) {
			return false
		}
	}
	return true
}

// Len returns the number of matching entities.
func (v View) Len() int {
	p, n := v.live(), 0
	p.query.Refresh()
	for _, m := range p.query.matches {
		for _, c := range m.arch.chunks {
			if p.admits(c) {
				n += m.count(c)
			}
		}
	}
	return n
}

// Only returns the one matching entity, or the zero handle if there are none or several.
func (v View) Only() entity.Entity {
	it := v.iter(false)
	if !it.Next() || it.Len() > 1 {
		return entity.Entity{}
	}
	e := it.Entities()[0]
	if it.Next() {
		return entity.Entity{}
	}
	return e
}

// An Iter walks the runs of a view.
type Iter struct {
	Rows
	view    *view
	matches []*match
	matchAt int // the one being walked
	chunkAt int // its next chunk
	write   bool
}

// Iter returns a walk that stands before the first run.
func (v View) Iter() Iter { return v.iter(true) }

func (v View) iter(write bool) Iter {
	p := v.live()
	p.query.Refresh()
	return Iter{view: p, matches: p.query.matches, write: write}
}

// Next moves to the next run, and reports whether there is one.
func (it *Iter) Next() bool {
	if it.hi < it.end && it.advance() {
		return true
	}
	for ; it.matchAt < len(it.matches); it.matchAt, it.chunkAt = it.matchAt+1, 0 {
		for m := it.matches[it.matchAt]; it.chunkAt < len(m.arch.chunks); {
			c := m.arch.chunks[it.chunkAt]
			it.chunkAt++
			n := c.Len()
			it.chunk, it.match, it.lo, it.hi, it.end = c, m, 0, n, n
			if n == 0 || (m.gated || len(it.view.picks) > 0) && !it.narrow() {
				continue
			}
			if it.write {
				m.stampTogether(c, it.view.lease.Tick)
			}
			return true
		}
	}
	it.end = 0
	return false
}

// narrow moves from the whole chunk to its first run, and reports whether it has one.
func (it *Iter) narrow() bool {
	it.hi = 0
	return it.view.admits(it.chunk) && it.advance()
}

// Version returns where the world counts its structural changes, and the count now.
func (it *Iter) Version() (*uint64, uint64) {
	w := it.view.query.world
	return &w.version, w.version
}
