// Package shooter is a small game, written as an Ebitengine user would: images in package variables and
// components, input polled where it is needed, timers behind pointers, and funcs in components.
package shooter

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ecsgen/ecsgen/runtime/ecs"
)

//ecs:component
type Position struct{ X, Y float64 }

//ecs:component
type Velocity struct{ X, Y float64 }

//ecs:component transient
type Sprite struct {
	Image *ebiten.Image
	Alpha float64
}

// An Animation shows the squares of a strip in turn.
//
//ecs:component transient
type Animation struct {
	Strip *ebiten.Image
	Tick  int
}

//ecs:component
type Pilot struct {
	Left, Right, Fire ebiten.Key
	AutoFire          bool
}

//ecs:component transient
type Gun struct {
	Reload *Timer
}

//ecs:component
type Bullet struct{}

//ecs:component
type Health struct{ Points int }

//ecs:component transient
type Loot struct {
	Score int
	Drop  func(cmd *ecs.Commands, at Position)
}

//ecs:component transient
type Fade struct {
	Ease     func(t float64) float64
	Progress float64
}

//ecs:component transient
type Lifetime struct{ Timer *Timer }

// A Script spawns entities. Whoever makes a level writes its scripts.
//
//ecs:callback
type Script func(cmd *ecs.Commands)

//ecs:component transient
type Wave struct {
	Delay  *Timer
	Script Script
}

//ecs:event
type Hit struct{ Target ecs.Entity }

//ecs:event
type Kill struct{ Score int }

//ecs:resource
type Game struct {
	Score  int
	Paused bool
}

//ecs:resource transient
type Screen struct{ Image *ebiten.Image }

// A Timer counts frames.
type Timer struct{ elapsed, frames int }

// Tick counts one, and reports whether the time is up.
func (t *Timer) Tick() bool {
	t.elapsed++
	return t.elapsed >= t.frames
}

func (t *Timer) Reset() { t.elapsed = 0 }

func (s Sprite) at(p Position) image.Rectangle {
	bounds := s.Image.Bounds()
	return bounds.Sub(bounds.Min).Add(image.Pt(int(p.X), int(p.Y)))
}
