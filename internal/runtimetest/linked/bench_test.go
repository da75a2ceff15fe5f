package linked

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/ecsgen/ecsgen/runtime/ecs"
)

// BenchmarkHub works on one entity that has n links and is the target of n more. It
// picks among a thousand of them, spread over the lists, so that caches do not hide the count of steps.
func BenchmarkHub(b *testing.B) {
	for _, n := range []int{1000, 1_000_000} {
		w := ecs.NewWorld()
		hub, p, links := w.Spawn(), crowd(w, n), ecs.NewLinks[likes](w)
		for _, e := range p {
			ecs.Link(w, hub, likes{Target: e})
			ecs.Link(w, e, likes{Target: hub})
			ecs.Link(w, e, likes{Target: e}) // so that no row moves
		}
		rand.Shuffle(n, func(i, j int) { p[i], p[j] = p[j], p[i] })
		run := func(name string, op func(e ecs.Entity)) {
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) {
				b.ReportAllocs()
				for i := 0; b.Loop(); i++ {
					op(p[i%1000])
				}
			})
		}
		run("Get", func(e ecs.Entity) { links.Get(hub, e) })
		run("UnlinkAndLinkFrom", func(e ecs.Entity) {
			ecs.Unlink[likes](w, hub, e)
			ecs.Link(w, hub, likes{Target: e})
		})
		run("UnlinkAndLinkTo", func(e ecs.Entity) {
			ecs.Unlink[likes](w, e, hub)
			ecs.Link(w, e, likes{Target: hub})
		})
		run("SpawnAndDespawnFan", func(ecs.Entity) { w.Despawn(ecs.Spawn(w, likes{Target: hub})) })
	}
}
