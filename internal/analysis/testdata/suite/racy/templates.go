// Package racy has systems that are each sound alone, and memory that comes to be shared.
package racy

import (
	"slices"

	"github.com/ecsgen/ecsgen/runtime/ecs"
)

//ecs:component
type Pos struct{ X float32 }

//ecs:component
type Stats struct{ Resist []float32 }

//ecs:component
type Loot struct{ Drops map[string]int }

//ecs:component
type Steps []int

//ecs:bundle
type Monster struct {
	Pos   Pos
	Stats Stats
}

type Kind struct{ Speed float32 }

//ecs:component
type Unit struct{ Kind *Kind }

//ecs:component
type Route struct{ Now, Next []int16 }

//ecs:resource
type Wave struct{ Kind *Kind }

//ecs:event
type Summon struct{ Kind *Kind }

//ecs:query
type Units struct{ Unit *Unit }

var (
	goblin   = Stats{Resist: []float32{1}}
	troll    = Stats{Resist: []float32{1}}
	imp      = Stats{Resist: []float32{1}}
	bat      = Stats{Resist: []float32{1}}
	ogre     = Monster{Stats: Stats{Resist: []float32{1}}}
	bestiary = map[string]Stats{"rat": {Resist: []float32{1}}}
	chest    = Loot{Drops: map[string]int{}}
	stairs   = Steps{1}
	base     = []float32{1}
	derived  = Stats{Resist: base}
	armour   = []float32{1}
	prefab   = []any{Pos{}, Stats{Resist: armour}}
	orc      = &Kind{}
	elf      = &Kind{}
	dwarf    = &Kind{}
	gnome    Kind
	kinds    = []*Kind{{}}
	patrol   = []int16{1}
	kept     []float32
	cursed   = Stats{Resist: []float32{1}}
)

func Populate(w *ecs.World) {
	w.Spawn(Pos{}, goblin) // want `function Populate shares package variable goblin with Stats, where system Buff writes it while system Watch may read it; store a clone or, .* tag it ecs:"owned"`

	w.Spawn(ogre)                                    // want `shares package variable ogre with Stats`
	ecs.SpawnN(w, 9, func(int) Stats { return bat }) // want `shares package variable bat with Stats`
	ecs.Spawn(w, bestiary["rat"])                    // want `shares package variable bestiary with Stats`
	ecs.Set(w, w.Spawn(), chest)                     // want `shares package variable chest with Loot`
	w.Spawn(stairs)                                  // want `shares package variable stairs with Steps`
	w.Spawn(derived)                                 // want `shares package variable base with Stats`
	w.Spawn(prefab...)                               // want `shares package variable armour with Stats`
	w.Spawn(cursed)                                  // want `shares package variable cursed with Stats, where system Buff writes it while system Lift may read it`
	spawn(w, imp)

	ecs.Mut[Unit](w, w.Spawn(Unit{})).Kind = &gnome // want `shares package variable gnome with Unit`
	for u := range NewUnitsQuery(w).All() {
		u.Unit.Kind = dwarf // want `shares package variable dwarf with Unit`
	}
	shallow := slices.Clone(kinds)
	w.Spawn(Unit{shallow[0]}) // want `shares package variable kinds with Unit`

	made := make([]float32, 1)
	w.Spawn(Stats{made}) // want `shares package variable kept with Stats`
	kept = made
}

func spawn(w *ecs.World, s Stats) {
	w.Spawn(s) // want `function spawn shares package variable imp with Stats`
}

//ecs:system phase=startup
func Breed(cmd *ecs.Commands) {
	cmd.Spawn(troll) // want `system Breed shares package variable troll with Stats`
}

//ecs:system phase=startup
func Choose(wave *Wave, out *ecs.EventWriter[Summon]) {
	wave.Kind = orc       // want `shares package variable orc with Unit, where system Slow writes it`
	out.Send(Summon{elf}) // want `shares package variable elf with Unit`
}

//ecs:system phase=startup
func Muster(wave Wave, in ecs.EventReader[Summon], cmd *ecs.Commands) {
	cmd.Spawn(Unit{wave.Kind})
	for s := range in.All() {
		cmd.Spawn(Unit{s.Kind})
	}
}

//ecs:system
func Plan(r *Route) {
	r.Next = patrol // want `shares package variable patrol with Route, where system TurnBack writes it`
}

//ecs:system
func Begin(r *Route) { r.Now, r.Next = r.Next, nil }

//ecs:system
func TurnBack(r *Route) { slices.Reverse(r.Now) }

//ecs:system
func Buff(s *Stats) { s.Resist[0]++ }

//ecs:system
func Plunder(l *Loot) { delete(l.Drops, "gold") }

//ecs:system
func Climb(s *Steps) { (*s)[0]++ }

//ecs:system
func Slow(u *Unit) { u.Kind.Speed-- }

//ecs:system
func Watch(p Pos) {
	_ = goblin.Resist[0] + troll.Resist[0] + imp.Resist[0] + ogre.Stats.Resist[0] + bestiary["rat"].Resist[0]
	_ = slices.Max(bat.Resist) + base[0] + armour[0] + kept[0]
	_ = chest.Drops["gold"] + stairs[0] + int(patrol[0])
	_ = orc.Speed + elf.Speed + dwarf.Speed + gnome.Speed + kinds[0].Speed
}

func isCursed() bool { return cursed.Resist[0] > 0 }

//ecs:system if=isCursed
func Lift(p Pos) {}
