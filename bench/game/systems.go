package game

import "github.com/ecsgen/ecsgen/runtime/ecs"

//ecs:system
func Gravity(f *Force, m Mass) { f.Y -= 9.8 * m.Kg }

//ecs:system
func Wind(f *Force, v Vel) {
	f.X += (3 - v.X) * 0.1
	f.Y += (1 - v.Y) * 0.1
}

//ecs:system
func Seek(v *Vel, p Pos, g Goal, t ecs.Time) {
	v.X += (g.X - p.X) * 0.1 * t.Delta
	v.Y += (g.Y - p.Y) * 0.1 * t.Delta
}

//ecs:system
func Accelerate(v *Vel, f Force, t ecs.Time) {
	v.X += f.X * t.Delta
	v.Y += f.Y * t.Delta
}

//ecs:system
func ClearForce(f *Force) { f.X, f.Y = 0, 0 }

//ecs:system
func Drag(v *Vel) {
	v.X *= 0.99
	v.Y *= 0.99
}

//ecs:system
func LimitSpeed(v *Vel) {
	v.X = min(max(v.X, -20), 20)
	v.Y = min(max(v.Y, -20), 20)
}

//ecs:system
func Move(p *Pos, v Vel, t ecs.Time) {
	p.X += v.X * t.Delta
	p.Y += v.Y * t.Delta
}

//ecs:system
func Wrap(p *Pos) {
	if p.X > 100 {
		p.X -= 100
	}
}

//ecs:system
func Bounce(v *Vel, p Pos) {
	if p.Y < 0 {
		v.Y *= -0.5
	}
}

//ecs:system
func DriftGoal(g *Goal, t ecs.Time) {
	g.X += t.Delta
	g.Y -= t.Delta
}

//ecs:system
func Aim(a *Heading, p Pos, g Goal) {
	a.X = g.X - p.X
	a.Y = g.Y - p.Y
}

//ecs:system
func Turn(s *Spin, t ecs.Time) { s.Angle += s.Rate * t.Delta }

//ecs:system
func SlowSpin(s *Spin) { s.Rate *= 0.995 }

//ecs:system
func WrapAngle(s *Spin) {
	if s.Angle > 6.28 {
		s.Angle -= 6.28
	}
}

//ecs:system
func Roll(s *Spin, v Vel, t ecs.Time) { s.Rate += v.X * 0.1 * t.Delta }

//ecs:system
func Grow(s *Scale, t ecs.Time) {
	s.X += 0.1 * t.Delta
	s.Y += 0.1 * t.Delta
}

//ecs:system
func Squash(s *Scale, v Vel) {
	s.X += v.X * 0.001
	s.Y += v.Y * 0.001
}

//ecs:system
func Heal(h *Health, t ecs.Time) { h.Now += 2 * t.Delta }

//ecs:system
func CapHealth(h *Health) { h.Now = min(h.Now, h.Max) }

//ecs:system
func Burn(h *Health, heat Heat, t ecs.Time) { h.Now -= heat.Degrees * 0.01 * t.Delta }

//ecs:system
func Recharge(s *Shield, t ecs.Time) { s.Now += (s.Max - s.Now) * t.Delta }

//ecs:system
func Absorb(s *Shield, h Health) { s.Now -= (h.Max - h.Now) * 0.01 }

//ecs:system
func PowerShield(e *Energy, s Shield, t ecs.Time) { e.Joules -= (s.Max - s.Now) * 0.1 * t.Delta }

//ecs:system
func Generate(e *Energy, t ecs.Time) { e.Joules += 5 * t.Delta }

//ecs:system
func Thrust(e *Energy, v Vel, t ecs.Time) { e.Joules -= (v.X*v.X + v.Y*v.Y) * 0.01 * t.Delta }

//ecs:system
func Warm(h *Heat, e Energy, t ecs.Time) { h.Degrees += e.Joules * 0.05 * t.Delta }

//ecs:system
func Cool(h *Heat, t ecs.Time) { h.Degrees += (20 - h.Degrees) * 0.2 * t.Delta }

//ecs:system
func Friction(h *Heat, s Spin) { h.Degrees += s.Rate * 0.01 }

//ecs:system
func BurnFuel(m *Mass, t ecs.Time) { m.Kg -= 0.01 * t.Delta }

//ecs:system
func CoolDown(c *Cooldown, t ecs.Time) { c.Seconds -= t.Delta }

//ecs:system
func Reload(c *Cooldown) {
	if c.Seconds < 0 {
		c.Seconds += 0.5
	}
}

//ecs:system
func Recoil(v *Vel, a Heading, c Cooldown) {
	v.X -= a.X * c.Seconds * 0.001
	v.Y -= a.Y * c.Seconds * 0.001
}

//ecs:system
func Fade(c *Tint, t ecs.Time) { c.A -= 0.2 * t.Delta }

//ecs:system
func Glow(c *Tint, h Heat) { c.R = h.Degrees * 0.01 }

//ecs:system
func ShowHealth(c *Tint, h Health) { c.G = h.Now / h.Max }

//ecs:system
func Dim(c *Tint) {
	c.R *= 0.99
	c.G *= 0.99
	c.B *= 0.99
}

//ecs:system
func Follow(tr *Trail, p Pos, t ecs.Time) {
	tr.X += (p.X - tr.X) * 4 * t.Delta
	tr.Y += (p.Y - tr.Y) * 4 * t.Delta
}

//ecs:system
func Sink(tr *Trail, t ecs.Time) { tr.Y -= 0.5 * t.Delta }

//ecs:system
func Age(l *Life) { l.Frames-- }

// Replace ends an entity whose time is up, and makes another of some other kind.
//
//ecs:system
func Replace(e ecs.Entity, l Life, cmd *ecs.Commands) {
	if l.Frames == 0 {
		cmd.Despawn(e)
		spawn(cmd, l.Successor())
	}
}
