package main

import (
	"math"

	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/num"
)

//ecs:component
type Body struct{ Pos, Vel Vec }

//ecs:component
type Life struct{ Left, Alpha float32 }

//ecs:component
type Gun struct {
	Cooldown float32
	Ammo     uint8
	Last     ecs.Entity
}

//ecs:component
type Health struct{ HP int32 }

//ecs:query
type Bodies struct {
	E ecs.Entity
	B Body
	P Peer
}

//ecs:system simd
func Particles(e ecs.Entity, b *Body, l *Life, r *ecs.Rand, env Env, cmd *ecs.Commands) {
	b.Vel.X += (r.Float32() - 0.5) * env.F32
	b.Vel.Y += (r.Float32() - 0.5) * env.F32
	if l.Left -= 1; l.Left <= 0 {
		cmd.Despawn(e)
		return
	}
	l.Alpha = min(1, l.Left/4)
}

func burst(to ecs.Editor, at Vec, r *ecs.Rand) {
	for range 6 {
		speed := r.NormFloat64()
		ecs.Spawn(to, Mark{V: at, F: Speed(speed), Name: "spark"})
	}
}

//ecs:system simd
func Explode(e ecs.Entity, h Health, b Body, r *ecs.Rand, cmd *ecs.Commands, out *ecs.EventWriter[Note]) {
	if h.HP > 0 {
		return
	}
	out.Send(Note{Who: e, V: b.Pos, Text: "died"})
	burst(cmd, b.Pos, r)
	cmd.Despawn(e)
}

//ecs:system simd
func Fire(e ecs.Entity, g *Gun, b Body, l Link, r *ecs.Rand, cmd *ecs.Commands) {
	g.Cooldown--
	if g.Cooldown <= 0 && g.Ammo > 0 {
		g.Cooldown, g.Ammo = float32(3+r.IntN(4)), g.Ammo-1
		bullet := cmd.Spawn(Mark{Who: e}, Body{Pos: b.Pos, Vel: b.Vel.Scale(3)})
		ecs.Set(cmd, bullet, Life{Left: 9})
		if !ecs.Set(cmd, l.To, Mark{Who: bullet}) {
			g.Ammo = 0
		}
	}
}

//ecs:system simd
func Report(e ecs.Entity, b Body, out *ecs.EventWriter[Note]) {
	out.Send(Note{Who: e, F: float64(b.Vel.Len())})
}

//ecs:system simd
func Tag(e ecs.Entity, _ Body, cmd *ecs.Commands) { ecs.Set(cmd, e, Mark{}) }

// Attract reads a field of the component that it writes another of.
//
//ecs:system simd
func Attract(e ecs.Entity, b *Body, all BodiesQuery) {
	for o := range all.All() {
		if o.E == e {
			continue
		}
		d := o.B.Pos.Add(b.Pos.Scale(-1))
		b.Vel = b.Vel.Add(d.Scale(float32(o.P.Mass) / (1 + d.Dot(d))))
	}
}

//ecs:system simd
func Collide(e ecs.Entity, b Body, h *Health, peers PeersQuery, out *ecs.EventWriter[Note]) {
	for p := range peers.All() {
		if p.P.At.Add(b.Pos.Scale(-1)).Len() < 3 {
			h.HP--
			out.Send(Note{Who: p.E, Text: p.P.Name, On: p.E == e})
		}
	}
}

//ecs:system simd
func Aim(g *Gun, b Body, peers PeersQuery, extras ecs.Lookup[Extra]) {
	best, nearest := float32(math.MaxFloat32), ecs.Entity{}
	for p := range peers.All() {
		if d := p.P.At.Add(b.Pos.Scale(-1)).Len(); d < best {
			best, nearest = d, p.E
		}
	}
	g.Last = nearest
	if x, ok := extras.Get(nearest); ok && extras.Enabled(nearest) {
		g.Cooldown = x.K
	}
}

//ecs:system simd
func Follow(b *Body, l Link, links ecs.Lookup[Link], peers ecs.Lookup[Peer], focus Focus) {
	if leader, ok := peers.Get(focus.On); ok {
		b.Pos = leader.At
	}
	for _, e := range l.Pair {
		next, _ := links.Get(e)
		p, ok := peers.Get(next.To)
		if !ok {
			continue
		}
		b.Vel = b.Vel.Add(p.At)
	}
}

//ecs:system simd
func Blast(b *Body, pulses ecs.EventReader[Pulse], only PeersQuery) {
	for p := range pulses.All() {
		b.Vel = b.Vel.Add(p.At.Scale(float32(p.Kind)))
	}
	if one, ok := only.Single(); ok && one.X != nil {
		b.Pos.X = one.X.K
	}
}

func (x *Extra) factor() float32 {
	if x == nil {
		return 1
	}
	return x.K
}

//ecs:system simd optional=x,team,l readonly=x,team
func Boost(b *Body, x *Extra, team *Team, l *Life) {
	k := x.factor()
	if team != nil {
		k += team.Bonus
	}
	b.Pos = b.Pos.Add(b.Vel.Scale(k))
	if l != nil {
		l.Left -= k
	}
}

