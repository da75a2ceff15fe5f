package rejected

import (
	"github.com/ecsgen/ecsgen/runtime/arena"
	"github.com/ecsgen/ecsgen/runtime/ecs"

	. "suite/game"
	"suite/util"
)

var kept *Pos

//ecs:system
func KeepField(p *Pos, s *Stash) {
	s.Float = &p.X // want `keeps a pointer into game.Pos in game.Stash`
}

//ecs:system
func KeepColumn(ps []Pos, s *Stash) {
	s.Column = ps[:1] // want `keeps a pointer into game.Pos`
}

//ecs:system
func KeepInMap(p *Pos, s *Stash) {
	s.ByName[""] = p // want `keeps a pointer into game.Pos`
}

//ecs:system
func KeepInInterface(p *Pos, s *Stash) {
	s.Any = p // want `keeps a pointer into game.Pos`
}

//ecs:system
func KeepInClosure(p *Pos, s *Stash) {
	s.Func = func() { p.X++ } // want `keeps a pointer into game.Pos`
}

//ecs:system
func KeepInNewMemory(p *Pos, s *Stash) {
	pin := &Pin{}
	s.Any = []*Pin{pin} // want `keeps a pointer into game.Pos`
	pin.At = p
}

//ecs:system
func KeepInComponent(p *Pos, pin *Pin) {
	pin.At = p // want `keeps a pointer into game.Pos in game.Pin`
}

//ecs:system
func KeepInItself(r *Route) {
	r.Next = r // want `keeps a pointer into game.Route`
}

//ecs:system
func KeepInCommand(e ecs.Entity, p *Pos, cmd *ecs.Commands) {
	ecs.Set(cmd, e, Pin{At: p}) // want `keeps a pointer into game.Pos in game.Pin`
}

//ecs:system
func KeepInSpawn(p *Pos, cmd *ecs.Commands) {
	cmd.Spawn(Vel{}, Pin{At: p}) // want `keeps a pointer into game.Pos`
}

//ecs:system
func KeepInEvent(p *Pos, w *ecs.EventWriter[Hit]) {
	w.Send(Hit{Where: p}) // want `in an event`
}

//ecs:system readonly=v
func KeepInResult(v *Vel) error {
	return velError{v} // want `keeps a pointer into game.Vel in its result`
}

//ecs:system
func KeepByHelper(p *Pos, s *Stash) {
	util.Assign(&s.Pos, &p) // want `keeps a pointer into game.Pos`
}

//ecs:system
func KeepRow(q MoversQuery, s *Stash) {
	s.Row, _ = q.Single() // want `pointer into game.Pos` `pointer into game.Bones`
}

//ecs:system
func KeepLookedUp(e ecs.Entity, l ecs.LookupRW[Pos], s *Stash) {
	s.Pos = l.Mut(e) // want `keeps a pointer into game.Pos`
}

//ecs:system
func KeepQuery(q MoversQuery, s *Stash) {
	s.Any = q // want `keeps its parameter q game.MoversQuery`
}

//ecs:system
func KeepIterator(q MoversQuery, s *Stash) {
	s.Any = q.All() // want `keeps its parameter q`
}

//ecs:system
func KeepLookup(l ecs.Lookup[Pos], s *Stash) {
	s.Lookup = l // want `keeps its parameter l`
}

//ecs:system
func KeepCommands(cmd *ecs.Commands, s *Stash) {
	s.Cmd = cmd // want `keeps its parameter cmd`
}

//ecs:system
func KeepRand(r *ecs.Rand, s *Stash) {
	s.Any = r // want `keeps its parameter r`
}

//ecs:system
func KeepResource(t *Tally, s *Stash) {
	s.Tally = t // want `keeps a pointer into game.Tally`
}

//ecs:system
func KeepBuffer(b ecs.Buffer[Waypoint], s *Stash) {
	s.Buffer = b // want `its elements belong to the entity`
}

//ecs:system
func KeepBufferItems(b ecs.Buffer[Waypoint], s *Stash) {
	s.Points = b.Items() // want `keeps a pointer into ecs.Buffer`
}

//ecs:system
func KeepBufferOfAnother(c Chase, e ecs.Entity, l ecs.LookupRW[ecs.Buffer[Waypoint]]) {
	*l.Mut(e) = *l.Mut(c.Prey) // want `its elements belong to the entity`
}

