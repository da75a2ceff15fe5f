package linked

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/save"
)

// A format is a kind of file, with a way to edit its text.
type format struct {
	name  string
	write func(io.Writer, *ecs.World) error
	read  func(io.Reader, *ecs.World, ...save.Option) error
	seal  func([]byte) []byte
}

var formats = []format{
	{"sav", save.Write, save.Read, seal},
	{"json", save.WriteJSON, save.ReadJSON, func(text []byte) []byte { return text }},
}

// seal mends the checksum of a binary file's body.
func seal(file []byte) []byte {
	end := len(file) - 4
	return binary.LittleEndian.AppendUint32(file[:end], crc32.Checksum(file[24:end], crc32.MakeTable(crc32.Castagnoli)))
}

func (f format) file(t *testing.T, w *ecs.World, oldNew ...string) []byte {
	var file strings.Builder
	require.NoError(t, f.write(&file, w))
	return f.seal([]byte(strings.NewReplacer(oldNew...).Replace(file.String())))
}

func (f format) load(file []byte, options ...save.Option) (*ecs.World, error) {
	w := ecs.NewWorld()
	return w, f.read(bytes.NewReader(file), w, options...)
}

func lost(t *testing.T, err error) string {
	t.Helper()
	loss, ok := errors.AsType[*save.LossError](err)
	require.True(t, ok, "%v", err)
	return strings.Join(loss.Lost, "\n")
}

// sample has links whose two orders follow neither rows nor indices.
func sample() (*ecs.World, entities) {
	w := ecs.NewWorld()
	p := crowd(w, 3)
	ecs.Link(w, p[1], likes{p[2], 1})
	ecs.Link(w, p[0], likes{p[2], 2})
	ecs.Link(w, p[0], likes{p[0], 3})
	ecs.Link(w, p[1], likes{p[0], 4})
	ecs.Link(w, p[2], owes{"rent", p[1], entities{p[0]}, []int16{12, -1}})
	return w, p
}

func checkSample(t *testing.T, w *ecs.World) {
	t.Helper()
	want, p := sample()
	assert.Equal(t, want.Checksum(), w.Checksum())
	assert.Equal(t, []likes{{p[2], 2}, {p[0], 3}}, from[likes](w, p[0]))
	assert.Equal(t, []entities{{p[0], p[1]}, {p[1], p[0]}}, []entities{of[likes](w, p[0]), of[likes](w, p[2])})
	assert.Equal(t, []owes{{"rent", p[1], entities{p[0]}, []int16{12, -1}}}, from[owes](w, p[2]))
}

func TestSamplesOfFormat2(t *testing.T) {
	for _, f := range formats {
		file, err := os.ReadFile("testdata/format2." + f.name)
		require.NoError(t, err)
		w, err := f.load(file)
		require.NoError(t, err)
		checkSample(t, w)

		w, err = f.load(f.file(t, w))
		require.NoError(t, err)
		checkSample(t, w)
	}
}

// midChange has a system that saw the sample, and has yet to see that two entities' links have changed.
func midChange(t *testing.T) (*ecs.World, entities) {
	w, p := sample()
	require.NoError(t, start(t, w, 1).Update(0))
	ecs.Unlink[likes](w, p[0], p[0])
	ecs.Link(w, p[1], likes{p[2], 5})
	return w, p
}

func TestAChangeCanBeUndoneAfterLoading(t *testing.T) {
	old, p := midChange(t)
	for _, f := range formats {
		kept, err := os.ReadFile("testdata/watched." + f.name)
		require.NoError(t, err)
		for _, file := range [][]byte{kept, f.file(t, old)} {
			w, err := f.load(file)
			require.NoError(t, err)
			assert.Equal(t, old.Checksum(), w.Checksum())
			ecs.Link(w, p[0], likes{p[0], 3})
			require.NoError(t, start(t, w, 1).Update(0))
			assert.Equal(t, seen{changed: entities{p[1]}}, *ecs.Resource[seen](w), f.name)
		}
	}
}

func TestOnlyLinksNeedFormat2(t *testing.T) {
	linked, _ := sample()
	plain := ecs.NewWorld()
	plain.Spawn(loves{Target: plain.Spawn()})
	for version, w := range map[byte]*ecs.World{1: plain, 2: linked} {
		assert.Equal(t, version, formats[0].file(t, w)[8])
		assert.Contains(t, string(formats[1].file(t, w)), `"format": `+string('0'+version))
	}
}

func TestASnapshotIsACopy(t *testing.T) {
	w, p := sample()
	var s ecs.Snapshot
	require.NoError(t, w.Save(&s))
	for range 2 {
		debt := from[owes](w, p[2])[0]
		debt.Witnesses[0], debt.Terms[0] = ecs.Entity{}, 0
		w.Despawn(p[0])
		require.NoError(t, w.Restore(&s))
		checkSample(t, w)
	}
}

func TestTheChecksumSeesValuesAndBothOrders(t *testing.T) {
	var sums []uint64
	for _, relink := range []struct{ source, target, much int }{{1, 0, 4}, {1, 0, 5}, {1, 2, 1}, {0, 0, 3}} {
		w, p := sample()
		ecs.Unlink[likes](w, p[relink.source], p[relink.target])
		ecs.Link(w, p[relink.source], likes{p[relink.target], int32(relink.much)})
		assert.NotContains(t, sums, w.Checksum())
		sums = append(sums, w.Checksum())
	}
	w, _ := sample()
	assert.Equal(t, w.Checksum(), sums[0], "that link was the last of both its lists")
}

