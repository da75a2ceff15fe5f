package model

import (
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestOnlyALaterReleaseOfGoIsRefused(t *testing.T) {
	own := release(runtime.Version())
	for _, fine := range []string{"", "go1.9", own, own + ".99\n", own + "rc1", own + ".1 X:simd"} {
		assert.NoError(t, CheckToolchain(fine), fine)
	}
	for _, later := range []string{"go1.100.2\n", "go1.100rc1", "devel go1.100-abcdef Mon Jan 1"} {
		assert.ErrorContains(t, CheckToolchain(later), "the packages of go1.100,", later)
	}
}
