//go:generate go tool ecsgen

// Package worlds tests what carries entities from one world to another.
package worlds

import (
	"encoding/json"
	"errors"
	"log/slog"
	"slices"
	"sync"
	"time"

	"github.com/ecsgen/ecsgen/runtime/ecs"
)

// Name tells the entities of a test apart.
//
//ecs:component
type Name string

// Health was once called otherwise.
//
//ecs:component enableable was=Hitpoints
type Health struct {
	Points int64 `ecs:"was=HP"`
}

// Holds has handles in each place that a file can hold without methods.
//
//ecs:component
type Holds struct {
	Item, Foe ecs.Entity
	Hands     [2]struct{ Item ecs.Entity }
	Seen      []ecs.Entity
	Grudges   map[ecs.Entity][]ecs.Entity
	Own       []ecs.Entity `ecs:"owned"`
}

// Waypoint is a buffer's element.
//
//ecs:buffer inline=1
type Waypoint struct {
	At  ecs.Entity
	Via []ecs.Entity
}

// Squad is shared, and names an entity.
//
//ecs:component shared
type Squad struct{ Leader ecs.Entity }

// Region is one value a chunk.
//
//ecs:component chunk
type Region struct {
	Number int
	Warden ecs.Entity
}

// Hunts is a relation.
//
//ecs:relation
type Hunts struct {
	Target ecs.Entity
	Rival  ecs.Entity
}

// Needs is a cascading relation.
//
//ecs:relation cascade
type Needs struct{ Target ecs.Entity }

// A Node is plain data behind a pointer.
type Node struct {
	Owner ecs.Entity
	Next  *Node
}

// A Session is used by goroutines outside any world.
type Session struct {
	sync.Mutex
	Player ecs.Entity
}

// Tangle has every sort of reference, and cannot be saved.
//
//ecs:component
type Tangle struct {
	List    *Node
	Any     any
	Session *Session
	Log     *slog.Logger
	Inbox   chan int
	Err     error
	When    time.Time
	Sprite  *Node        `ecs:"transient"`
	Scratch []ecs.Entity `ecs:"transient"`
}

// Material is shared, and holds a pointer.
//
//ecs:component shared
type Material struct{ Colour *[3]byte }

// A Bag saves itself, handles included.
type Bag struct {
	mu    sync.Mutex
	Items []ecs.Entity
	Jam   bool
}

// MarshalBinary fails if the bag is jammed.
func (b *Bag) MarshalBinary() ([]byte, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.Jam {
		return nil, errors.New("jammed")
	}
	return json.Marshal(b.Items)
}

// UnmarshalBinary undoes MarshalBinary.
func (b *Bag) UnmarshalBinary(data []byte) error { return json.Unmarshal(data, &b.Items) }

// Carries has a pointer that files can hold.
//
//ecs:component
type Carries struct{ Bag *Bag }

// A Plan copies itself, but for the part that nobody writes.
type Plan struct {
	Steps []ecs.Entity
	Rules *[4]int
}

// Clone shares the rules.
func (p Plan) Clone() Plan { return Plan{slices.Clone(p.Steps), p.Rules} }

// A Species asks to be shared.
type Species struct{ Legs int }

// Clone returns s itself.
func (s *Species) Clone() *Species { return s }

// Mind has types with Clone methods.
//
//ecs:component
type Mind struct {
	Plan    Plan
	Species *Species
}

// Likes is a relation with many targets.
//
//ecs:relation many
type Likes struct {
	Target ecs.Entity
	Gifts  []ecs.Entity
}

// Screen is a state.
//
//ecs:state
type Screen uint8

// The screens.
const (
	Menu Screen = iota
	Level
)

// Voice has hooks.
//
//ecs:component hooks
type Voice struct {
	Echo    ecs.Entity
	Playing bool `ecs:"transient"`
}

// hookCalls lists the calls in all worlds, so that one in a scratch world shows too.
var hookCalls []string

// OnAdd notes the names that the entity and its echo have by then.
func (v *Voice) OnAdd(w *ecs.World, e ecs.Entity) {
	own, _ := ecs.Get[Name](w, e)
	echo, _ := ecs.Get[Name](w, v.Echo)
	v.Playing, hookCalls = true, append(hookCalls, string("add "+own+" "+echo))
}

// OnRemove notes the call.
func (v *Voice) OnRemove(w *ecs.World, e ecs.Entity) {
	own, _ := ecs.Get[Name](w, e)
	hookCalls = append(hookCalls, string("remove "+own))
}

// Named matches the entities that have a name.
//
//ecs:query
type Named struct {
	Entity ecs.Entity
	Name   Name
}

// Arrivals lists the names that added= has seen.
//
//ecs:resource
type Arrivals []Name

//ecs:system phase=post added=Name
func (a *Arrivals) note(n Name) { *a = append(*a, n) }

// Bell is an event.
//
//ecs:event
type Bell int

// Script is what Play does.
//
//ecs:resource transient
type Script struct{ Run func(*ecs.World) }

// Play lets a test use the world during a frame.
//
//ecs:system exclusive
func Play(w *ecs.World, s Script) {
	if s.Run != nil {
		s.Run(w)
	}
}
