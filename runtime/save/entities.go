package save

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/internal/shape"
	"github.com/ecsgen/ecsgen/runtime/internal/world"
	"github.com/ecsgen/ecsgen/runtime/save/internal/binaryfile"
	"github.com/ecsgen/ecsgen/runtime/save/internal/format"
	"github.com/ecsgen/ecsgen/runtime/save/internal/jsonfile"
	"github.com/ecsgen/ecsgen/runtime/save/internal/migrate"
)

// Both directions go by way of a scratch world that holds only the entities of the file.
// So files of entities need no encoding of their own, and handles are replaced in one place.

var errNoWorld = errors.New("save: the World is nil or zero; make one with ecs.NewWorld")

// WriteEntities writes the roots and their descendants by [ecs.ChildOf] in the binary
// format, for [Instantiate]. Handles among all of them stay connected. Any other handle
// becomes zero, and a relation to any other entity is dropped, as by [ecs.World.Import].
//
// No entity is written twice, so a root that descends from another is just its
// descendant. It writes nothing if a root is dead, or if one of the entities cannot
// be saved. It only reads w, and may be called from an exclusive system.
func WriteEntities(dst io.Writer, w *ecs.World, roots ...ecs.Entity) error {
	core := (*world.World)(w)
	if !core.Valid() {
		return errNoWorld
	}
	if i := slices.IndexFunc(roots, func(e ecs.Entity) bool { return !w.Alive(e) }); i >= 0 {
		return fmt.Errorf("save: roots[%d], entity %v, is not alive; leave it out", i, roots[i])
	}
	part := world.New(0)
	err := attempt(func() error {
		part.Store().Extract(core.Store(), roots)
		return nil
	})
	if err != nil {
		return err
	}
	return export((*ecs.World)(part), func(ws *workspace) error {
		return binaryfile.Write(dst, &ws.Image, format.Entities, &ws.buffer)
	})
}

// Instantiate adds to w the entities of a file from [WriteEntities], or of a JSON scene as
// [ReadJSON] takes it, under new handles. It returns those that have no parent, in the order
// of the file. Types are migrated as for any load. After an error w is as it was.
//
// A scene, or a world from [Write], may also hold resources, events, the time, the seed and
// what systems remember. Those are passed over, and w keeps its own. A handle that no
// entity of the file has becomes zero, and a relation to it is dropped.
//
// It is a structural change, which an exclusive system may make. It reads no further than
// one binary file, so a stream may hold several; at its end, the error wraps [io.EOF].
func Instantiate(src io.Reader, w *ecs.World, options ...Option) ([]ecs.Entity, error) {
	core := (*world.World)(w)
	if !core.Valid() {
		return nil, errNoWorld
	}
	var members []ecs.Entity
	part := world.New(0)
	err := load(options, func(ws *workspace, lost *migrate.Losses) (err error) {
		members, err = readEntities(src, ws, lost)
		return err
	}, func(ws *workspace) error {
		part.Store().Restore(&ws.Image.Image)
		return nil
	})
	if err != nil {
		return nil, err
	}
	added := core.Store().Import(part.Store(), members, shape.Private)
	return slices.DeleteFunc(added, func(e ecs.Entity) bool {
		parent, _ := ecs.Get[ecs.ChildOf](w, e)
		return !parent.Target.IsZero()
	}), nil
}

// textStarts are the bytes that JSON may begin with in any encoding, and those of mistakes that its reader explains.
const textStarts = "{[/# \t\r\n\x00\xef\xfe\xff"

// readEntities fills the image from a file of either format, and returns its entities in order.
func readEntities(src io.Reader, ws *workspace, lost *migrate.Losses) ([]ecs.Entity, error) {
	first, err := io.ReadAll(io.LimitReader(src, 1))
	if err != nil {
		return nil, err
	}
	src = io.MultiReader(bytes.NewReader(first), src)
	if len(first) > 0 && strings.IndexByte(textStarts, first[0]) >= 0 {
		return jsonfile.ReadEntities(src, ws.Builder, lost)
	}
	if err := binaryfile.Read(src, ws.Builder, format.Entities, lost, &ws.buffer, false); err != nil {
		return nil, err
	}
	var all []ecs.Entity
	for _, a := range ws.Archetypes {
		for _, c := range a.Chunks {
			all = append(all, c.Entities...)
		}
	}
	slices.SortFunc(all, ecs.Entity.Compare)
	return all, nil
}
