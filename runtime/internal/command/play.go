package command

import (
	"github.com/ecsgen/ecsgen/runtime/internal/entity"
	"github.com/ecsgen/ecsgen/runtime/internal/store"
)

// Rename implements store.Renamer during playback. A provisional handle of
// another recording becomes the zero handle, since its bits are not reproducible.
func (b *Buffer) Rename(e entity.Entity) entity.Entity {
	switch {
	case !entity.IsProvisional(e):
		return e
	case b.mine(e) && int(entity.Index(e)) < len(b.made):
		return b.made[entity.Index(e)]
	}
	return entity.Entity{}
}

// Play applies the recording and resets it. A command that the world refuses
// does not stop the rest; the first such error is returned.
func (b *Buffer) Play() (first error) {
	w := b.world
	if b.next == 0 {
		b.made = b.made[:0]
	}
	b.mix = b.mix[:0]
	w.TakeMade() // that of an earlier panic, outside playback
	for ; b.next < len(b.commands); b.next++ {
		c := &b.commands[b.next]
		if c.value.Ptr != nil {
			c.value.Type.Rename(c.value.Ptr, b)
		}
		var err error
		switch e := b.Rename(c.entity); c.verb {
		case spawn:
			b.made = append(b.made, w.Spawn(c.value))
		case part:
			b.mix = append(b.mix, c.value)
		case spawnMix:
			b.made, b.mix = append(b.made, w.SpawnMix(b.mix)), b.mix[:0]
		case clone:
			b.made = append(b.made, w.Clone(e))
		case set:
			_, err = w.Set(e, c.value)
		case remove:
			w.Remove(e, c.value.Type)
		case unlink:
			w.Unlink(e, c.value.Type, c.value.Type.Target(store.Values{First: c.value.Ptr, Len: 1}, 0))
		case enable, disable:
			w.SetEnabled(e, c.value.Type, c.verb == enable)
		case despawn:
			w.Despawn(e)
		case setAll:
			err = w.SetAll(b.takeView(), c.value)
		case removeAll:
			w.RemoveAll(b.takeView(), c.value.Type)
		case despawnAll:
			w.DespawnAll(b.takeView())
		case setState:
			w.SetState(c.value.AsState(), false)
		}
		if first == nil {
			first = err
		}
	}
	b.Reset()
	return first
}

func (b *Buffer) takeView() store.View {
	b.nextView++
	return b.views[b.nextView-1]
}

// Skip comes after a call of Play that has not returned, so that it can go on with the next command.
func (b *Buffer) Skip() {
	if v := b.commands[b.next].verb; v == spawn || v == spawnMix || v == clone {
		b.made = append(b.made, b.world.TakeMade())
	}
	b.next++
}
