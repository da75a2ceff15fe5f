package ecsimpl_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/ecsgen/ecsgen/runtime/ecsimpl"
)

func TestPace(t *testing.T) {
	for name, c := range map[string]struct {
		rows  int
		share float64
		want  int
	}{
		"light work takes one call":        {4096, 1.0 / 1000, 4096},
		"heavy work takes what fits":       {4096, 1.0 / 4, 32},
		"a few rows more go with the last": {39, 1.0 / 4, 39},
		"a group more does not":            {40, 1.0 / 4, 32},
		"one group just fits":              {4096, 1, 8},
		"one group is too long":            {4096, 1.5, 0},
		"so is a part of it":               {2, 1.5, 0},
	} {
		assert.Equal(t, c.want, ecsimpl.Pace(c.rows, 8, c.share), name)
	}
}
