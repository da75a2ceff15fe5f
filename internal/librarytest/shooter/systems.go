package shooter

import (
	"fmt"
	"image"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/ecsgen/ecsgen/runtime/ecs"
)

func playing(g Game) bool { return !g.Paused }

//ecs:system phase=pre
func Pause(g *Game) {
	if inpututil.IsKeyJustPressed(ebiten.KeyP) {
		g.Paused = !g.Paused
	}
}

//ecs:system if=playing
func Release(e ecs.Entity, w *Wave, cmd *ecs.Commands) {
	if w.Delay.Tick() {
		w.Script(cmd)
		cmd.Despawn(e)
	}
}

//ecs:system if=playing
func Steer(v *Velocity, pilot Pilot) {
	v.X = 0
	if ebiten.IsKeyPressed(pilot.Left) {
		v.X -= 2
	}
	if ebiten.IsKeyPressed(pilot.Right) {
		v.X += 2
	}
}

//ecs:system if=playing
func Shoot(gun *Gun, pilot Pilot, p Position, s Sprite, cmd *ecs.Commands) {
	if gun.Reload.Tick() && (pilot.AutoFire || ebiten.IsKeyPressed(pilot.Fire)) {
		gun.Reload.Reset()
		muzzle := Position{p.X + float64(s.Image.Bounds().Dx()-bulletImage.Bounds().Dx())/2, p.Y}
		cmd.Spawn(muzzle, Velocity{Y: -4}, Sprite{Image: bulletImage, Alpha: 1}, Bullet{})
	}
}

//ecs:system if=playing
func Move(p *Position, v Velocity) {
	p.X += v.X
	p.Y += v.Y
}

//ecs:system with=Pilot
func Confine(p *Position, s Sprite) {
	p.X = max(0, min(p.X, float64(Width-s.Image.Bounds().Dx())))
}

//ecs:system if=playing
func Animate(a *Animation, s *Sprite) {
	a.Tick++
	size := a.Strip.Bounds().Size()
	x := a.Tick / 8 * size.Y % size.X
	s.Image = a.Strip.SubImage(image.Rect(x, 0, x+size.Y, size.Y)).(*ebiten.Image)
}

//ecs:system if=playing
func Dim(f *Fade, s *Sprite) {
	f.Progress = min(f.Progress+1.0/30, 1)
	s.Alpha = 1 - f.Ease(f.Progress)
}

//ecs:query with=Health
type Targets struct {
	Entity   ecs.Entity
	Position Position
	Sprite   Sprite
}

//ecs:system with=Bullet
func Collide(e ecs.Entity, p Position, s Sprite, targets TargetsQuery, hits *ecs.EventWriter[Hit], cmd *ecs.Commands) {
	for t := range targets.All() {
		if s.at(p).Overlaps(t.Sprite.at(t.Position)) {
			hits.Send(Hit{t.Entity})
			cmd.Despawn(e)
			return
		}
	}
}

//ecs:system
func Damage(hits ecs.EventReader[Hit], health ecs.LookupRW[Health]) {
	for hit := range hits.All() {
		if h := health.Mut(hit.Target); h != nil {
			h.Points--
		}
	}
}

//ecs:system
func Die(e ecs.Entity, h Health, loot Loot, p Position, kills *ecs.EventWriter[Kill], cmd *ecs.Commands) {
	if h.Points <= 0 {
		loot.Drop(cmd, p)
		kills.Send(Kill{loot.Score})
		cmd.Despawn(e)
	}
}

//ecs:system
func Tally(kills ecs.EventReader[Kill], g *Game) {
	for kill := range kills.All() {
		g.Score += kill.Score
	}
}

//ecs:system if=playing
func Expire(e ecs.Entity, l *Lifetime, cmd *ecs.Commands) {
	if l.Timer.Tick() {
		cmd.Despawn(e)
	}
}

//ecs:system
func Cull(e ecs.Entity, p Position, s Sprite, cmd *ecs.Commands) {
	if !s.at(p).Overlaps(image.Rect(0, 0, Width, Height)) {
		cmd.Despawn(e)
	}
}

//ecs:query
type Visible struct {
	Position Position
	Sprite   Sprite
}

//ecs:system phase=draw exclusive
func DrawSprites(visible VisibleQuery, screen Screen) {
	for v := range visible.All() {
		var op ebiten.DrawImageOptions
		op.GeoM.Translate(v.Position.X, v.Position.Y)
		op.ColorScale.ScaleAlpha(float32(v.Sprite.Alpha))
		screen.Image.DrawImage(v.Sprite.Image, &op)
	}
}

//ecs:system phase=draw exclusive
func DrawScore(g Game, screen Screen) {
	ebitenutil.DebugPrint(screen.Image, fmt.Sprint("score ", g.Score))
}
