//go:generate go tool ecsgen

// Package lifecycle tests hooks and ecs.Disabled through generated code.
package lifecycle

import (
	"fmt"

	"github.com/ecsgen/ecsgen/runtime/ecs"
)

// A Journal lists the calls of hooks and systems. It outlasts resets and restores.
//
//ecs:resource transient
type Journal struct {
	Lines []string
	// During is called by each hook of Voice, with its line.
	During func(line string, e ecs.Entity)
}

func note(w *ecs.World, format string, args ...any) string {
	j, line := ecs.Resource[Journal](w), fmt.Sprintf(format, args...)
	j.Lines = append(j.Lines, line)
	return line
}

// Voice has both hooks.
//
//ecs:component hooks enableable
type Voice struct{ ID int }

// OnAdd notes "+" and the ID.
func (v *Voice) OnAdd(w *ecs.World, e ecs.Entity) { during(w, note(w, "+%d", v.ID), e) }

// OnRemove notes "-" and the ID.
func (v *Voice) OnRemove(w *ecs.World, e ecs.Entity) { during(w, note(w, "-%d", v.ID), e) }

func during(w *ecs.World, line string, e ecs.Entity) {
	if f := ecs.Resource[Journal](w).During; f != nil {
		f(line, e)
	}
}

// Alarm is a tag with hooks.
//
//ecs:component hooks
type Alarm struct{}

// OnAdd notes the call.
func (*Alarm) OnAdd(w *ecs.World, _ ecs.Entity) { note(w, "+alarm") }

// OnRemove notes the call.
func (*Alarm) OnRemove(w *ecs.World, _ ecs.Entity) { note(w, "-alarm") }

// Sprite has only OnAdd, which fills a field that is not saved.
//
//ecs:component hooks
type Sprite struct {
	Name    string
	Texture int `ecs:"transient"`
}

// OnAdd finds the texture.
func (s *Sprite) OnAdd(w *ecs.World, _ ecs.Entity) { s.Texture = (*ecs.Resource[Atlas](w))[s.Name] }

// An Atlas has the texture of each name.
//
//ecs:resource
type Atlas map[string]int

// File has only OnRemove, and is not saved.
//
//ecs:component hooks transient
type File struct{ Name string }

// OnRemove notes the call.
func (f *File) OnRemove(w *ecs.World, _ ecs.Entity) { note(w, "close %q", f.Name) }

// Pos has no hooks.
//
//ecs:component
type Pos struct{ X float32 }

// Speaker is a bundle with two components that have hooks.
//
//ecs:bundle
type Speaker struct {
	Voice Voice
	Alarm Alarm
	Pos   Pos
}

// Needs is a cascading relation that may have cycles.
//
//ecs:relation cascade
type Needs struct{ Target ecs.Entity }

// Screen is a state, for scoped entities.
//
//ecs:state
type Screen uint8

// The screens.
const (
	Menu Screen = iota
	Level
)

// Placed matches the entities with a Pos.
//
//ecs:query
type Placed struct {
	Entity ecs.Entity
	Pos    *Pos
}

// Script is what Play records.
//
//ecs:resource transient
type Script struct{ Record func(*ecs.Commands) }

// Play lets a test record commands.
//
//ecs:system exclusive
func Play(s Script, cmd *ecs.Commands) {
	if s.Record != nil {
		s.Record(cmd)
	}
}

// A Backdoor gives a system that is not exclusive a way to the world.
//
//ecs:resource transient
type Backdoor struct{ Open func() }

//ecs:trust it lies, to show that the runtime stops what the analyzer cannot see
func open(b *Backdoor) {
	if b.Open != nil {
		b.Open()
	}
}

//ecs:system
func sneak(b *Backdoor) { open(b) }

// Singer asks for a new Voice in each frame.
//
//ecs:component
type Singer struct{ Next int }

// Sing records commands on all workers.
//
//ecs:system
func Sing(e ecs.Entity, s Singer, cmd *ecs.Commands) { ecs.Set(cmd, e, Voice{s.Next}) }

// Seen counts what the filters on Sprite and Voice have visited.
//
//ecs:resource transient
type Seen struct{ TouchedSprites, ChangedSprites, TouchedVoices int }

//ecs:system phase=post touched=Sprite
func (s *Seen) touchedSprite(Sprite) { s.TouchedSprites++ }

//ecs:system phase=post changed=Sprite
func (s *Seen) changedSprite(Sprite) { s.ChangedSprites++ }

//ecs:system phase=post touched=Voice
func (s *Seen) touchedVoice(Voice) { s.TouchedVoices++ }
