package analysis_test

import (
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"

	"github.com/ecsgen/ecsgen/internal/driver"
	"github.com/ecsgen/ecsgen/internal/model"
)

const commands = `
-- physics/physics.go --
package physics

//ecs:system
func Fall() {}
-- audio/audio.go --
package audio

import "ECS"

//ecs:system
func Mix() {}

func NewApp() (*ecs.App, error) { return ecs.NewApp(ecs.NewWorld(), Schedule) }
-- game/game.go --
//ecs:schedule Game saved
package game

import _ "suite/physics"

//ecs:system
func Score() {}
-- forgot/main.go --
package main

import (
	_ "suite/game"
	_ "suite/physics"
	"ECS"
)

//ecs:system
func Draw() {}

func main() { ecs.NewApp(ecs.NewWorld(), Schedule) }
-- own/main.go --
package main

import (
	"suite/physics"
	"ECS"
)

//ecs:system
func Draw() {}

func main() { ecs.NewApp(ecs.NewWorld(), physics.Schedule) }
-- importer/main.go --
package main

import (
	"suite/game"
	"ECS"
)

//ecs:component
type Button struct{ Click func() }

//ecs:component
type Unused struct{ Click func() }

func main() {
	w := ecs.NewWorld()
	w.Spawn(Button{})
	ecs.NewApp(w, game.Game)
}
-- meant/main.go --
package main

import (
	"suite/audio"
	"suite/game"
	"suite/physics"
	"ECS"
)

var _ = physics.Schedule

//ecs:component
type Button struct{ Click func() }

func main() {
	ecs.NewWorld().Spawn(Button{})
	ecs.NewApp(ecs.NewWorld(), game.Game)
	audio.NewApp()
}
-- tool/main.go --
package main

import _ "suite/physics"

func main() {}
`

func TestACommandIsToldWhatItsSchedulesLeaveOut(t *testing.T) {
	m := newModule(t)
	for _, f := range txtar.Parse([]byte(strings.ReplaceAll(commands, "ECS", model.ECSPath))).Files {
		m.write(f.Name, string(f.Data))
	}
	var warnings strings.Builder
	require.NoError(t, driver.Generate(driver.Options{Dir: m.dir, Patterns: []string{"./..."}, Vet: true, Warnings: &warnings}, io.Discard))
	var got []string
	for line := range strings.Lines(strings.ReplaceAll(warnings.String(), `\`, "/")) {
		what, _, _ := strings.Cut(strings.TrimSpace(line), "; ")
		got = append(got, what)
	}
	assert.ElementsMatch(t, []string{
		"forgot/main.go:5:2: warning: this program never runs the systems of physics",
		"own/main.go:9:6: warning: this program never runs the systems of main, as it runs only the schedules of other packages",
		"game/game.go:1:1: warning: this program never runs the systems of physics",
		"importer/main.go:9:21: warning: Button.Click has type func(), which cannot be written to a file, though schedule game.Game is saved",
		"importer/main.go:16:16: it is used here",
	}, got)
	assert.Contains(t, warnings.String(), "write //ecs:schedule Game uses=physics above the package clause")
}
