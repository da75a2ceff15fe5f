package accepted

import "github.com/ecsgen/ecsgen/runtime/ecs"

// A World has these methods too, and is put in an interface wherever it is given as an Editor.

type shrinker interface{ Shrink() }

type balloon struct{ size int }

func (b *balloon) Shrink() { b.size-- }

//ecs:component
type Toy struct{ Any any }

func giveBalloon(w *ecs.World) { ecs.Spawn(w, Toy{&balloon{}}) }

//ecs:system
func Deflate(t *Toy) { t.Any.(shrinker).Shrink() }
