package model

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestManyPlacesWithOneCauseAreCounted(t *testing.T) {
	var errs []Error
	for line := range 30 {
		errs = append(errs, Error{Pos: Pos{File: "a.go", Line: line + 1, Col: 1}, Msg: "unknown condition Playing; declare it", Cause: "Playing"})
	}
	errs = SortErrors(errs)
	require.Len(t, errs, 1)
	assert.Equal(t, "a.go:1:1: unknown condition Playing; declare it\n\ta.go:2:1: likewise, here and in 28 more places", errs[0].Error())
}
