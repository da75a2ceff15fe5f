// Package game declares the data that the other packages' systems work on.
package game

import (
	"container/list"
	"math/rand/v2"
	"strings"
	"sync"

	"github.com/ecsgen/ecsgen/runtime/ecs"
)

//ecs:component
type Pos struct{ X, Y float32 }

//ecs:component
type Vel struct{ X, Y float32 }

//ecs:component
type Life int

//ecs:component
type Bones struct{ Angles [4]float32 }

//ecs:component
type Route struct {
	Steps []int
	Next  *Route
}

//ecs:component
type Trail struct{ Steps []int }

//ecs:component
type Bag struct {
	Items  []*Item
	Counts map[string]int
	Extra  any
}

type Item struct {
	Name string
	Uses int
}

//ecs:component
type Chase struct{ Prey ecs.Entity }

//ecs:component
type Squad struct {
	Members []ecs.Entity
	Pair    [2]ecs.Entity
}

//ecs:component
type Pin struct{ At *Pos }

//ecs:component enableable
type Stunned struct{ Left int }

//ecs:component shared
type Team struct{ ID int }

//ecs:component chunk
type Bounds struct{ Max float32 }

//ecs:buffer
type Waypoint struct {
	X     float32
	Guide ecs.Entity
}

//ecs:relation
type Owner struct{ Target ecs.Entity }

//ecs:bundle
type Mover struct {
	Pos Pos
	Vel Vel
}

//ecs:event
type Hit struct {
	Victim ecs.Entity
	Damage []int
	Where  *Pos
}

//ecs:resource
type Tally struct{ N int }

func (t *Tally) Merge(part Tally) { t.N += part.N }

//ecs:resource
type Level struct {
	Tiles  [][]int
	Names  map[int]string
	Cur    []float32
	Next   []float32
	Random *rand.Rand
	Log    strings.Builder
	Queue  list.List
	Mu     sync.Mutex
	Window [8]int
	View   []int
}

//ecs:resource
type Stash struct {
	Pos      *Pos
	Float    *float32
	Column   []Pos
	Steps    []int
	Any      any
	Func     func()
	ByName   map[string]*Pos
	Row      Movers
	Entity   ecs.Entity
	Entities []ecs.Entity
	Cmd      *ecs.Commands
	World    *ecs.World
	Lookup   ecs.Lookup[Pos]
	Buffer   ecs.Buffer[Waypoint]
	Points   []Waypoint
	Tally    *Tally
}

//ecs:query
type Movers struct {
	Entity ecs.Entity
	Pos    *Pos
	Vel    Vel
	Bones  *Bones `ecs:"readonly"`
}

//ecs:query
type Routes struct {
	Route Route
	Trail *Trail `ecs:"optional"`
	Team  Team
}
