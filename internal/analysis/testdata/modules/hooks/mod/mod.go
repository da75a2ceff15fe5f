// Package mod adds targets to the systems of a package that it imports.
package mod

import (
	"time"

	"github.com/ecsgen/ecsgen/runtime/ecs"

	"suite/hooks"
)

var hits, evicted int

type lazy struct{ degrees map[int]int }

func (l *lazy) Degree(node int) int {
	l.degrees[node]++ // want `system hooks.Ask writes memory behind hooks.Board`
	return 0
}

func Install(w *ecs.World, b *hooks.Board) {
	w.Spawn(hooks.Hooks{OnHit: func(p *hooks.Pos) { p.X++ }})
	w.Spawn(hooks.Hooks{OnHit: func(*hooks.Pos) {
		hits++ // want `system hooks.Hit writes package variable hits`
	}})
	w.Spawn(hooks.Hooks{OnHit: func(p *hooks.Pos) {
		p.X = float32(time.Now().Unix()) // want `system hooks.Hit reads the clock`
	}})
	b.Map = &lazy{}
	b.Scores.OnEvict(func(int) {
		evicted++ // want `system hooks.Rank writes package variable evicted`
	})
}
