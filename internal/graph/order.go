package graph

import (
	"container/heap"
	"fmt"
	"slices"
	"strings"

	"github.com/ecsgen/ecsgen/internal/model"
)

// addOptionRules turns after= and before= into rules. A name that is not in the
// schedule binds nothing, so that a package can be dropped from uses=.
func (p *phase) addOptionRules() {
	byName := map[model.Name]*vertex{}
	for _, v := range p.vertices {
		byName[v.System.Name] = v
	}
	for _, v := range p.vertices {
		for _, o := range v.System.After {
			if other := byName[o.System]; other != nil {
				v.rules = append(v.rules, rule{other, "after", o.Pos, p.name(v) + " has after=" + p.name(other)})
			}
		}
		for _, o := range v.System.Before {
			if other := byName[o.System]; other != nil {
				other.rules = append(other.rules, rule{v, "before", o.Pos, p.name(v) + " has before=" + p.name(other)})
			}
		}
	}
}

// addDataflowRules puts each writer of a type before the systems that only read
// it, unless the options, by which the vertices are sorted, say the opposite.
func (p *phase) addDataflowRules() {
	n := len(p.vertices)
	var earlier lineage
	all := newUsage(n)
	for _, v := range p.vertices {
		earlier.extend(v, n)
		all.add(v)
	}
	for _, v := range p.vertices {
		done := slices.Clone(earlier[v.index])
		for i := range v.accesses {
			read := &v.accesses[i]
			writers := all.writers[resource{typ: read.Data.Name}]
			if writers == nil || slices.ContainsFunc(v.accesses, func(a model.Access) bool { return a.Write && a.Data.Name == read.Data.Name }) {
				continue
			}
			for j := range writers.falling(done) {
				w := p.vertices[j]
				k := slices.IndexFunc(w.accesses, func(a model.Access) bool { return a.Write && clash(&a, read) })
				if k >= 0 && !earlier[j].has(v.index) {
					v.rules = append(v.rules, rule{first: w, pos: v.System.Pos, reason: p.describe(w, &w.accesses[k], v, read)})
					done.add(j)
				}
			}
		}
	}
}

// A lineage holds, for each sorted vertex, those that are known to come before it.
type lineage []set

// order records that u, and so all before u, come before v.
func (l lineage) order(u, v *vertex) {
	if !l[v.index].has(u.index) {
		l[v.index].add(u.index)
		l[v.index].addAll(l[u.index])
	}
}

// extend adds the next vertex of n, behind those that its rules name.
func (l *lineage) extend(v *vertex, n int) {
	*l = append(*l, newSet(n))
	for _, r := range v.rules {
		l.order(r.first, v)
	}
}

// sort puts the vertices in an order that keeps every rule, and otherwise stays
// as near as it can to the present one. It is the system with the option that
// moves: down to just behind the one it is after, or up to just ahead of the one
// it is before. It reports the cycles that make that impossible.
func (p *phase) sort() {
	n := len(p.vertices)
	ready := &queue{rank: p.ranks()}
	waits, next := make([]int, n), make([][]int, n)
	for i, v := range p.vertices {
		if waits[i] = len(v.rules); waits[i] == 0 {
			heap.Push(ready, i)
		}
		for _, r := range v.rules {
			next[r.first.index] = append(next[r.first.index], i)
		}
	}
	sorted := make([]*vertex, 0, n)
	for len(sorted) < n {
		if ready.Len() == 0 {
			// Letting the cycle through brings any other to light.
			for _, v := range p.reportCycle(waits) {
				waits[v.index] = 0
				heap.Push(ready, v.index)
			}
		}
		i := heap.Pop(ready).(int)
		sorted = append(sorted, p.vertices[i])
		for _, j := range next[i] {
			if waits[j]--; waits[j] == 0 {
				heap.Push(ready, j)
			}
		}
	}
	p.vertices = sorted
	for i, v := range sorted {
		v.index = i
	}
}

// ranks returns the place that each vertex would like: its own, or that of the
// earliest that it must precede by a chain of before= options.
func (p *phase) ranks() []int {
	rank := make([]int, len(p.vertices))
	seen := newSet(len(p.vertices))
	var pull func(v *vertex, to int)
	pull = func(v *vertex, to int) {
		if seen.has(v.index) {
			return
		}
		seen.add(v.index)
		rank[v.index] = to
		for _, r := range v.rules {
			if r.option == "before" {
				pull(r.first, to)
			}
		}
	}
	for i, v := range p.vertices {
		pull(v, i)
	}
	return rank
}

// A queue is a heap of vertex indices, by rank and then by index.
type queue struct{ items, rank []int }

func (q *queue) Len() int      { return len(q.items) }
func (q *queue) Swap(i, j int) { q.items[i], q.items[j] = q.items[j], q.items[i] }
func (q *queue) Push(x any)    { q.items = append(q.items, x.(int)) }

func (q *queue) Less(i, j int) bool {
	a, b := q.items[i], q.items[j]
	return q.rank[a] < q.rank[b] || q.rank[a] == q.rank[b] && a < b
}

func (q *queue) Pop() any {
	last := q.items[len(q.items)-1]
	q.items = q.items[:len(q.items)-1]
	return last
}

// reportCycle finds a cycle among the vertices that still wait, each of which
// waits for another of them, and returns its members.
func (p *phase) reportCycle(waits []int) []*vertex {
	var path []*vertex
	var rules []rule
	at := map[*vertex]int{}
	v := p.vertices[slices.IndexFunc(waits, func(n int) bool { return n > 0 })]
	for {
		if start, ok := at[v]; ok {
			path, rules = path[start:], rules[start:]
			break
		}
		at[v] = len(path)
		r := v.rules[slices.IndexFunc(v.rules, func(r rule) bool { return waits[r.first.index] > 0 })]
		path, rules, v = append(path, v), append(rules, r), r.first
	}
	slices.Reverse(rules)

	err := model.Error{Pos: p.decl.Pos}
	remedy := "remove one of these options"
	names := []string{p.name(path[0])}
	for i, r := range rules {
		names = append(names, p.name(path[len(path)-1-i]))
		err.Notes = append(err.Notes, model.Note{Pos: r.pos, Msg: r.reason})
		if r.option == "" {
			remedy = "order=dataflow puts writers before their readers, so say with after= or before= which system runs first"
		}
	}
	// The package that closes the cycle is this one, if it has a part in it.
	for i, r := range rules {
		owner := path[len(path)-1-i]
		if r.option == "before" {
			owner = r.first
		}
		if owner.Package.Path == p.home {
			err.Pos = r.pos
		}
	}
	err.Msg = fmt.Sprintf("ordering cycle in phase %s: %s; %s", v.System.Phase, strings.Join(names, " -> "), remedy)
	p.errs = append(p.errs, err)
	return path
}
