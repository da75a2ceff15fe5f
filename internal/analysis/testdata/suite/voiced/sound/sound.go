// Package sound has hooks, and no schedule that minds what they do.
package sound

import (
	"time"

	"github.com/ecsgen/ecsgen/runtime/ecs"
)

//ecs:component hooks
type Voice struct {
	ID    int
	Since int64
}

var (
	open   = map[int]int{}
	voices = map[ecs.Entity]*Voice{}
	done   = make(chan int, 1)
)

func (v *Voice) OnAdd(w *ecs.World, e ecs.Entity) {
	open[v.ID]++
	v.Since = time.Now().Unix()
	voices[e] = v // want `hook Voice.OnAdd keeps a pointer into Voice in package variable voices, though storage moves`
}

func (v *Voice) OnRemove(w *ecs.World, e ecs.Entity) {
	delete(open, v.ID)
	go func(id int) { done <- id }(v.ID)
}

//ecs:system
func Replace(e ecs.Entity, v Voice, cmd *ecs.Commands) { ecs.Set(cmd, e, Voice{ID: v.ID + 1}) }
