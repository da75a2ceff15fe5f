package save_test

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/internal/runtimetest/saved"
	"github.com/ecsgen/ecsgen/internal/runtimetest/saved/values"
	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/save"
)

func written(t testing.TB, w *ecs.World) []byte {
	var file bytes.Buffer
	require.NoError(t, save.Write(&file, w))
	return file.Bytes()
}

func writtenJSON(t testing.TB, w *ecs.World) []byte {
	var file bytes.Buffer
	require.NoError(t, save.WriteJSON(&file, w))
	return file.Bytes()
}

func bodyOf(file []byte) []byte { return file[24 : len(file)-4] }

// seal makes a file of a body, as the documentation says.
func seal(body []byte) []byte { return sealAs(uint64(len(body)), body) }

func sealAs(size uint64, body []byte) []byte {
	le, table := binary.LittleEndian, crc32.MakeTable(crc32.Castagnoli)
	file := le.AppendUint64([]byte("\x89ECS\r\n\x1a\n\x01\x00\x00\x00"), size)
	file = append(le.AppendUint32(file, crc32.Checksum(file, table)), body...)
	return le.AppendUint32(file, crc32.Checksum(body, table))
}

// renamed is the file that w would give if its names were others of the same length.
func renamed(t testing.TB, w *ecs.World, oldNew ...string) *bytes.Reader {
	return bytes.NewReader(seal([]byte(strings.NewReplacer(oldNew...).Replace(string(bodyOf(written(t, w)))))))
}

func get[T any, P ecs.Component[T]](t testing.TB, w *ecs.World, e ecs.Entity) T {
	t.Helper()
	v, ok := ecs.Get[T, P](w, e)
	require.True(t, ok, "%v has no %T", e, v)
	return v
}

func allValues(who ecs.Entity) values.All {
	return values.All{
		Cell: values.Cell{X: -1, Y: 2}, On: true, Int: math.MinInt32, Big: math.MaxUint64, Ratio: 0.1, Wave: complex(math.Inf(-1), 1e-300),
		Wait: 1500 * time.Millisecond, Text: "\"é\"\n\x00", Who: who, Grid: [2][2]uint8{{1, 2}, {3, 4}}, Lists: [][]int16{nil, {}, {-5}},
		ByCell: map[values.Cell][]string{{X: 1}: {"\xff"}, {Y: 1}: nil}, ByID: map[int32]bool{-3: true, 4: false},
		When: time.Date(2026, 1, 2, 3, 4, 5, 6, time.UTC), Chain: &values.Chain{Value: 1, Next: &values.Chain{Value: 2}}, Dice: rand.NewPCG(1, 2),
	}
}

// sample returns a world with every kind of state, and its entities.
func sample(t testing.TB) (*ecs.World, []ecs.Entity) {
	w := ecs.NewWorld(ecs.Seed(11))
	w.Despawn(w.Spawn())
	leader := w.Spawn(saved.Position{X: 1.5, Y: -2}, saved.Shield(-7), saved.Marked{}, saved.Team{Name: "red"}, saved.Heat(9))
	all := []ecs.Entity{
		leader,
		w.Spawn(saved.Follows{Target: leader, Gap: 0.25}, ecs.BufferOf(saved.Stop{At: 1}, saved.Stop{At: 2}, saved.Stop{At: 3})),
		w.Spawn(ecs.ChildOf{Target: leader}, saved.Bag{Items: []string{"rope"}, Counts: map[string]int32{"gold": 3}}, saved.Shield(4)),
		w.Spawn(allValues(leader), values.Tree{Kids: []values.Tree{{}, {Kids: []values.Tree{{}}}}}, values.Sprite{}),
		w.Spawn(saved.Shield(5)),
	}
	app, err := ecs.NewApp(w, saved.Schedule, ecs.Workers(1))
	require.NoError(t, err)
	defer app.Close()
	*ecs.Resource[saved.Mood](w) = 1
	ecs.Send(w, saved.Shout(41))
	require.NoError(t, app.Update(40*time.Millisecond))
	ecs.SetEnabled[saved.Shield](w, all[2], false)
	w.Despawn(all[4])
	ecs.Send(w, saved.Shout(42))
	return w, all
}
