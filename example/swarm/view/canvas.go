package view

import (
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ecsgen/ecsgen/example/swarm/sim"
)

// Width and Height are the size of the picture, in pixels.
const Width, Height = 1280, 720

type tint struct{ r, g, b, a float32 }

func (t tint) fade(k float32) tint { return tint{t.r, t.g, t.b, t.a * k} }

var (
	white  = tint{1, 1, 1, 1}
	grey   = tint{0.62, 0.66, 0.78, 1}
	night  = tint{0.04, 0.05, 0.09, 1}
	floor  = tint{0.055, 0.068, 0.12, 1}
	stone  = tint{0.2, 0.25, 0.4, 1}
	cyan   = tint{0.35, 0.9, 1, 1}
	green  = tint{0.4, 1, 0.55, 1}
	yellow = tint{1, 0.88, 0.35, 1}
	red    = tint{1, 0.27, 0.36, 1}
	violet = tint{0.72, 0.45, 1, 1}
)

// Canvas collects the quads of a frame.
//
//ecs:resource transient
type Canvas struct {
	camera   sim.Vec // the point of the arena at the top left of the picture
	vertices []ebiten.Vertex
}

// quad adds the parallelogram that reaches u and v from centre, in picture coordinates.
func (c *Canvas) quad(s sprite, centre, u, v sim.Vec, t tint) {
	src := s.corner()
	for _, k := range [...]sim.Vec{{X: -1, Y: -1}, {X: 1, Y: -1}, {X: -1, Y: 1}, {X: 1, Y: 1}} {
		const reach = cell/2 - 1 // keeps the filter off the next sprite
		c.vertices = append(c.vertices, ebiten.Vertex{
			DstX: centre.X + k.X*u.X + k.Y*v.X, SrcX: float32(src.X) + cell/2 + k.X*reach,
			DstY: centre.Y + k.X*u.Y + k.Y*v.Y, SrcY: float32(src.Y) + cell/2 + k.Y*reach,
			ColorR: t.r, ColorG: t.g, ColorB: t.b, ColorA: t.a,
		})
	}
}

// place adds a sprite at a point of the arena, if that is in the picture.
// It is turned to face along facing, or to the right if that is zero.
func (c *Canvas) place(s sprite, at, facing sim.Vec, radius float32, t tint) {
	p := at.Sub(c.camera)
	if p.X < -radius || p.X > Width+radius || p.Y < -radius || p.Y > Height+radius {
		return
	}
	u := sim.Vec{X: radius}
	if facing != (sim.Vec{}) {
		u = facing.Resize(radius)
	}
	c.quad(s, p, u, sim.Vec{X: -u.Y, Y: u.X}, t)
}

// box adds a rectangle, in picture coordinates.
func (c *Canvas) box(x, y, w, h float32, t tint) {
	c.quad(solid, sim.Vec{X: x + w/2, Y: y + h/2}, sim.Vec{X: w / 2}, sim.Vec{Y: h / 2}, t)
}

// text adds a line of ASCII, centred on a point of the picture.
func (c *Canvas) text(line string, x, y, size float32, t tint) {
	k := size / fontSize
	for i := range len(line) {
		at := sim.Vec{X: x + (float32(i)-float32(len(line)-1)/2)*glyphWidth*k, Y: y}
		c.quad(sprite(line[i]%128), at, sim.Vec{X: k * cell / 2}, sim.Vec{Y: k * cell / 2}, t)
	}
}
