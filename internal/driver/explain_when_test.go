package driver

import (
	"bytes"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/ecsgen/ecsgen/internal/graph"
	"github.com/ecsgen/ecsgen/internal/model"
)

func TestExplainSaysWhichSchedulesAreSaved(t *testing.T) {
	notes := explainSaved([]*graph.Schedule{{Decl: &model.Schedule{Name: "Editor"}}, {Decl: &model.Schedule{Name: "Game", Saved: true}}})
	assert.Equal(t, "schedule Game is saved: generation fails if a type that it uses cannot be written to a file\n", string(bytes.Join(notes, nil)))
}

func TestExplainSaysWhenASystemRuns(t *testing.T) {
	name := func(pkg, ident string) model.Name { return model.Name{Pkg: pkg, PkgName: pkg, Ident: ident} }
	value := func(pkg, state, constant string) model.StateValue {
		return model.StateValue{State: model.Data{Name: name(pkg, state)}, Const: name(pkg, constant)}
	}
	values := []model.StateValue{value("game", "Screen", "Menu"), value("net", "Link", "Up"), value("game", "Screen", "Level")}
	for want, sys := range map[string]model.System{
		"":                                  {},
		"  runs when Screen becomes Menu\n": {Phase: model.Enter, On: values[:1]},
		"  runs when net.Link stops being net.Up\n":                               {Phase: model.Exit, On: values[1:2]},
		"  only while Screen is Menu or Level\n  only while net.Link is net.Up\n": {In: values},
		"  only if Paused returns false\n  only when Elapsed has reached another multiple of 1m30s\n": {
			Conditions: []model.Condition{{Func: name("game", "Paused"), Negate: true}}, Every: 90 * time.Second,
		},
	} {
		var b bytes.Buffer
		sys.Name = name("game", "Run")
		explainWhen(&b, &sys)
		assert.Equal(t, want, b.String())
	}
}
