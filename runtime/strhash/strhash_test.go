package strhash_test

import (
	"fmt"
	"hash/fnv"
	"strconv"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/ecsgen/ecsgen/runtime/strhash"
)

func ExampleTable_Intern() {
	type Move uint8
	moves := strhash.NewTable[Move]("Move", "jump", "walk")

	jump, err := moves.Intern("jump")
	fmt.Println(jump == strhash.Of[Move]("jump"), err)
	_, err = moves.Intern("hit")
	fmt.Println(err)
	// Output:
	// true <nil>
	// hash collision: "hit" and "walk" are both Move(0x6d); rename one, or make Move wider
}

// Users store these values, so a change here breaks their files.
func TestHashIsFrozen(t *testing.T) {
	for text, want := range map[string][4]uint64{
		"":             {0xe1, 0xf011, 0x4fd0bfc1, 0xcbf29ce484222325},
		"jump":         {0xf4, 0xc135, 0x1325d210, 0xeb1776ddf832a4cd},
		"sfx/döor.wav": {0x94, 0x4cd8, 0xc2188ec0, 0xed496b3f2f51e5ff},
	} {
		assert.Equal(t, want, [4]uint64{
			uint64(strhash.Of[uint8](text)), uint64(strhash.Of[uint16](text)),
			uint64(strhash.Of[uint32](text)), strhash.Of[uint64](text),
		}, "%q", text)
	}
	assert.EqualValues(t, 1, strhash.Of[uint8]("s67"), "folds to 0")
}

func TestWideHashIsFNV1a(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		data := rapid.SliceOf(rapid.Byte()).Draw(t, "data")
		want := fnv.New64a()
		want.Write(data)
		assert.Equal(t, want.Sum64(), strhash.Of[uint64](string(data)))
	})
}

func TestFormat(t *testing.T) {
	table := strhash.NewTable[uint16]("Sound", "jump")
	loaded, err := table.Intern("a")
	require.NoError(t, err)
	want := []string{"jump", "a", "Sound(0x0007)"}
	if strhash.Release {
		want = []string{"Sound(0xc135)", "Sound(0x19a2)", "Sound(0x0007)"}
	}
	assert.Equal(t, want, []string{table.Format(0xc135), table.Format(loaded), table.Format(7)})
}

func TestDeclaredCollisionPanics(t *testing.T) {
	assert.PanicsWithError(t, `hash collision: "hit" and "walk" are both Move(0x6d); rename one, or make Move wider`,
		func() { strhash.NewTable[uint8]("Move", "walk", "hit") })
}

func TestStrippedTableStillCatchesCollisions(t *testing.T) {
	table := strhash.NewStrippedTable("Move", map[uint8]uint64{0x6d: strhash.Fingerprint("walk")})
	h, err := table.Intern("walk")
	require.NoError(t, err)
	assert.Equal(t, "Move(0x6d)", table.Format(h))
	h, err = table.Intern("hit")
	assert.Zero(t, h)
	assert.ErrorIs(t, err, strhash.ErrCollision)
	assert.ErrorContains(t, err, `"hit" and a declared string`)
}

func TestConcurrentInternGivesEachHashOneOwner(t *testing.T) {
	table := strhash.NewTable[uint8]("Tiny")
	var owners [256]int
	var loaders sync.WaitGroup
	for g := range 4 {
		loaders.Go(func() {
			for i := range 2000 {
				if h, err := table.Intern(strconv.Itoa(4*i + g)); err == nil {
					owners[h]++
				}
			}
		})
	}
	loaders.Wait()
	for h, n := range owners {
		assert.Equal(t, min(h, 1), n, "hash %d", h)
	}
}

func TestKnownStringsAllocateNothing(t *testing.T) {
	table := strhash.NewTable[uint32]("Sound", "jump")
	assert.Zero(t, testing.AllocsPerRun(10, func() { _, _ = table.Intern("jump") }))
}
