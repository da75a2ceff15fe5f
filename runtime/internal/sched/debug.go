package sched

import (
	"fmt"
	"slices"

	"github.com/ecsgen/ecsgen/runtime/internal/store"
)

// Debug builds check at run time what //ecs:trust takes on faith.

// debugBegin gives the run a lease of its own, so that whatever is kept from it
// stays expired, and notes the state of what it may only read.
func (t *task) debugBegin() {
	t.newLease()
	t.outputs, t.used = nil, 0
	t.digests = t.digests[:0]
	for _, digest := range t.readOnly {
		t.digests = append(t.digests, digest)
	}
}

func (t *task) debugEnd() {
	t.lease.Expired = t.sys.Name
	i := 0
	for typ, digest := range t.readOnly {
		if i < len(t.digests) && digest != t.digests[i] {
			panic(fmt.Sprintf("ecs: system %s changed %s, which it declares read-only; declare the write, or mend the trusted function that makes it",
				t.sys.Name, typ))
		}
		i++
	}
}

// readOnly yields a digest of each thing that the system reads and never writes.
// The graph lets nobody else write those meanwhile.
func (t *task) readOnly(yield func(*store.Type, uint64) bool) {
	s, w := t.sys, t.app.world.Store()
	if s.TakesWorld || s.Exclusive && s.Rows == nil {
		return
	}
	type reading struct {
		store.Term
		query *store.Query
	}
	var all []reading
	add := func(q *store.Query, terms []store.Term) {
		for _, term := range terms {
			all = append(all, reading{term, q})
		}
	}
	if s.Rows != nil {
		add(t.rows, s.Rows.Columns)
	}
	for i, f := range s.Queries {
		add(t.queries[i], f.Columns)
	}
	for i, l := range s.Lookups {
		add(w.NewQuery(store.Filter{Any: []*store.Type{l.Type}, WithDisabled: true}), s.Lookups[i:i+1])
	}
	first := len(all)
	add(nil, s.Resources)
	for _, r := range s.Reduce {
		add(nil, []store.Term{{Type: r.Type, Write: true}})
	}
	for i, r := range all {
		if slices.ContainsFunc(all, func(o reading) bool { return o.Type == r.Type && o.Write }) {
			continue
		}
		var digest uint64
		if r.query != nil {
			digest = r.query.Digest(r.Type)
		} else {
			digest = r.Type.Digest(t.resources[i-first])
		}
		if !yield(r.Type, digest) {
			return
		}
	}
}
