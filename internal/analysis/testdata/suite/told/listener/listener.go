package listener

import "suite/told"

var (
	newest *told.Body
	best   *told.Score
	total  int
)

//ecs:system
func Follows(s *told.Score) { s.N = newest.X }

func Listen() {
	told.Born = append(told.Born, func(b *told.Body) { total += b.X })
	told.Born = append(told.Born, func(b *told.Body) { newest = b })    // want `hook told.Body.OnAdd keeps a pointer into told.Body in package variable newest`
	told.Scored = append(told.Scored, func(s *told.Score) { best = s }) // want `system told.Tell keeps a pointer into told.Score in package variable best`
}
