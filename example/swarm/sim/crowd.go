package sim

// Crowd is what an enemy last felt of its neighbours.
//
//ecs:component
type Crowd struct {
	Push  Vec     // away from them
	Crush float32 // how tightly they press
	Wait  int32   // frames until it feels again
}

// Feel looks at an enemy's neighbours. It is the dearest work of a frame, so
// each enemy does it one frame in four, and parallel makes it an error if an
// edit ever keeps it off the other workers.
//
//ecs:system readonly=grid parallel
func Feel(c *Crowd, p Position, grid *Grid) {
	const space = 10
	c.Wait--
	if c.Wait > 0 {
		return
	}
	*c = Crowd{Wait: 4}
	for other := range grid.Within(p.Vec, space) {
		away := p.Sub(other)
		if d := away.Len(); d > 0 {
			c.Push = c.Push.Add(away.Scale(1/d - 1.0/space))
			c.Crush += 1 - d/space
		}
	}
}

// Jostle pushes an enemy away from its neighbours, and slows it in a crush, so
// that the swarm flows like a liquid and does not collapse to a point.
//
//ecs:system with=Enemy simd after=Follow
func Jostle(v *Velocity, c Crowd) {
	const force = 60
	v.Vec = v.Scale(max(1-c.Crush*0.8, 0)).Add(c.Push.Scale(force / max(c.Push.Len(), 1)))
}
