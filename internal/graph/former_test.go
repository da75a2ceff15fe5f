package graph

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/ecsgen/ecsgen/internal/model"
)

func TestFormerNames(t *testing.T) {
	for systems, want := range map[string]string{
		"A was:Old; B was:Older":               "",
		"A was:Old; lib.B was:Old":             "",
		"A was:B; lib.B":                       "",
		"A was:lib.A":                          "",
		"A was:A":                              "a.go:1:1: was=A is the name that system A has now",
		"A; B was:A":                           "a.go:2:1: system B has was=A, a name that is still in use",
		"lib.A; B was:lib.A":                   "a.go:2:1: system B has was=lib.A, a name that is still in use",
		"A; lib.B was:game.A":                  "a.go:2:1: system B has was=game.A, a name that is still in use",
		"A was:Old; B was:Old":                 "a.go:2:1: systems A and B both have was=Old",
		"A was:game.Old; B was:Old":            "a.go:2:1: systems A and B both have was=Old",
		"lib.A was:Old; B was:lib.Old":         "a.go:2:1: systems lib.A and B both have was=lib.Old",
		"lib.A was:gone.Old; B was:gone.Old":   "a.go:2:1: systems lib.A and B both have was=gone.Old",
		"lib.A was:Index.Add; B was:Index.Add": "",
	} {
		_, errs := build(model.Schedule{}, strings.Split(systems, "; ")...)
		if want == "" {
			assert.Empty(t, errs, systems)
		} else if assert.Len(t, errs, 1, systems) {
			assert.ErrorContains(t, errs[0], want)
		}
	}
}
