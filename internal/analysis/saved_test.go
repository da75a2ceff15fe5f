package analysis_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/internal/model"
)

func TestASavedScheduleListsWhatNoFileCanHold(t *testing.T) {
	m := newModule(t)
	write := func(name, text string) { m.write(name, strings.ReplaceAll(text, "ECS", `"`+model.ECSPath+`"`)) }
	parts := "package parts\n\nimport ECS\n\nfunc Arm(cmd *ecs.Commands) { cmd.Spawn(table...) }\n\nvar table = []any{InTable{}}\n"
	for _, name := range strings.Fields("InTable InParam InFilter InQuery InBundle InMethod InMain InOwnQuery InTest Unused InGeneric InClosure InResult") {
		parts += fmt.Sprintf("\n//ecs:component\ntype %s struct{ P *int }\n", name)
	}
	write("parts/parts.go", parts+`
func Add[T any, P ecs.Component[T]](cmd *ecs.Commands) { ecs.Spawn[T, P](cmd, *new(T)) }

func Later() func() any { return func() any { return InClosure{} } }

func Part() any { return InResult{} }

//ecs:resource
type Mixer struct{ Out chan int }

//ecs:component hooks
type Voice struct{}

func (*Voice) OnAdd(w *ecs.World, _ ecs.Entity) { ecs.Resource[Mixer](w).Out = nil }
`)
	write("view/view.go", `package view

//ecs:component
type Sprite struct{ Paint func() }

//ecs:system phase=draw
func Draw(Sprite) {}
`)
	write("lib/lib.go", `//ecs:schedule Lib saved
package lib

//ecs:component
type Exported struct{ C chan int }

//ecs:component
type hidden struct{ C chan int }
`)
	write("sim/sim.go", `package sim

import (
	ECS
	"suite/parts"
)

//ecs:event
type Hit struct{ Why error }

//ecs:query with=parts.InQuery
type Targets struct{ E ecs.Entity }

//ecs:bundle
type Kit struct{ Part parts.InBundle }

type Maker interface{ Make(*ecs.Commands) }

type smith struct{}

func (smith) Make(cmd *ecs.Commands) { ecs.Spawn(cmd, parts.InMethod{}) }

//ecs:system without=parts.InFilter
func Fight(_ parts.InParam, _ TargetsQuery, _ *ecs.EventWriter[Hit]) {}

//ecs:system
func Build(cmd *ecs.Commands) {
	parts.Arm(cmd)
	ecs.Spawn(cmd, Kit{})
	Maker(smith{}).Make(cmd)
	cmd.Spawn(parts.Later()(), parts.Part())
}

//ecs:system with=parts.Voice
func Listen(ecs.Entity) {}

//ecs:system
var Add = parts.Add[parts.InGeneric]
`)
	write("main.go", `//ecs:schedule Server saved uses=sim
//ecs:schedule Client uses=sim,view
package main

import (
	"log/slog"

	ECS
	"suite/parts"
	_ "suite/sim"
	"suite/view"
)

type Frame struct{ Image *[4]byte }

//ecs:buffer
type Step struct {
	Log        slog.Logger
	Then, Else Frame
	Cache      *int `+"`ecs:\"transient\"`"+`
}

//ecs:resource
type Hook func()

//ecs:resource transient
type Window struct{ Close func() }

//ecs:component
type Idle struct{ P *int }

//ecs:query
type Own struct{ Part parts.InOwnQuery }

func main() {
	w := ecs.NewWorld()
	w.Spawn(ecs.BufferOf(Step{}), parts.InMain{}, view.Sprite{})
	*ecs.Resource[Hook](w), *ecs.Resource[Window](w) = nil, Window{}
	NewOwnQuery(w)
}
`)
	write("main_test.go", "package main\n\nimport \"suite/parts\"\n\nvar _ any = parts.InTest{}\n")

	var got []string
	found := m.findings("./...")
	for _, e := range found {
		what, _, _ := strings.Cut(e.Msg, ", which cannot")
		got = append(got, fmt.Sprintf("%s:%d %s", filepath.Base(e.Pos.File), e.Pos.Line, what))
	}
	require.ElementsMatch(t, []string{
		"lib.go:5 Exported.C has type chan int",
		"main.go:14 Step.Then.Image has type *[4]byte",
		"main.go:18 Step.Log.handler has type slog.Handler",
		"main.go:24 Hook has type Hook",
		"parts.go:10 parts.InTable.P has type *int",
		"parts.go:13 parts.InParam.P has type *int",
		"parts.go:16 parts.InFilter.P has type *int",
		"parts.go:19 parts.InQuery.P has type *int",
		"parts.go:22 parts.InBundle.P has type *int",
		"parts.go:25 parts.InMethod.P has type *int",
		"parts.go:28 parts.InMain.P has type *int",
		"parts.go:31 parts.InOwnQuery.P has type *int",
		"parts.go:40 parts.InGeneric.P has type *int",
		"parts.go:43 parts.InClosure.P has type *int",
		"parts.go:46 parts.InResult.P has type *int",
		"parts.go:55 parts.Mixer.Out has type chan int",
		"sim.go:9 sim.Hit.Why has type error",
	}, got)
	assert.Contains(t, found.Error(), "sim.go:9:18: sim.Hit.Why has type error, which cannot be written to a file, though schedule Server is saved; "+
		"give it or a type around it the methods MarshalBinary and UnmarshalBinary, or leave it out: tag field Why `ecs:\"transient\"`, or give sim.Hit the option transient\n")
	assert.Contains(t, found.Error(), "sim.go:24:6: system Fight uses it")
	assert.Regexp(t, `parts\.InMain\.P .*\n\t.*main\.go:37:\d+: it is used here`, found.Error())
}

func TestSavedCoversAPackageThatDoesNotImportTheRuntime(t *testing.T) {
	m := newModule(t)
	m.write("parts/parts.go", `package parts

//ecs:component
type Button struct{ Click func() }

//ecs:component
type Timer struct{ C chan int }

func Kit() []any { return []any{Timer{}} }
`)
	m.write("main.go", `//ecs:schedule Game saved
package main

import (
	"`+model.ECSPath+`"
	"suite/parts"
)

//ecs:system
func Tick() {}

func main() {
	w := ecs.NewWorld()
	w.Spawn(parts.Button{})
	w.Spawn(parts.Kit()...)
}
`)
	err := m.findings()
	assert.ErrorContains(t, err, "parts.Button.Click has type func()")
	assert.ErrorContains(t, err, "parts.Timer.C has type chan int")
}
