//go:generate go tool ecsgen

// Package storage tests the runtime's storage through generated code.
package storage

import "github.com/ecsgen/ecsgen/runtime/ecs"

// ID is on every entity of the model test, and names it there.
//
//ecs:component
type ID int

// Pos has padding and no pointers.
//
//ecs:component
type Pos struct {
	Small int8
	N     int64
}

// Ref holds pointers.
//
//ecs:component
type Ref struct {
	N    *int
	Text string
}

// Tag has no size.
//
//ecs:component
type Tag struct{}

// Big is larger than a page of memory.
//
//ecs:component
type Big struct{ N [700]int }

// Switch can be disabled.
//
//ecs:component enableable
type Switch struct{ N int32 }

// Mute is a tag that can be disabled.
//
//ecs:component enableable
type Mute struct{}

// Team is shared.
//
//ecs:component shared
type Team struct{ N int }

// Zone is a second shared component.
//
//ecs:component shared
type Zone string

// Bounds is one value a chunk.
//
//ecs:component chunk
type Bounds struct{ N int }

// Item is a buffer's element.
//
//ecs:buffer inline=2
type Item struct {
	N     *int
	Owner ecs.Entity
}

// Aim names entities in a field and in an array.
//
//ecs:component
type Aim struct {
	At   ecs.Entity
	Also [2]ecs.Entity
}

// Pack owns slices and maps, in every place that one can be.
//
//ecs:component
type Pack struct {
	Marks  []int32               `ecs:"owned"`
	Grudge map[ecs.Entity]Pocket `ecs:"owned"`
	Sides  [2]struct{ Inner Pocket }
}

// A Pocket owns a list of its own type. It is a buffer's element too.
//
//ecs:buffer inline=1
type Pocket struct {
	Label string
	For   ecs.Entity
	More  []Pocket `ecs:"owned"`
}

// Grid owns elements that hold references.
//
//ecs:component
type Grid struct {
	Rows [][]int `ecs:"owned"`
	Pins []*int  `ecs:"owned"`
}

// Roster is a chunk's, with an owned field.
//
//ecs:component chunk
type Roster struct {
	Names []string `ecs:"owned"`
}

// Packer is a bundle with owned fields.
//
//ecs:bundle
type Packer struct {
	ID      ID
	Pack    Pack
	Pockets ecs.Buffer[Pocket]
}

// Repacks are the first marks of each Pack that changed, before and after.
//
//ecs:resource
type Repacks [][2]int32

//ecs:system phase=post changed=Pack
func (r *Repacks) note(p Pack, old ecs.Old[Pack]) {
	*r = append(*r, [2]int32{old.Value.Marks[0], p.Marks[0]})
}

// Likes is a relation.
//
//ecs:relation
type Likes struct {
	N      int
	Target ecs.Entity
}

// Needs is a cascading relation that may have cycles.
//
//ecs:relation cascade
type Needs struct{ Target ecs.Entity }

// Knows has many targets, with pointers and an owned field that names the target again.
//
//ecs:relation many
type Knows struct {
	Ref    Ref
	Target ecs.Entity
	Again  []ecs.Entity `ecs:"owned"`
}

// Leans has many targets, and cascades.
//
//ecs:relation many cascade
type Leans struct{ Target ecs.Entity }

// Body is a bundle of plain components.
//
//ecs:bundle
type Body struct {
	ID
	Pos Pos
	Ref Ref
	Tag Tag
}

// Soldier is a bundle that nests one, and has other kinds.
//
//ecs:bundle
type Soldier struct {
	Body
	team  Team
	Items ecs.Buffer[Item]
}

// Everyone matches every entity of the model test.
//
//ecs:query
type Everyone struct {
	Entity ecs.Entity
	ID     ID
	Switch *Switch       `ecs:"optional"`
	Asleep *ecs.Disabled `ecs:"optional,readonly"`
}

// Placed has ordinary filters.
//
//ecs:query without=Tag
type Placed struct {
	ID  ID
	Pos *Pos
}

// Tagged matches by a tag alone.
//
//ecs:query with=Tag
type Tagged struct{ ID ID }

// Sleepers matches the disabled entities, which the other filters skip.
//
//ecs:query with=ecs.Disabled
type Sleepers struct{ ID ID }

// Active has filters that go by enable bits.
//
//ecs:query with=Switch without=Mute
type Active struct{ ID ID }

// Either has any= over enableable and ordinary components.
//
//ecs:query any=Switch,Mute,Big
type Either struct{ ID ID }

// Teamed can pick a shared value.
//
//ecs:query
type Teamed struct {
	ID   ID
	Team Team
}

// Ping is an event that no system reads.
//
//ecs:event
type Ping int

// Level is a resource that no system takes, so a world makes it on first use.
//
//ecs:resource
type Level int

// Place is a bundle without pointers.
//
//ecs:bundle
type Place struct {
	ID  ID
	Pos Pos
}

// Script is what Play records.
//
//ecs:resource
type Script struct{ Record func(*ecs.Commands) }

// Play lets a test record commands.
//
//ecs:system exclusive
func Play(s Script, cmd *ecs.Commands) {
	if s.Record != nil {
		s.Record(cmd)
	}
}

// A Change is one call of a system with a change filter.
type Change struct {
	What     string
	Entity   ecs.Entity
	Old, New int
}

// Changes collects them.
//
//ecs:resource
type Changes []Change

//ecs:system phase=post added=Switch
func (c *Changes) added(e ecs.Entity, s Switch) { *c = append(*c, Change{"added", e, 0, int(s.N)}) }

//ecs:system phase=post changed=Switch
func (c *Changes) changed(e ecs.Entity, s Switch, old ecs.Old[Switch]) {
	*c = append(*c, Change{"changed", e, int(old.Value.N), int(s.N)})
}

//ecs:system phase=post removed=Switch
func (c *Changes) removed(e ecs.Entity, old ecs.Old[Switch]) {
	*c = append(*c, Change{"removed", e, int(old.Value.N), 0})
}

// Mirror is a copy of every Pos, kept by a touched= system.
//
//ecs:resource
type Mirror map[ecs.Entity]int

//ecs:system phase=post touched=Pos
func (m *Mirror) copy(e ecs.Entity, p Pos) {
	if *m == nil {
		*m = Mirror{}
	}
	(*m)[e] = int(p.N)
}

// Found is every Pos as a lookup finds it.
//
//ecs:resource
type Found map[ecs.Entity]int

//ecs:system phase=post
func (f *Found) look(q EveryoneQuery, positions ecs.Lookup[Pos]) {
	*f = Found{}
	for e := range q.All() {
		if p, ok := positions.Get(e.Entity); ok {
			(*f)[e.Entity] = int(p.N)
		}
	}
}
