package shooter

import (
	"bytes"
	"encoding/json"
	"slices"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/internal/driver"
	"github.com/ecsgen/ecsgen/runtime/ecs"
)

// TestFirstLevel has a ship fire up the middle column, with no window and so with no key down.
func TestFirstLevel(t *testing.T) {
	w := ecs.NewWorld()
	FirstLevel(w)
	pilot := Pilot{Left: ebiten.KeyLeft, Right: ebiten.KeyRight, Fire: ebiten.KeySpace}
	idle := NewShip(w, Position{X: 2 * Width, Y: 220}, pilot)
	pilot.AutoFire = true
	NewShip(w, Position{X: 152, Y: 220}, pilot)
	ecs.Resource[Screen](w).Image = ebiten.NewImage(Width, Height)
	app, err := ecs.NewApp(w, Schedule, ecs.Workers(4))
	require.NoError(t, err)
	defer app.Close()

	enemies, sprites := NewTargetsQuery(w), NewVisibleQuery(w)
	mostEnemies, mostSparks, faintest := 0, 0, 1.0
	squares := map[int]bool{}
	for range 400 {
		require.NoError(t, app.Update(time.Second/60))
		for enemy := range enemies.All() {
			squares[enemy.Sprite.Image.Bounds().Min.X] = true
		}
		sparks := 0
		for v := range sprites.All() {
			if v.Sprite.Image == sparkImage {
				sparks, faintest = sparks+1, min(faintest, v.Sprite.Alpha)
			}
		}
		mostEnemies, mostSparks = max(mostEnemies, enemies.Len()), max(mostSparks, sparks)
	}
	require.NoError(t, app.Draw())

	assert.Equal(t, 300, ecs.Resource[Game](w).Score, "one kill in each wave")
	assert.Equal(t, 13, mostEnemies, "all three waves, less the first two kills")
	assert.Zero(t, enemies.Len(), "the others have flown past")
	assert.Equal(t, map[int]bool{0: true, 16: true, 32: true, 48: true}, squares)
	assert.Equal(t, 2*sparksPerExplosion, mostSparks, "the second wave flies into bullets as it comes, while the first explosion lasts")
	assert.InDelta(t, 0, faintest, 0.01)
	at, _ := ecs.Get[Position](w, idle)
	assert.Equal(t, Position{Width - 16, 220}, at)
}

func TestSchedule(t *testing.T) {
	var out bytes.Buffer
	require.NoError(t, driver.Graph(driver.Options{Dir: "."}, "json", &out))
	var graph struct {
		Schedules []struct {
			Phases []struct {
				Systems []struct {
					Name   string
					Traits []string
				}
			}
		}
	}
	require.NoError(t, json.Unmarshal(out.Bytes(), &graph))
	runs := map[string][]string{}
	for _, phase := range graph.Schedules[0].Phases {
		for _, s := range phase.Systems {
			how := "on one worker"
			for _, trait := range []string{"split", "exclusive"} {
				if slices.Contains(s.Traits, trait) {
					how = trait
				}
			}
			runs[how] = append(runs[how], s.Name)
		}
	}
	assert.Equal(t, map[string][]string{
		"split":     {"Steer", "Move", "Confine", "Animate", "Collide", "Die", "Cull"},
		"exclusive": {"DrawSprites", "DrawScore"},
		// Pause, Damage and Tally run once. The others write a component that holds a pointer or a func.
		"on one worker": {"Pause", "Release", "Shoot", "Dim", "Damage", "Tally", "Expire"},
	}, runs)
}
