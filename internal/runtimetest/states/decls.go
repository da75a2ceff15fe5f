//go:generate go tool ecsgen

//ecs:schedule Schedule deterministic

// Package states tests states, scoped entities and every=, through generated code.
package states

import (
	"errors"
	"fmt"

	"github.com/ecsgen/ecsgen/internal/runtimetest/states/weather"
	"github.com/ecsgen/ecsgen/runtime/ecs"
)

//ecs:state
type screen uint8

const (
	menu screen = iota
	level
	over
)

// No system names a mood.
//
//ecs:state
type mood uint64

type (
	//ecs:component
	prop struct{ N int }
	//ecs:component
	die uint64
	//ecs:component
	voter screen
	//ecs:component
	fuse struct{ Left float32 }
	//ecs:event
	shout int

	//ecs:bundle
	scenery struct {
		prop
		scope ecs.Scope[screen]
	}
	//ecs:query
	props struct{ Prop prop }
	//ecs:query with=ecs.Scope[weather.Sky]
	exposed struct{ Scope ecs.Scope[screen] }
)

// A script tells the systems what to do, by their names, and takes what they have to tell. No snapshot holds it.
//
//ecs:resource transient
type script struct {
	log   []string
	fail  map[string]int // how many more times
	ask   map[string]screen
	reset bool
}

var errScripted = errors.New("scripted")

func (s *script) run(name string, cmd *ecs.Commands) error {
	if next, ok := s.ask[name]; ok {
		ecs.SetState(cmd, next)
	}
	if s.fail[name] > 0 {
		s.fail[name]--
		s.log = append(s.log, name+"!")
		return errScripted
	}
	s.log = append(s.log, name)
	return nil
}

//ecs:system phase=startup
func boot(s *script, cmd *ecs.Commands) error { return s.run("boot", cmd) }

//ecs:system enter=menu
func greet(s *script, cmd *ecs.Commands) error { return s.run("greet", cmd) }

//ecs:system enter=level after=build
func dress(s *script, cmd *ecs.Commands) error { return s.run("dress", cmd) }

//ecs:system enter=level
func build(s *script, cmd *ecs.Commands) error {
	root := ecs.Spawn(cmd, scenery{prop{1}, ecs.ScopedTo(level)})
	cmd.Spawn(prop{2}, ecs.ChildOf{Target: root})
	return s.run("build", cmd)
}

//ecs:system enter=over,weather.Storm
func mourn(s *script, cmd *ecs.Commands) error { return s.run("mourn", cmd) }

//ecs:system exit=level
func tally(s *script, cmd *ecs.Commands) error { return s.run("tally", cmd) }

//ecs:system exit=menu,level in=weather.Calm
func fade(s *script, cmd *ecs.Commands) error { return s.run("fade", cmd) }

//ecs:system phase=pre in=level,weather.Storm,over
func shelter(s *script, cmd *ecs.Commands) error { return s.run("shelter", cmd) }

//ecs:system phase=fixed in=level
func play(s *script, cmd *ecs.Commands) error { return s.run("play", cmd) }

//ecs:system phase=fixed every=2500ms
func tock(s *script, cmd *ecs.Commands) error { return s.run("tock", cmd) }

//ecs:system every=2s in=menu,level
func chime(s *script, cmd *ecs.Commands) error { return s.run("chime", cmd) }

//ecs:system phase=draw every=3s
func blink(s *script) { s.log = append(s.log, "blink") }

// The systems below do nothing until a test spawns their component, sends their event or tells them to.

// notes are kept apart from the script's log, which a model foretells.
//
//ecs:resource transient
type notes []string

func (n *notes) add(args ...any) { *n = append(*n, fmt.Sprint(args...)) }

//ecs:component
type witness struct{}

//ecs:system exit=level with=witness sync
func seeExit(_ ecs.Entity, n *notes, now screen, q propsQuery, t ecs.Time) {
	n.add("exit ", now, " props ", q.Len(), " tick ", t.Tick)
}

//ecs:system enter=level,over with=witness sync
func seeEnter(_ ecs.Entity, n *notes, now screen, q propsQuery, t ecs.Time) {
	n.add("enter ", now, " props ", q.Len(), " tick ", t.Tick, " delta ", t.Delta)
}

func inPlay(now screen) bool { return now == level }

//ecs:system with=witness changed=screen if=!inPlay
func seeChange(_ ecs.Entity, n *notes, now screen) { n.add("changed ", now) }

//ecs:system enter=over changed=prop
func compare(n *notes, p prop, old ecs.Old[prop]) { n.add("prop ", old.Value.N, " to ", p.N) }

//ecs:system enter=over
func restart(w *ecs.World, s *script, cmd *ecs.Commands) {
	if s.reset {
		w.Reset()
		ecs.SetState(cmd, level)
	}
}

//ecs:system enter=level
func roll(d *die, r *ecs.Rand) { *d = die(r.Uint64()) }

//ecs:system phase=post
func vote(v voter, cmd *ecs.Commands) { ecs.SetState(cmd, screen(v)) }

//ecs:system phase=post simd
func burn(f *fuse, now screen, sky weather.Sky, cmd *ecs.Commands) {
	if now == level && sky != weather.Storm {
		f.Left--
	}
	if f.Left < 0 {
		ecs.SetState(cmd, over)
		ecs.Spawn(cmd, ecs.ScopedTo(over))
	}
}

func (n *notes) hear(who string, in ecs.EventReader[shout]) {
	for s := range in.All() {
		n.add(who, " ", s)
	}
}

//ecs:system enter=over
func hearOnEntry(n *notes, in ecs.EventReader[shout]) { n.hear("entry", in) }

//ecs:system in=level
func hearInLevel(n *notes, in ecs.EventReader[shout]) { n.hear("level", in) }

//ecs:system every=2s
func hearSeldom(n *notes, in ecs.EventReader[shout]) { n.hear("seldom", in) }

// A lamp notes the screen in which it goes out.
//
//ecs:component hooks
type lamp struct{ Faulty bool }

func (l *lamp) OnRemove(w *ecs.World, _ ecs.Entity) {
	ecs.Resource[notes](w).add("out in ", ecs.State[screen](w))
	if l.Faulty {
		panic(errScripted)
	}
}
