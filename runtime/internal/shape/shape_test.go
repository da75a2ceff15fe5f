package shape

import (
	"reflect"
	"testing"
	"unsafe"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestFlatValuesLoseOnlyTheirPadding(t *testing.T) {
	type padded struct {
		on    bool
		n     [2]int16
		cache uint8 `ecs:"transient"`
		x     float32
	}
	s, values := Of(reflect.TypeFor[padded]()), []padded{{true, [2]int16{-2, 3}, 0, 1}, {n: [2]int16{4}}}
	var e Encoder
	e.Values(s, unsafe.Pointer(&values[0]), 2)
	assert.Equal(t, "\x01\xfe\xff\x03\x00\x00\x00\x80\x3f"+"\x00\x04\x00\x00\x00\x00\x00\x00\x00", string(e.Bytes))

	// Platforms whose memory is not the encoding go part by part.
	var slow Encoder
	slow.value(Of(reflect.TypeFor[int16]()), unsafe.Pointer(&values[0].n[0]))
	assert.Equal(t, e.Bytes[1:3], slow.Bytes)

	back := make([]padded, 2)
	require.True(t, s.Unpack(unsafe.Pointer(&back[0]), e.Bytes, 2))
	assert.Equal(t, values, back)
	e.Bytes[9] = 2
	assert.False(t, s.Unpack(unsafe.Pointer(&back[0]), e.Bytes, 2), "a bool of 2")
}

func TestCollectionsAreCopiedDeeplyAndEncodedInOrder(t *testing.T) {
	from, to := map[uint8][]uint8{3: {7}, 1: nil, 2: {}}, map[uint8][]uint8{9: nil}
	s := Of(reflect.TypeOf(from))
	new(Copier).Copy(s, unsafe.Pointer(&to), unsafe.Pointer(&from), 1)
	from[3][0] = 8
	var e Encoder
	e.Values(s, unsafe.Pointer(&to), 1)
	assert.Equal(t, []byte{4, 1, 0, 2, 1, 3, 2, 7}, e.Bytes)
}

type cloned struct{ p *int }

func (c cloned) Clone() cloned { return cloned{p: new(*c.p)} }

func TestCloneServesMemoryButNotFiles(t *testing.T) {
	s := Of(reflect.TypeFor[struct{ Parts []cloned }]())
	assert.NoError(t, s.Check(InMemory))
	assert.ErrorContains(t, s.Check(InFile), ".Parts[].p has type *int")
}
