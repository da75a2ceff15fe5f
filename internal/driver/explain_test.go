package driver

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/ecsgen/ecsgen/internal/analysis/load"
	"github.com/ecsgen/ecsgen/internal/model"
)

func TestExplainTakesAPackageOfGenericFuncsForALibrary(t *testing.T) {
	r := &run{}
	add := func(path string, instance *model.Instance) *model.System {
		sys := &model.System{Name: model.Name{Pkg: path, Ident: "Run"}, Instance: instance}
		r.order = append(r.order, &unit{Package: &load.Package{Path: path}, model: &model.Package{Name: path, Systems: []*model.System{sys}}})
		return sys
	}
	add("transform", nil)
	fixed := add("fixed", &model.Instance{Func: model.Name{Pkg: "transform", Ident: "Descend"}})
	game := add("game", nil)
	notes := func(scheduled *model.System) string {
		return string(bytes.Join(r.unscheduled(map[*model.System][]place{scheduled: {{}}}), nil))
	}

	assert.Equal(t, "none of these schedules runs the systems of game; if one should, add game to its uses=\n", notes(fixed))
	assert.Contains(t, notes(game), "add transform to its uses=", "an instance that no schedule runs does not count")
}