//ecs:system
func KeepArena(t *Trail, a *arena.Arena) {
	t.Steps = append(arena.Alloc[int](a, 4)[:0], 1) // want `keeps arena memory in game.Trail`
}

//ecs:system
func KeepArenaInCommand(cmd *ecs.Commands, a *arena.Arena) {
	cmd.Spawn(Trail{Steps: arena.Alloc[int](a, 4)}) // want `keeps arena memory`
}

//ecs:system
func KeepThroughArena(p *Pos, s *Stash, a *arena.Arena) {
	ps := arena.Alloc[*Pos](a, 1)
	ps[0] = p
	s.Pos = ps[0] // want `keeps a pointer into game.Pos`
}

//ecs:system exclusive
func KeepInExclusive(p *Pos) {
	kept = p // want `in package variable kept`
}

//ecs:system
func KeepFromWorld(w *ecs.World) {
	kept = ecs.Mut[Pos](w, ecs.Entity{}) // want `keeps a pointer into game.Pos`
}

//ecs:system
func KeepFromOwnQuery(w *ecs.World) {
	for m := range NewMoversQuery(w).All() {
		ecs.Resource[Stash](w).Pos = m.Pos // want `keeps a pointer into game.Pos in game.Stash`
	}
}

//ecs:system
func ProvisionalInResource(cmd *ecs.Commands, s *Stash) {
	s.Entity = ecs.Spawn(cmd, Pos{}) // want `provisional entity in game.Stash`
}

//ecs:system
func ProvisionalAppended(cmd *ecs.Commands, s *Squad) {
	s.Members = append(s.Members, cmd.Spawn()) // want `provisional entity`
}

//ecs:system
func ProvisionalClone(e ecs.Entity, cmd *ecs.Commands, c *Chase) {
	*c = Chase{Prey: util.First(cmd.Clone(e), e)} // want `provisional entity`
}

//ecs:system
func ProvisionalInEvent(cmd *ecs.Commands, w *ecs.EventWriter[Hit]) {
	w.Send(Hit{Victim: cmd.Spawn()}) // want `provisional entity in an event`
}

//ecs:system
func ProvisionalInBuffer(cmd *ecs.Commands, b *ecs.Buffer[Waypoint]) {
	b.Append(Waypoint{Guide: cmd.Spawn()}) // want `provisional entity`
}

//ecs:system
func ProvisionalBehindSlice(cmd *ecs.Commands) {
	cmd.Spawn(Squad{Members: []ecs.Entity{cmd.Spawn()}}) // want `provisional entity behind a reference`
}

//ecs:component
type Crew struct {
	Hands  []ecs.Entity          `ecs:"owned"`
	Posts  map[string]ecs.Entity `ecs:"owned"`
	Pay    map[ecs.Entity]int    `ecs:"owned"`
	Spares []*ecs.Entity         `ecs:"owned"`
	Guests []ecs.Entity
}

//ecs:bundle
type Barge struct {
	Pos  Pos
	Crew Crew
}

//ecs:system
func ProvisionalInOwnedFields(cmd *ecs.Commands) {
	hand := cmd.Spawn()
	cmd.Spawn(Crew{Hands: []ecs.Entity{hand}, Posts: map[string]ecs.Entity{"helm": hand}})
	ecs.Spawn(cmd, Barge{Crew: Crew{Pay: map[ecs.Entity]int{hand: 1}}})
}

//ecs:system
func ProvisionalBesideOwnedField(cmd *ecs.Commands) {
	hand := cmd.Spawn()
	cmd.Spawn(Crew{Hands: []ecs.Entity{hand}, Guests: []ecs.Entity{hand}}) // want `provisional entity behind a reference`
}

//ecs:system
func ProvisionalBehindOwnedField(cmd *ecs.Commands) {
	cmd.Spawn(Crew{Spares: []*ecs.Entity{new(cmd.Spawn())}}) // want `provisional entity behind a reference`
}

func build(to ecs.Editor) ecs.Entity { return to.Spawn(Pos{}) }

//ecs:system
func ProvisionalFromEditor(cmd *ecs.Commands, c *Chase) {
	c.Prey = build(cmd) // want `provisional entity`
}

var player ecs.Entity

//ecs:system exclusive
func ProvisionalInExclusive(cmd *ecs.Commands) {
	player = cmd.Spawn() // want `provisional entity in package variable player`
}

//ecs:system exclusive
func KeepInGoroutine(p *Pos) {
	go util.Wipe(&p.X) // want `hands game.Pos to a goroutine that it never waits for`
}
