package main

import (
	"log"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/ecsgen/ecsgen/example/swarm/sim"
	"github.com/ecsgen/ecsgen/example/swarm/view"
	"github.com/ecsgen/ecsgen/runtime/ecs"
)

// game joins the app to the engine's loop. What replaces the whole world
// happens here, between frames, and not in a system.
type game struct {
	world   *ecs.World
	app     *ecs.App
	slot    slot
	drawErr error // the engine's Draw returns none, so the next Update does
}

func (g *game) Update() error {
	if g.drawErr != nil {
		return g.drawErr
	}
	switch over := ecs.State[sim.Mode](g.world).Over(); {
	case inpututil.IsKeyJustPressed(ebiten.KeyEnter) && over:
		sim.Start(g.world, ecs.Resource[sim.Game](g.world).Horde)
	case inpututil.IsKeyJustPressed(ebiten.KeyF5) && !over:
		g.report("Saved", g.slot.save(g.world))
	case inpututil.IsKeyJustPressed(ebiten.KeyF9):
		g.report("Loaded", g.slot.load(g.world))
	}
	return g.app.Update(sim.Frame)
}

// report shows how a save or a load went. A failure does not end the game.
func (g *game) report(outcome string, err error) {
	if err != nil {
		log.Print(err)
		outcome = err.Error()
	}
	*ecs.Resource[view.Notice](g.world) = view.Notice{Text: outcome, Seconds: 3}
}

func (g *game) Draw(screen *ebiten.Image) {
	ecs.Resource[view.Screen](g.world).Image = screen
	g.drawErr = g.app.Draw()
}

func (g *game) Layout(int, int) (width, height int) { return view.Width, view.Height }
