package view

import "github.com/ecsgen/ecsgen/example/swarm/sim"

// Ground starts the picture: it centres the camera on the player, and lays the tiles.
//
//ecs:system phase=draw readonly=arena
func (c *Canvas) Ground(player sim.Quarry, arena *sim.Arena) {
	c.vertices = c.vertices[:0]
	c.camera = sim.Vec{
		X: min(max(player.X-Width/2, 0), sim.Width-Width),
		Y: min(max(player.Y-Height/2, 0), sim.Height-Height),
	}
	first, last := sim.TileAt(c.camera), sim.TileAt(c.camera.Add(sim.Vec{X: Width, Y: Height}))
	for y := first.Y; y <= last.Y; y++ {
		for x := first.X; x <= last.X; x++ {
			switch t := (sim.Tile{X: x, Y: y}); {
			case arena.Wall(t):
				c.place(solid, t.Centre(), sim.Vec{}, sim.TileSize/2, stone)
				c.place(solid, t.Centre(), sim.Vec{}, sim.TileSize/2-4, night.fade(0.25))
			case (x+y)%2 == 0:
				c.place(solid, t.Centre(), sim.Vec{}, sim.TileSize/2, floor)
			}
		}
	}
}
