package use

import (
	"github.com/ecsgen/ecsgen/runtime/ecs"

	"suite/ease"
)

var (
	calls   int
	Unknown func(float32) float32
)

func square(t float32) float32  { return t * t }
func counted(t float32) float32 { calls++; return t }

type gain struct{ k float32 }

func (g *gain) scale(t float32) float32 { return t * g.k }
func (g *gain) grow(t float32) float32  { g.k++; return t }

func (g *gain) Apply(v *ease.Value) {
	g.k++ // want `system ease.Advance writes memory behind ease.Tween`
}

func Tweens(w *ecs.World, k float32, g *gain) []ease.Tween {
	return []ease.Tween{
		{Ease: square},
		{Ease: g.scale},
		{Ease: func(t float32) float32 { return t * k }},
		{Done: func(v *ease.Value) { v.X = k }},
		{Rule: g},

		{Ease: counted}, // want `callback ease.Func writes package variable calls`
		{Ease: g.grow},  // want `callback ease.Func writes .*, though what a callback captures is read-only`
		{Ease: func(t float32) float32 { k++; return t }}, // want `callback ease.Func writes k, though`
		{Done: func(v *ease.Value) { g.grow(v.X) }},       // want `writes a captured value by calling gain.grow, though`
		{Done: func(*ease.Value) { go square(1) }},        // want `starts a goroutine`
		{Done: func(*ease.Value) { w.Spawn() }},           // want `reaches a World`
		{Ease: Unknown},                                   // want `a value whose targets the analyzer cannot tell becomes callback ease.Func`
	}
}
