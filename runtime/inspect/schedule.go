package inspect

import (
	"slices"

	"github.com/ecsgen/ecsgen/runtime/internal/sched"
	"github.com/ecsgen/ecsgen/runtime/internal/store"
)

type schedule struct {
	Name    string   `json:"name"`
	Workers int      `json:"workers"`
	Systems []system `json:"systems"`
}

type system struct {
	Name    string   `json:"name"`
	Package string   `json:"package"`
	Phase   string   `json:"phase"`
	Traits  []string `json:"traits,omitempty"`
	When    []string `json:"when,omitempty"`
	Reads   []string `json:"reads,omitempty"`
	Writes  []string `json:"writes,omitempty"`
	After   []edge   `json:"after,omitempty"`
}

type edge struct {
	From   int    `json:"from"`
	Reason string `json:"reason"`
}

func describeSchedule(o sched.Outline) schedule {
	out := schedule{Name: o.Name, Workers: o.Workers, Systems: []system{}}
	for _, p := range o.Systems {
		s := system{Name: p.Name, Package: p.Package, Phase: p.Phase, Traits: traits(p), When: p.When}
		s.Reads, s.Writes = accesses(p.System)
		for _, e := range p.After {
			s.After = append(s.After, edge(e))
		}
		out.Systems = append(out.Systems, s)
	}
	return out
}

func traits(p sched.Placed) (all []string) {
	add := func(has bool, name string) {
		if has {
			all = append(all, name)
		}
	}
	add(p.Exclusive, "exclusive")
	add(p.Sync, "sync")
	add(p.Split, "split")
	add(p.Interleaved, "interleaved")
	add(p.If != nil, "if")
	add(p.Commands, "commands")
	return all
}

func accesses(s *sched.System) (reads, writes []string) {
	terms := slices.Concat(s.Resources, s.Lookups)
	if s.Rows != nil {
		terms = append(terms, s.Rows.Columns...)
	}
	for _, q := range s.Queries {
		terms = append(terms, q.Columns...)
	}
	for _, r := range s.Reduce {
		terms = append(terms, store.Term{Type: r.Type, Write: true})
	}
	for _, t := range s.Sends {
		terms = append(terms, store.Term{Type: t, Write: true})
	}
	for _, t := range slices.Concat(s.Reads, s.Related, s.Links, s.Added, s.Removed, s.Changed, s.ChangedResources, s.Touched) {
		terms = append(terms, store.Term{Type: t})
	}
	for _, t := range terms {
		if t.Write {
			writes = append(writes, t.Type.String())
		} else if !slices.ContainsFunc(terms, func(o store.Term) bool { return o.Write && o.Type == t.Type }) {
			reads = append(reads, t.Type.String())
		}
	}
	if s.TakesWorld {
		writes = append(writes, "ecs.World")
	}
	slices.Sort(reads)
	slices.Sort(writes)
	return slices.Compact(reads), slices.Compact(writes)
}
