package analysis_test

import (
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/internal/driver"
	"github.com/ecsgen/ecsgen/internal/model"
)

func TestCodeThatAnOmittedOptionLeavesIdleIsNamed(t *testing.T) {
	const transform = model.Module + "/runtime/transform"
	m := newModule(t)
	m.write("view/view.go", `package view

import (
	"`+model.ECSPath+`"
	"`+transform+`"
)

//ecs:component
type Forgotten struct{ N int }

func (*Forgotten) OnAdd(*ecs.World, ecs.Entity) {}

//ecs:component hooks
type Hooked struct{ ByHand ByHand }

func (h *Hooked) OnAdd(w *ecs.World, e ecs.Entity) { h.ByHand.OnAdd(w, e) }

//ecs:component
type ByHand struct{ N int }

func (*ByHand) OnAdd(*ecs.World, ecs.Entity)    {}
func (*ByHand) OnRemove(*ecs.World, ecs.Entity) {}

func Drop(c interface{ OnRemove(*ecs.World, ecs.Entity) }) { c.OnRemove(nil, ecs.Entity{}) }

//ecs:component
type Unrelated struct{ N int }

func (*Unrelated) OnAdd(n int) {}

//ecs:system
func Paint(m transform.World2D) {}

func (*Hooked) OnRemoved(*ecs.World, ecs.Entity) {}
`)
	m.write("listed/main.go", `//ecs:schedule Still uses=view
//ecs:schedule Moving uses=view,transform
//ecs:schedule Server uses=view,fixed
package main

import (
	_ "`+transform+`"
	_ "`+transform+`/fixed"
	_ "suite/view"
)

func main() {}
`)
	m.write("plain/main.go", `package main

import "`+transform+`"

//ecs:system
func Paint(m transform.World3D) {}

func main() {}
`)
	var warnings strings.Builder
	require.NoError(t, driver.Generate(driver.Options{Dir: m.dir, Patterns: []string{"./..."}, Vet: true, Warnings: &warnings}, io.Discard))
	assert.ElementsMatch(t, []string{
		"view/view.go:11:19: warning: the world never calls Forgotten.OnAdd, as Forgotten lacks the option hooks; add hooks to its //ecs:component line",
		"view/view.go:34:16: warning: the world never calls Hooked.OnRemoved, as that is not the name of a hook; did you mean OnRemove?",
		"listed/main.go:1:1: warning: system view.Paint reads transform.World2D, which no system of schedule Still brings up to date; add transform to its uses=",
		"plain/main.go:6:6: warning: system Paint reads transform.World3D, which no system of schedule Schedule brings up to date; " +
			"write //ecs:schedule Schedule uses=transform above the package clause",
	}, strings.Split(strings.TrimSpace(strings.ReplaceAll(warnings.String(), `\`, "/")), "\n"))
}