//ecs:system simd reduce=t
func Measure(e ecs.Entity, b Body, h Health, t *Tally) {
	t.Count++
	t.Sum += b.Vel.Dot(b.Vel)
	t.V = Vec{min(t.V.X, b.Pos.X), max(t.V.Y, b.Pos.Y)}
	t.Bins[min(max(h.HP, 0), 15)]++
	if speed := float64(b.Vel.Len()); speed > t.Most {
		t.Most, t.Who = speed, e
	}
}

//ecs:system simd reduce=t
func CountHits(b Body, l *Life, peers PeersQuery, t *Tally) {
	t.Sum += l.Left
	l.Alpha = float32(t.Count)
	for p := range peers.All() {
		if p.P.At.X > b.Pos.X+60 {
			t.Count++
		}
	}
}

// Search has loops that pause at the usual budget, one after the other and one inside another.
//
//ecs:system simd readonly=env reduce=t
func Search(e ecs.Entity, b *Body, env *Env, t *Tally, out *ecs.EventWriter[Note]) {
	best, nearest := float32(math.Inf(1)), -1
	for i, item := range env.Items {
		if d := item.At.Add(b.Pos.Scale(-1)).Len(); d <= best {
			best, nearest = d, i
		}
	}
	if nearest < 0 {
		return
	}
	b.Vel = env.Items[nearest].At
	sum, seen := 0.0, 0
items:
	for i, item := range env.Items {
		for _, at := range item.Path {
			if i > 20000 && at.X == b.Pos.X {
				break items
			}
			sum += float64(min(known(at.Y), 3))
			seen++
		}
	}
	t.Count += int32(seen)
	if b.Pos.Y > 0 {
		out.Send(Note{Who: e, F: sum})
	}
}

func cause(h Health) string {
	switch {
	case h.HP < -1:
		return "crushed"
	case h.HP < 0:
		return "shot"
	}
	return ""
}

//ecs:system simd
func Kill(e ecs.Entity, h Health, p Peer, b *Body, s *Score, cmd *ecs.Commands, out *ecs.EventWriter[Note]) {
	for _, w := range s.Weights {
		b.Pos.X += w * s.Best.Bonus
	}
	if h.HP > 0 {
		return
	}
	before := *s
	s.Kills++
	s.Best.Who = e
	corpse := p
	if before.Kills%2 == 0 {
		corpse.Name = "corpse"
	}
	ecs.Set(cmd, e, corpse)
	out.Send(Note{Who: before.Best.Who, Text: cause(h)})
}

//ecs:system simd reduce=t
func Cull(e ecs.Entity, b Body, children ecs.Related[ecs.ChildOf], t *Tally) {
	if b.Pos.X > 0 && children.Len(e) == 0 {
		t.Kept = append(t.Kept, e)
	}
}

//ecs:query
type Mates struct {
	P Peer
	T Team
}

//ecs:system simd
func Flock(b *Body, t Team, mates MatesQuery) {
	for m := range mates.WhereTeam(t).All() {
		b.Vel = b.Vel.Add(m.P.At)
	}
}

//ecs:system simd
func Loot(h Health, b Body, r *ecs.Rand, env Env, cmd *ecs.Commands) {
	if h.HP > 0 || len(env.Items) == 0 {
		return
	}
	for range 1 + r.IntN(3) {
		cmd.Spawn(b, Mark{Name: env.Items[r.IntN(len(env.Items))].Name})
	}
}

//ecs:system simd
func Rename(h Health, out *ecs.EventWriter[Note]) {
	names := [2]string{"even", "odd"}
	was := names[h.HP&1]
	names[0] = "none"
	out.Send(Note{Text: was})
}

// Passes pauses in the middle of an outer round, which has counted already, and after a loop that is finished.
//
//ecs:system simd readonly=env
func Passes(h *Health, l *Life, env *Env) {
	for pass := range min(len(env.Items), 3) {
		l.Left++
		h.HP = h.HP*3 + int32(pass)
		for _, code := range env.Codes {
			h.HP = h.HP*5 + code
		}
		for _, item := range env.Items {
			h.HP = h.HP*7 + item.Kind
		}
		h.HP ^= h.HP >> 7
	}
}

//ecs:system simd reduce=t
func KeepFew(e ecs.Entity, h *Health, t *Tally) {
	if h.HP > 0 && len(t.Kept) < 7 {
		t.Kept = append(t.Kept, e)
		h.HP = int32(len(t.Kept))
	}
}

// Face takes the sine of what only Go can have, after the loop.
//
//ecs:system simd
func Face(b *Body, peers PeersQuery, extras ecs.Lookup[Extra]) {
	var found ecs.Entity
	for p := range peers.All() {
		if p.P.At.X > b.Pos.X {
			found = p.E
		}
	}
	if x, ok := extras.Get(found); ok {
		b.Vel.Y, b.Vel.X = num.Sincos(x.K)
	}
}
