package save_test

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/internal/runtimetest/saved"
	"github.com/ecsgen/ecsgen/internal/runtimetest/saved/values"
	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/save"
)

// sampleChecksum is the same on every platform.
const sampleChecksum uint64 = 0x79b5187f850a109e

// The samples were written by the first release, and must never be written again.
func TestFormat1StillLoads(t *testing.T) {
	for _, name := range []string{"format1.sav", "format1.json"} {
		w := ecs.NewWorld()
		require.NoError(t, save.ReadFile(filepath.Join("testdata", name), w))
		assert.Equal(t, sampleChecksum, w.Checksum())

		_, es := sample(t)
		leader := es[0]
		assert.Equal(t, 5, w.Len())
		assert.False(t, w.Alive(es[4]))
		assert.Equal(t, saved.Position{X: 1.5, Y: -2}, get[saved.Position](t, w, leader))
		assert.Equal(t, saved.Team{Name: "red"}, get[saved.Team](t, w, leader))
		assert.Equal(t, saved.Heat(9), get[saved.Heat](t, w, leader))
		assert.True(t, ecs.Has[saved.Marked](w, leader))
		assert.True(t, ecs.Enabled[saved.Shield](w, leader))
		assert.False(t, ecs.Enabled[saved.Shield](w, es[2]))
		assert.Equal(t, saved.Shield(4), get[saved.Shield](t, w, es[2]))
		assert.Equal(t, []saved.Stop{{At: 1}, {At: 2}, {At: 3}}, get[ecs.Buffer[saved.Stop]](t, w, es[1]).Items())
		assert.Equal(t, es[1:2], slices.Collect(ecs.NewRelated[saved.Follows](w).Of(leader)))
		assert.Equal(t, es[2:3], slices.Collect(ecs.NewRelated[ecs.ChildOf](w).Of(leader)))
		assert.Equal(t, saved.Bag{Items: []string{"rope"}, Counts: map[string]int32{"gold": 3}}, get[saved.Bag](t, w, es[2]))
		assert.Equal(t, allValues(leader), get[values.All](t, w, es[3]))
		assert.Len(t, get[values.Tree](t, w, es[3]).Kids[1].Kids, 1)
		assert.Equal(t, saved.Mood(1), *ecs.Resource[saved.Mood](w))
		assert.Equal(t, []saved.Shout{41, 42}, slices.Collect(ecs.NewEventReader[saved.Shout](w).All()))
	}
}

func TestEveryDamageIsRefused(t *testing.T) {
	from, _ := sample(t)
	file := written(t, from)
	w := ecs.NewWorld()
	w.Spawn(saved.Position{X: 1})
	before := written(t, w)
	for i := 1; i < len(file); i++ {
		err := save.Read(bytes.NewReader(file[:i]), w)
		require.ErrorIs(t, err, save.ErrCorrupt, "cut at %d", i)
		require.ErrorContains(t, err, "truncated")

		flipped := slices.Clone(file)
		flipped[i] ^= 0x10
		want := save.ErrCorrupt
		if i < 4 {
			want = save.ErrForeign
		} else if i >= 8 && i < 12 {
			want = save.ErrNewer
		}
		require.ErrorIs(t, save.Read(bytes.NewReader(flipped), w), want, "flipped at %d", i)
	}
	assert.ErrorIs(t, save.Read(strings.NewReader("GIF89a"), w), save.ErrForeign)
	assert.ErrorContains(t, save.Read(strings.NewReader(`{"entities": []}`), w), "use ReadJSON")
	assert.ErrorContains(t, save.ReadJSON(bytes.NewReader(file), w), "use Read ")
	assert.ErrorIs(t, save.Read(iotest.ErrReader(fs.ErrPermission), w), fs.ErrPermission)
	assert.Equal(t, before, written(t, w))
}

func TestLengthsAreCheckedFirst(t *testing.T) {
	const many = "\x80\x80\x80\x80\x04" // 1<<30
	clock := strings.Repeat("\x00", 64)
	// A file that has one type of event, of the first shape.
	event := func(shapes, rest string) []byte {
		return seal([]byte(shapes + "\x01\x00\x05saved\x05Shout\x06\x00" + clock + "\x00\x00\x00\x00\x00\x01\x00" + rest))
	}
	for want, file := range map[string][]byte{
		"over the limit":        sealAs(1<<40, nil),
		"truncated":             sealAs(1<<29, nil),
		"the number 1073741824": seal([]byte(many)),
		"holds itself":          seal([]byte("\x01\x08\x01\x00")),
		"1073741824 values":     seal([]byte("\x00\x00" + clock + many)),
		"values of 8 bytes":     event("\x01\x03\x08", many),
		"take no room":          event("\x01\x0b\x00", many),
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		err := save.Read(bytes.NewReader(file), ecs.NewWorld())
		runtime.ReadMemStats(&after)
		assert.ErrorIs(t, err, save.ErrCorrupt, want)
		assert.ErrorContains(t, err, want)
		assert.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(1<<20), want)
	}
}

func TestAStreamHoldsSeveralWorlds(t *testing.T) {
	first, _ := sample(t)
	second, w := ecs.NewWorld(ecs.Seed(2)), ecs.NewWorld()
	stream := iotest.OneByteReader(bytes.NewReader(append(written(t, first), written(t, second)...)))
	for _, want := range []*ecs.World{first, second} {
		require.NoError(t, save.Read(stream, w))
		assert.Equal(t, want.Checksum(), w.Checksum())
	}
	assert.ErrorIs(t, save.Read(stream, w), io.EOF)
}

func TestWriteFileKeepsTheOldFileOnError(t *testing.T) {
	w, es := sample(t)
	for _, name := range []string{"quick.sav", "quick.JSON"} {
		dir := t.TempDir()
		path := filepath.Join(dir, name)
		assert.ErrorIs(t, save.ReadFile(path, w), fs.ErrNotExist)
		require.NoError(t, os.WriteFile(path, []byte("earlier"), 0o600))
		require.NoError(t, save.WriteFile(path, w))
		sum := w.Checksum()

		ecs.Mut[values.All](w, es[3]).Chain.Value = 255
		assert.ErrorContains(t, save.WriteFile(path, w), "MarshalBinary of *values.Chain: too heavy")
		w.Spawn(values.Brain{})
		assert.ErrorContains(t, save.WriteFile(path, w), "values.Brain.Weight has type *float64, which cannot be saved; give it or a type around it the methods MarshalBinary")
		require.NoError(t, save.ReadFile(path, w))
		assert.Equal(t, sum, w.Checksum())

		left, err := os.ReadDir(dir)
		require.NoError(t, err)
		require.Len(t, left, 1)
		if info, err := left[0].Info(); assert.NoError(t, err) && runtime.GOOS != "windows" {
			assert.Equal(t, fs.FileMode(0o600), info.Mode())
		}
		assert.ErrorContains(t, save.WriteFile(dir, w), "not a regular file")
	}
}

func TestReadFileRefusesATail(t *testing.T) {
	w, path := ecs.NewWorld(), filepath.Join(t.TempDir(), "a.sav")
	require.NoError(t, os.WriteFile(path, append(written(t, w), 0), 0o666))
	assert.ErrorIs(t, save.ReadFile(path, w), save.ErrCorrupt)
}

func TestWriteReportsTheWritersError(t *testing.T) {
	r, closed := io.Pipe()
	full := errors.New("disk full")
	r.CloseWithError(full)
	assert.ErrorIs(t, save.Write(closed, ecs.NewWorld()), full)
	assert.ErrorIs(t, save.WriteJSON(closed, ecs.NewWorld()), full)
}
