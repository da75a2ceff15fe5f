package shape

import (
	"runtime/debug"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestTheProgramsModuleIsTheSameInEveryBuild(t *testing.T) {
	game, library := debug.Module{Path: "game", Version: "(devel)"}, &debug.Module{Path: "engine", Version: "v1.0.0"}
	for build, info := range map[string]*debug.BuildInfo{
		"go build":       {Main: game, Deps: []*debug.Module{library}},
		"a workspace":    {Main: game, Deps: []*debug.Module{{Path: "engine", Version: "(devel)"}}},
		"go test":        {Main: game},
		"go run main.go": {Deps: []*debug.Module{&game, library}},
	} {
		own := ownModules(info)
		assert.True(t, own["game"], build)
		assert.False(t, own["engine"], build)
	}
}
