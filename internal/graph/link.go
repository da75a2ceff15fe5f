package graph

import (
	"slices"

	"github.com/ecsgen/ecsgen/internal/model"
)

// link returns the sorted vertices as nodes, with the edges that make every run
// equal to running them one by one.
func (p *phase) link() []Node {
	edges := p.minimalEdges()
	var nodes []Node
	for i, v := range p.vertices {
		v.After = edges[i]
		nodes = append(nodes, v.Node)
	}
	return nodes
}

// barrier returns why nothing may overlap s, or "".
func barrier(s *model.System) string {
	switch {
	case s.Exclusive:
		return "is exclusive"
	case s.Sync:
		return "is a sync point"
	}
	return ""
}

// minimalEdges returns for each vertex the fewest edges that order it after its
// conflicts, its rules and the barriers.
//
// It tries the candidates from the latest back. One that an edge already leads
// from is skipped, 64 at a time, so only true edges and pairs that their filters
// exempt cost a comparison.
func (p *phase) minimalEdges() [][]Edge {
	n := len(p.vertices)
	edges, earlier := make([][]Edge, n), make([]set, n)
	used, all, barriers := newAccessIndex(n), newSet(n), newSet(n)
	for i, v := range p.vertices {
		candidates := used.candidates(v)
		candidates.addAll(barriers)
		if barrier(v.System) != "" {
			candidates.addAll(all)
			barriers.add(i)
		}
		ruled := map[int]string{}
		for _, r := range slices.Backward(v.rules) {
			candidates.add(r.first.index)
			ruled[r.first.index] = r.reason
		}

		earlier[i] = newSet(n)
		for j := range candidates.descending(earlier[i]) {
			reason := ruled[j]
			if reason == "" {
				reason = p.conflict(p.vertices[j], v)
			}
			for _, b := range []*vertex{v, p.vertices[j]} {
				if why := barrier(b.System); reason == "" && why != "" {
					reason = p.name(b) + " " + why
				}
			}
			if reason != "" {
				edges[i] = append(edges[i], Edge{From: j, Reason: reason})
				earlier[i].add(j)
				earlier[i].addAll(earlier[j])
			}
		}
		slices.Reverse(edges[i])
		used.add(v)
		all.add(i)
	}
	return edges
}
