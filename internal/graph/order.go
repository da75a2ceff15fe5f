package graph

import (
	"cmp"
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
// it, unless last, or the options by which the vertices are sorted, say the opposite.
func (p *phase) addDataflowRules() {
	n := len(p.vertices)
	var earlier ancestry
	all := newAccessIndex(n)
	for _, v := range p.vertices {
		earlier.extend(v, n)
		all.add(v)
	}
	for _, v := range p.vertices {
		done := slices.Clone(earlier[v.index])
		for i := range v.accesses {
			read := &v.accesses[i]
			writers := all.writers[accessKey{typ: read.Data.Name}]
			if writers == nil || slices.ContainsFunc(v.accesses, func(a model.Access) bool { return a.Write && a.Data.Name == read.Data.Name }) {
				continue
			}
			for j := range writers.descending(done) {
				w := p.vertices[j]
				k := slices.IndexFunc(w.accesses, func(a model.Access) bool { return a.Write && clash(&a, read) })
				if k >= 0 && !earlier[j].has(v.index) && (v.System.Last || !w.System.Last) && !w.System.Apart(v.System) {
					v.rules = append(v.rules, rule{first: w, pos: v.System.Pos, reason: p.describe(w, &w.accesses[k], v, read)})
					done.add(j)
				}
			}
		}
	}
}

// An ancestry holds, for each sorted vertex, those that are known to come before it.
type ancestry []set

// order records that u, and so all before u, come before v.
func (l ancestry) order(u, v *vertex) {
	if !l[v.index].has(u.index) {
		l[v.index].add(u.index)
		l[v.index].addAll(l[u.index])
	}
}

// extend adds the next vertex of n, behind those that its rules name.
func (l *ancestry) extend(v *vertex, n int) {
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
	rank := p.ranks()
	var ready []int // by rank and then by index
	release := func(i int) {
		at, _ := slices.BinarySearchFunc(ready, i, func(a, b int) int { return cmp.Or(rank[a]-rank[b], a-b) })
		ready = slices.Insert(ready, at, i)
	}
	waits, next := make([]int, n), make([][]int, n)
	for i, v := range p.vertices {
		waits[i] = len(v.rules)
		if waits[i] == 0 {
			release(i)
		}
		for _, r := range v.rules {
			next[r.first.index] = append(next[r.first.index], i)
		}
	}
	sorted := make([]*vertex, 0, n)
	for len(sorted) < n {
		if len(ready) == 0 {
			// Letting the cycle through brings any other to light.
			for _, v := range p.reportCycle(waits) {
				waits[v.index] = 0
				release(v.index)
			}
		}
		i := ready[0]
		ready = ready[1:]
		sorted = append(sorted, p.vertices[i])
		for _, j := range next[i] {
			waits[j]--
			if waits[j] == 0 {
				release(j)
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
		if owner.Package.Path == p.pkgPath {
			err.Pos = r.pos
		}
	}
	err.Msg = fmt.Sprintf("ordering cycle in phase %s: %s; %s", v.System.Phase, strings.Join(names, " -> "), remedy)
	p.errs = append(p.errs, err)
	return path
}
