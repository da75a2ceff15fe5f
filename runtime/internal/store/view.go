package store

import (
	"maps"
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
	picks []pick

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

// Trim drops what the view has cached, which could keep pages, archetypes and values that the world has let go.
func (v View) Trim() {
	v.v.index.Store(nil)
	v.v.query.index.Store(nil)
	v.v.query.Refresh()
	v.v.narrowed = nil
}

// Len returns the number of matching entities.
func (v View) Len() int {
	it, n := v.iter(false), 0
	for _, m := range it.matches {
		for _, c := range m.arch.chunks {
			if it.view.admits(c) {
				n += m.count(c)
			}
		}
	}
	for _, c := range it.picked {
		if m := it.view.query.known[c.arch.number]; m != nil && it.view.admits(c) {
			n += m.count(c)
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
	matchAt int      // the one being walked
	chunkAt int      // its next chunk
	picked  []*Chunk // those still to come, in place of matches
	write   bool
}

// Iter returns a walk that stands before the first run.
func (v View) Iter() Iter { return v.iter(true) }

func (v View) iter(write bool) Iter {
	p := v.live()
	p.query.Refresh()
	matches, picked := p.query.matches, []*Chunk(nil)
	if len(p.picks) > 0 {
		matches, picked = p.sources()
	}
	return Iter{view: p, matches: matches, picked: picked, write: write}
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
	return it.nextPicked()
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
