package storage

import (
	"runtime"
	"testing"
	"weak"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/runtime/ecs"
)

func TestRemovedValuesAreReleased(t *testing.T) {
	for name, lose := range map[string]func(*ecs.World, ecs.Entity){
		"despawn":   func(w *ecs.World, e ecs.Entity) { w.Despawn(e) },
		"remove":    func(w *ecs.World, e ecs.Entity) { ecs.Remove[Soldier](w, e) },
		"overwrite": func(w *ecs.World, e ecs.Entity) { ecs.Set(w, e, Soldier{}) },
		"move, then despawn": func(w *ecs.World, e ecs.Entity) {
			ecs.Set(w, e, Switch{})
			w.Despawn(e)
		},
		"remove all":  func(w *ecs.World, _ ecs.Entity) { ecs.RemoveAll[Soldier](w, NewTaggedQuery(w)) },
		"despawn all": func(w *ecs.World, _ ecs.Entity) { w.DespawnAll(NewTaggedQuery(w)) },
		"reset":       func(w *ecs.World, _ ecs.Entity) { w.Reset() },
	} {
		t.Run(name, func(t *testing.T) {
			w := ecs.NewWorld()
			app := start(t, w)
			var held []weak.Pointer[[64]int]
			soldier := func(i int) Soldier {
				block := new([64]int)
				held = append(held, weak.Make(block))
				s := Soldier{Body: Body{Ref: Ref{N: &block[0]}}}
				for range i % 4 {
					s.Items.Append(Item{N: &block[1]})
				}
				return s
			}
			ecs.SpawnN(w, 300, soldier)
			ecs.SpawnN(w, 300, func(i int) Body { return soldier(i).Body })
			w.Spawn(soldier(1))
			ecs.Resource[Script](w).Record = func(cmd *ecs.Commands) { ecs.SpawnN(cmd, 300, soldier) }
			require.NoError(t, app.Update(0))
			var all []ecs.Entity
			for r := range NewEveryoneQuery(w).All() {
				all = append(all, r.Entity)
			}
			alive := func() (n int) {
				runtime.GC()
				for _, p := range held {
					if p.Value() != nil {
						n++
					}
				}
				return n
			}
			require.Equal(t, 901, alive())
			for _, e := range all {
				lose(w, e)
			}
			assert.Zero(t, alive())
			runtime.KeepAlive(w)
		})
	}
}

// heapOf returns how many bytes build's world keeps.
func heapOf(build func(w *ecs.World)) int {
	heap := func() int {
		var m runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&m)
		return int(m.HeapAlloc)
	}
	w, before := ecs.NewWorld(), heap()
	build(w)
	defer runtime.KeepAlive(w)
	return heap() - before
}

func TestMemoryOfAnEntity(t *testing.T) {
	const n = 1_000_000
	each := float64(heapOf(func(w *ecs.World) { ecs.SpawnN(w, n, func(int) Pos { return Pos{} }) }))/n - 16
	t.Logf("%.1f bytes beyond the component", each)
	assert.LessOrEqual(t, each, 32.0)
}

func TestMemoryOfAnArchetype(t *testing.T) {
	parts := []any{ID(0), Pos{}, Tag{}, Switch{}, Mute{}, Aim{}, Ref{}}
	each := heapOf(func(w *ecs.World) {
		for set := range 1 << len(parts) {
			var values []any
			for i, p := range parts {
				if set>>i&1 != 0 {
					values = append(values, p)
				}
			}
			w.Spawn(values...)
		}
	}) >> len(parts)
	t.Logf("%d bytes an archetype", each)
	assert.Less(t, each, 2048)
}

func TestMemoryOfDistinctSharedValues(t *testing.T) {
	each := func(n int) int {
		return heapOf(func(w *ecs.World) { ecs.SpawnN(w, n, func(i int) Team { return Team{i} }) }) / n
	}
	few, many := each(10_000), each(1_000_000)
	t.Logf("%d bytes an entity", many)
	assert.Less(t, many, 1024)
	assert.Less(t, many, few*3/2)
}

func TestUnusedSharedValuesAreForgotten(t *testing.T) {
	assert.Less(t, heapOf(func(w *ecs.World) {
		e := w.Spawn()
		for i := range 100_000 {
			ecs.Set(w, e, Team{i})
		}
	}), 100_000)
}

func TestShrinkFreesMemory(t *testing.T) {
	bytes := heapOf(func(w *ecs.World) {
		ecs.SpawnN(w, 10_000, func(i int) Big { return Big{} })
		w.Reset()
		kept := w.Spawn(Big{[700]int{9}})
		w.Shrink()
		assert.Equal(t, 9, get[Big](t, w, kept).N[0])
	})
	assert.Less(t, bytes, 500_000)
}

func TestShrinkFreesThePagesThatGetHasReached(t *testing.T) {
	bytes := heapOf(func(w *ecs.World) {
		ecs.SpawnN(w, 200_000, func(i int) ID { return ID(i) })
		q := NewEveryoneQuery(w)
		for e := range q.All() {
			_, ok := q.Get(e.Entity)
			require.True(t, ok)
		}
		w.DespawnAll(q)
		w.Shrink()
	})
	assert.Less(t, bytes, 200_000*13) // an entity's slot has 12
}

func TestWarmChangesDoNotAllocate(t *testing.T) {
	w := ecs.NewWorld()
	text := "kept"
	assert.Zero(t, testing.AllocsPerRun(10, func() {
		e := ecs.Spawn(w, Body{Ref: Ref{Text: text}})
		ecs.Set(w, e, Switch{1})
		ecs.Remove[Pos](w, e)
		w.Despawn(ecs.Spawn(w, Big{}))
		ecs.SpawnN(w, 5000, func(i int) Body { return Body{ID: ID(i)} })
		ecs.SetAll(w, NewTaggedQuery(w), Switch{})
		ecs.RemoveAll[Switch](w, NewTaggedQuery(w))
		w.DespawnAll(NewTeamedQuery(w).WhereTeam(Team{1}))
		w.Reset()
	}))
}
