//go:generate go tool ecsgen

// Package vector is the systems of package game, marked simd.
package vector

import (
	"github.com/ecsgen/ecsgen/bench/game"
	"github.com/ecsgen/ecsgen/runtime/ecs"
)

//ecs:system simd
func gravity(f *game.Force, m game.Mass) { game.Gravity(f, m) }

//ecs:system simd
func wind(f *game.Force, v game.Vel) { game.Wind(f, v) }

//ecs:system simd
func seek(v *game.Vel, p game.Pos, g game.Goal, t ecs.Time) { game.Seek(v, p, g, t) }

//ecs:system simd
func accelerate(v *game.Vel, f game.Force, t ecs.Time) { game.Accelerate(v, f, t) }

//ecs:system simd
func clearForce(f *game.Force) { game.ClearForce(f) }

//ecs:system simd
func drag(v *game.Vel) { game.Drag(v) }

//ecs:system simd
func limitSpeed(v *game.Vel) { game.LimitSpeed(v) }

//ecs:system simd
func move(p *game.Pos, v game.Vel, t ecs.Time) { game.Move(p, v, t) }

//ecs:system simd
func wrap(p *game.Pos) { game.Wrap(p) }

//ecs:system simd
func bounce(v *game.Vel, p game.Pos) { game.Bounce(v, p) }

//ecs:system simd
func driftGoal(g *game.Goal, t ecs.Time) { game.DriftGoal(g, t) }

//ecs:system simd
func aim(a *game.Heading, p game.Pos, g game.Goal) { game.Aim(a, p, g) }

//ecs:system simd
func turn(s *game.Spin, t ecs.Time) { game.Turn(s, t) }

//ecs:system simd
func slowSpin(s *game.Spin) { game.SlowSpin(s) }

//ecs:system simd
func wrapAngle(s *game.Spin) { game.WrapAngle(s) }

//ecs:system simd
func roll(s *game.Spin, v game.Vel, t ecs.Time) { game.Roll(s, v, t) }

//ecs:system simd
func grow(s *game.Scale, t ecs.Time) { game.Grow(s, t) }

//ecs:system simd
func squash(s *game.Scale, v game.Vel) { game.Squash(s, v) }

//ecs:system simd
func heal(h *game.Health, t ecs.Time) { game.Heal(h, t) }

//ecs:system simd
func capHealth(h *game.Health) { game.CapHealth(h) }

//ecs:system simd
func burn(h *game.Health, heat game.Heat, t ecs.Time) { game.Burn(h, heat, t) }

//ecs:system simd
func recharge(s *game.Shield, t ecs.Time) { game.Recharge(s, t) }

//ecs:system simd
func absorb(s *game.Shield, h game.Health) { game.Absorb(s, h) }

//ecs:system simd
func powerShield(e *game.Energy, s game.Shield, t ecs.Time) { game.PowerShield(e, s, t) }

//ecs:system simd
func generate(e *game.Energy, t ecs.Time) { game.Generate(e, t) }

//ecs:system simd
func thrust(e *game.Energy, v game.Vel, t ecs.Time) { game.Thrust(e, v, t) }

//ecs:system simd
func warm(h *game.Heat, e game.Energy, t ecs.Time) { game.Warm(h, e, t) }

//ecs:system simd
func cool(h *game.Heat, t ecs.Time) { game.Cool(h, t) }

//ecs:system simd
func friction(h *game.Heat, s game.Spin) { game.Friction(h, s) }

//ecs:system simd
func burnFuel(m *game.Mass, t ecs.Time) { game.BurnFuel(m, t) }

//ecs:system simd
func coolDown(c *game.Cooldown, t ecs.Time) { game.CoolDown(c, t) }

//ecs:system simd
func reload(c *game.Cooldown) { game.Reload(c) }

//ecs:system simd
func recoil(v *game.Vel, a game.Heading, c game.Cooldown) { game.Recoil(v, a, c) }

//ecs:system simd
func fade(c *game.Tint, t ecs.Time) { game.Fade(c, t) }

//ecs:system simd
func glow(c *game.Tint, h game.Heat) { game.Glow(c, h) }

//ecs:system simd
func showHealth(c *game.Tint, h game.Health) { game.ShowHealth(c, h) }

//ecs:system simd
func dim(c *game.Tint) { game.Dim(c) }

//ecs:system simd
func follow(tr *game.Trail, p game.Pos, t ecs.Time) { game.Follow(tr, p, t) }

//ecs:system simd
func sink(tr *game.Trail, t ecs.Time) { game.Sink(tr, t) }

//ecs:system simd
func age(l *game.Life) { game.Age(l) }

//ecs:system
func replace(e ecs.Entity, l game.Life, cmd *ecs.Commands) { game.Replace(e, l, cmd) }
