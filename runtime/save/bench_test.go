package save_test

import (
	"bytes"
	"encoding/gob"
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/internal/runtimetest/saved"
	"github.com/ecsgen/ecsgen/internal/runtimetest/saved/values"
	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/save"
)

// columns is the same data as a world's, in the form that gob is fastest at.
type columns struct {
	Handles    []uint64
	Positions  []saved.Position
	Velocities []values.Velocity
}

// entityBytes is a handle and two components.
const entityBytes = 24

// movers returns a world of n entities. Shifted by one, no chunk has the same entities.
func movers(n int, shifted bool) (*ecs.World, columns) {
	w, r, c := ecs.NewWorld(), ecs.NewRand(1), columns{}
	for i := range n {
		p, v := saved.Position{X: r.Float32(), Y: r.Float32()}, values.Velocity{X: r.Float32(), Y: r.Float32()}
		if e := w.Spawn(p, v); shifted && i%4096 == 0 {
			w.Despawn(e)
			w.Spawn(p, v)
		}
		c = columns{append(c.Handles, 1<<32|uint64(i)), append(c.Positions, p), append(c.Velocities, v)}
	}
	return w, c
}

func bench(b *testing.B, name string, n int, op func() error) {
	b.Run(fmt.Sprintf("%s/%d", name, n), func(b *testing.B) {
		require.NoError(b, op())
		b.ReportAllocs()
		b.SetBytes(int64(n * entityBytes))
		for b.Loop() {
			if err := op(); err != nil {
				b.Fatal(err)
			}
		}
	})
}

func BenchmarkMemory(b *testing.B) {
	for _, n := range []int{100_000, 1_000_000, 10_000_000} {
		w, _ := movers(n, false)
		other, _ := movers(n, true)
		var s, shifted ecs.Snapshot
		require.NoError(b, w.Save(&s))
		require.NoError(b, other.Save(&shifted))
		from, to := bytes.Repeat([]byte{1}, n*entityBytes), make([]byte, n*entityBytes)
		bench(b, "copy", n, func() error { copy(to, from); return nil })
		bench(b, "Save", n, func() error { return w.Save(&s) })
		bench(b, "SaveFirst", n, func() error { return w.Save(new(ecs.Snapshot)) })
		bench(b, "Restore", n, func() error { return w.Restore(&s) })
		bench(b, "RestoreAllMoved", n, func() error { s, shifted = shifted, s; return w.Restore(&s) })
		bench(b, "Checksum", n, func() error { w.Checksum(); return nil })
	}
}

func BenchmarkFile(b *testing.B) {
	for _, n := range []int{100_000, 1_000_000} {
		w, data := movers(n, false)
		var out, gobbed bytes.Buffer
		file := written(b, w)
		require.NoError(b, gob.NewEncoder(&gobbed).Encode(data))
		bench(b, "gobEncode", n, func() error { out.Reset(); return gob.NewEncoder(&out).Encode(data) })
		bench(b, "Write", n, func() error { out.Reset(); return save.Write(&out, w) })
		bench(b, "gobDecode", n, func() error { return gob.NewDecoder(bytes.NewReader(gobbed.Bytes())).Decode(&data) })
		bench(b, "Read", n, func() error { return save.Read(bytes.NewReader(file), w) })
		bench(b, "ReadIntoNew", n, func() error { return save.Read(bytes.NewReader(file), ecs.NewWorld()) })
	}
}

func BenchmarkJSON(b *testing.B) {
	const n = 100_000
	w, _ := movers(n, false)
	var out bytes.Buffer
	text := writtenJSON(b, w)
	bench(b, "Write", n, func() error { out.Reset(); return save.WriteJSON(&out, w) })
	bench(b, "Read", n, func() error { return save.ReadJSON(bytes.NewReader(text), w) })
}
