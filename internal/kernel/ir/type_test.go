package ir

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestConstants(t *testing.T) {
	for typ, want := range map[Type]string{Bool: "true", Int8: "-127", Uint8: "129", Int32: "-2147483519", Int: "2147483777"} {
		bits := typ.Wrap(0x80000081)
		assert.Equal(t, want, typ.Format(bits), typ)
		assert.Equal(t, typ != Int, typ.Portable(bits), typ)
	}
	assert.Equal(t, "3.1415927", Float32.Format(Float32.FloatBits(math.Pi)))
}