func TestFieldsMayChange(t *testing.T) {
	old, p := sample()
	for _, f := range formats {
		w, err := f.load(f.file(t, old, "likes", "hates"))
		require.NoError(t, err)
		assert.Equal(t, []hates{{0, 2, p[2]}, {0, 3, p[0]}}, from[hates](w, p[0]))
		assert.Equal(t, entities{p[1], p[0]}, of[hates](w, p[2]))

		file := f.file(t, old, "likes", "knows")
		_, err = f.load(file)
		assert.Contains(t, lost(t, err), "knows, which is not declared")
		w, err = f.load(file, save.AllowLoss())
		require.NoError(t, err)
		assert.Len(t, from[owes](w, p[2]), 1)
	}
}

func TestOneTargetBecomesMany(t *testing.T) {
	for _, f := range formats {
		old := ecs.NewWorld()
		p := crowd(old, 4)
		ecs.Set(old, p[1], loves{p[3], 1})
		ecs.Set(old, p[2], loves{p[0], 2})
		ecs.Set(old, p[1], loves{p[0], 3})
		w, err := f.load(f.file(t, old, "loves", "likes"))
		require.NoError(t, err)
		assert.Equal(t, []likes{{p[0], 3}}, from[likes](w, p[1]))
		assert.Equal(t, entities{p[2], p[1]}, of[likes](w, p[0]))

		ecs.Set(old, p[3], loves{Much: 4})
		file := f.file(t, old, "loves", "likes")
		_, err = f.load(file)
		assert.Contains(t, lost(t, err), "without a target")
		w, err = f.load(file, save.AllowLoss())
		require.NoError(t, err)
		assert.Equal(t, []int{4, 2}, []int{w.Len(), newFansQuery(w).Len()})
	}
}

func TestManyTargetsBecomeOne(t *testing.T) {
	for _, f := range formats {
		old := ecs.NewWorld()
		p := crowd(old, 4)
		ecs.Link(old, p[0], likes{p[1], 1})
		ecs.Link(old, p[3], likes{p[2], 2})
		ecs.Link(old, p[0], likes{p[2], 3})
		ecs.Link(old, p[3], likes{p[1], 4})
		ecs.Unlink[likes](old, p[0], p[1])

		file := f.file(t, old, "likes", "loves")
		_, err := f.load(file)
		assert.Contains(t, lost(t, err), "the links of linked.loves beyond")
		ecs.Unlink[likes](old, p[3], p[1])
		whole, err := f.load(f.file(t, old, "likes", "loves"))
		require.NoError(t, err)
		cut, err := f.load(file, save.AllowLoss())
		require.NoError(t, err)
		for _, w := range []*ecs.World{whole, cut} {
			got, _ := ecs.Get[loves](w, p[3])
			assert.Equal(t, loves{p[2], 2}, got)
			assert.Equal(t, entities{p[3], p[0]}, of[loves](w, p[2]))
		}
	}
}

func TestScenes(t *testing.T) {
	scene := func(links string) (*ecs.World, error) {
		return formats[1].load([]byte(`{"entities": [
			{"id": "0v1", "components": {"likes": ` + links + `}},
			{"id": "bob", "components": {"likes": {"target": "bob"}, "name": "Bob"}}]}`))
	}
	w, err := scene(`[{"target": "bob", "much": 2}, {"target": "0v1"}]`)
	require.NoError(t, err)
	bobs, _ := newPeopleQuery(w).Single()
	bob := bobs.Entity
	ann := of[likes](w, bob)[0]
	assert.Equal(t, []likes{{bob, 2}, {ann, 0}}, from[likes](w, ann))
	assert.Equal(t, entities{ann, bob}, of[likes](w, bob))

	for _, none := range []string{`[]`, `null`} {
		w, err = scene(none)
		require.NoError(t, err)
		assert.Equal(t, []int{2, 1}, []int{w.Len(), newFansQuery(w).Len()})
	}
	for links, want := range map[string]string{
		`[{"target": "bob"}, {"target": "bob"}]`: `line 2: entities[0]: the entity has more than one linked.likes with the target "bob"`,
		`[{"target": "0v2"}]`:                    "line 2: entities[0]: the entity has a linked.likes whose target, 0v2, is not alive",
		`[{"target": "bob"}, {"much": 1}]`:       "line 2: entities[0].components.likes[1]: a link of linked.likes without a target",
		`["bob"]`:                                `line 2: entities[0].components.likes[0]: found the string "bob"; write an object`,
	} {
		_, err = scene(links)
		assert.ErrorContains(t, err, want)
	}
}

// A file that passes its checksum may still hold anything. It is refused, or gives a world whose lists agree.
func TestDamagedFiles(t *testing.T) {
	old, p := sample()
	file, refusals := formats[0].file(t, old), ""
	for at := 24; at < len(file)-4; at++ {
		for _, b := range []byte{0, 1, 2, 3, 4, 0x7f} {
			damaged := slices.Clone(file)
			damaged[at] = b
			w, err := formats[0].load(seal(damaged), save.AllowLoss())
			if err != nil {
				refusals += err.Error()
				continue
			}
			for _, e := range p {
				require.Equal(t, len(from[likes](w, e)) > 0, ecs.Has[likes](w, e))
				for _, l := range from[likes](w, e) {
					require.Contains(t, of[likes](w, l.Target), e)
				}
				w.Despawn(e)
			}
		}
	}
	for _, want := range []string{"without a link", "belong to no entity", "has no target", "is not alive", "more than one linked.likes"} {
		assert.True(t, strings.Contains(refusals, want), "no file is refused with %q", want)
	}
}
