package linked

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/save"
)

// What a system lists as lost is what each of its runs has to go through.
func TestSleepersWhoseLinksHaveChangedCostARunNothing(t *testing.T) {
	for _, f := range formats {
		w := ecs.NewWorld()
		app, p := start(t, w, 1), crowd(w, 4)
		for _, e := range p {
			ecs.Link(w, e, likes{p[0], 1})
		}
		require.NoError(t, app.Update(0))
		for _, e := range p[:3] {
			ecs.Set(w, e, ecs.Disabled{})
			ecs.Remove[likes](w, e)
		}
		require.NoError(t, app.Update(0))
		var text strings.Builder
		require.NoError(t, save.WriteJSON(&text, w))
		require.NotRegexp(t, `"lost": \["`, text.String())

		loaded, err := f.load(f.file(t, w))
		require.NoError(t, err)
		require.Equal(t, w.Checksum(), loaded.Checksum())
		ecs.Link(loaded, p[0], likes{p[0], 1})
		ecs.Link(loaded, p[1], likes{p[0], 2})
		for _, e := range p[:3] {
			ecs.Remove[ecs.Disabled](loaded, e)
		}
		require.NoError(t, start(t, loaded, 1).Update(0))
		require.Equal(t, seen{changed: p[1:2], removed: p[2:3]}, *ecs.Resource[seen](loaded))
	}
}

// There are few entities and values, so that many changes are undone by chance.
func TestChangedSeesExactlyWhoseLinksDiffer(t *testing.T) {
	w, rng := ecs.NewWorld(), rand.New(rand.NewPCG(2, 7))
	app, p := start(t, w, 1), crowd(w, 3)
	before := map[ecs.Entity][]likes{}
	var s ecs.Snapshot
	for frame := range 1000 {
		for range rng.IntN(8) {
			i := rng.IntN(len(p))
			switch e, target := p[i], p[rng.IntN(len(p))]; rng.IntN(24) {
			case 0:
				ecs.Remove[likes](w, e)
			case 1:
				w.Despawn(e)
				p[i] = w.Spawn(name(""))
			case 2:
				ecs.Set(w, e, ecs.Disabled{})
			case 3, 4, 5:
				ecs.Remove[ecs.Disabled](w, e)
			case 6:
				w.Shrink()
			case 7:
				require.NoError(t, w.Save(&s))
				want := w.Checksum()
				w.Reset()
				require.NoError(t, w.Restore(&s))
				require.Equal(t, want, w.Checksum())
			case 8, 9, 10, 11, 12, 13:
				ecs.Unlink[likes](w, e, target)
			default:
				ecs.Link(w, e, likes{target, rng.Int32N(2)})
			}
		}
		var want entities
		for _, e := range p {
			if now := from[likes](w, e); !ecs.Has[ecs.Disabled](w, e) {
				if now != nil && before[e] != nil && !slices.Equal(now, before[e]) {
					want = append(want, e)
				}
				before[e] = now
			}
		}
		*ecs.Resource[seen](w) = seen{}
		require.NoError(t, app.Update(0))
		require.ElementsMatch(t, want, ecs.Resource[seen](w).changed, "frame %d", frame)
	}
}
