package jsonfile

import (
	"io"
	"slices"
	"unsafe"

	"github.com/ecsgen/ecsgen/runtime/internal/entity"
	"github.com/ecsgen/ecsgen/runtime/internal/shape"
	"github.com/ecsgen/ecsgen/runtime/internal/snapshot"
	"github.com/ecsgen/ecsgen/runtime/internal/store"
	"github.com/ecsgen/ecsgen/runtime/save/internal/format"
	"github.com/ecsgen/ecsgen/runtime/save/internal/migrate"
)

// ReadEntities fills b with the entities of a scene alone, and returns them in the order of the text.
// An id such as "12v3" is only a name, so a piece of a large world takes no slots for the rest.
// For each such id that no entity has, b gets an empty one that is not returned. It may shape.Fail.
func ReadEntities(src io.Reader, b *snapshot.Builder, lost *migrate.Losses) ([]entity.Entity, error) {
	root, err := readRoot(src)
	if err != nil {
		return nil, err
	}
	r, err := openScene(root, b, format.Entities)
	if err != nil {
		return nil, err
	}
	r.Entities(&b.Shared, &b.Archetypes)
	r.Relations(&b.Relations)
	for outsiders := range slices.Chunk(r.ids.outsiders, store.ChunkRows) {
		empty := b.ArchetypeOf(nil)
		b.Archetypes[empty].Chunks = append(b.Archetypes[empty].Chunks, store.ChunkImage{Entities: outsiders})
	}
	r.finish(lost)
	return r.ids.handles, nil
}

// outsider returns the stand-in for an entity that the scene names by its handle, and lacks.
func (x *ids) outsider(id string) entity.Entity {
	e := snapshot.Handle(uint32(len(x.slots)), 1)
	x.slot(e).at = listed
	x.named[id], x.outsiders = e, append(x.outsiders, e)
	return e
}

// renameWithin replaces the handles that a value has unmarshalled for itself, which are the scene's ids.
func (x *ids) renameWithin(s *shape.Shape, p unsafe.Pointer) {
	r := shape.Rewriter{Rename: func(e entity.Entity) entity.Entity { return x.named[e.String()] }}
	r.Rewrite(s.Go, s.Go, p, false, shape.Private)
}
