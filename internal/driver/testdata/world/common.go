package main

import "github.com/ecsgen/ecsgen/runtime/ecs"

// What the systems that run in a world have in common, besides harness/shared.go.

//ecs:component
type Spawned struct{}

//ecs:component
type Link struct {
	Pad  float32
	To   ecs.Entity
	Pair [2]ecs.Entity
}

//ecs:component
type Peer struct {
	At    Vec
	Mass  float64
	Kind  int32
	On    bool
	Name  string
	Codes [4]int16
}

//ecs:component enableable
type Extra struct {
	K float32
	N int16
}

//ecs:component shared
type Team struct{ Bonus float32 }

//ecs:component
type Mark struct {
	Who  ecs.Entity
	F    Speed
	N    int64
	Name string
	V    Vec
}

//ecs:event
type Note struct {
	Who  ecs.Entity
	F    float64
	N    [2]int32
	On   bool
	V    Vec
	Text string
}

//ecs:event
type Pulse struct {
	At   Vec
	Kind int32
}

//ecs:query
type Peers struct {
	E ecs.Entity
	P Peer
	L *Link  `ecs:"readonly"`
	X *Extra `ecs:"optional,readonly"`
}

//ecs:query any=Spawned,Mark
type Every struct{ E ecs.Entity }

//ecs:resource
type Focus struct{ On ecs.Entity }

// Score is written without reduce=.
//
//ecs:resource
type Score struct {
	Weights []float32
	Kills   int32
	Best    struct {
		Who   ecs.Entity
		At    Vec
		Bonus float32
	}
	Few [3]float64
}

//ecs:resource
type Tally struct {
	Sum   float32
	Most  float64
	Count int32
	Seen  bool
	Who   ecs.Entity
	V     Vec
	Few   [3]uint32
	Bins  [16]float32
	Kept  []ecs.Entity
}

func (t *Tally) Merge(part Tally) {
	t.Sum, t.Count, t.Seen, t.V = t.Sum+part.Sum, t.Count+part.Count, t.Seen || part.Seen, t.V.Add(part.V)
	if part.Most > t.Most {
		t.Most, t.Who = part.Most, part.Who
	}
	t.Kept = append(t.Kept, part.Kept...)
	for i, n := range part.Few {
		t.Few[i] += n
	}
	for i, x := range part.Bins {
		t.Bins[i] += x
	}
}
