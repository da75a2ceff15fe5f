// Package save writes worlds to files and reads them back.
//
// The binary format is compact, checksummed and the same on every platform. It
// names types and fields, so a file still loads after they are added, reordered,
// widened, moved or renamed. JSON holds the same state for people to read, and
// most of it may be left out of a scene that is written by hand.
//
// What is saved is what [ecs.World.Save] saves, except that a reference needs
// MarshalBinary and UnmarshalBinary where a snapshot needs Clone. Reading
// replaces the world's state as [ecs.World.Restore] does, and after an error the
// world is as it was. Call those functions between frames.
//
// [WriteEntities] and [Instantiate] do the same for some entities, such as a
// player or a piece of a level, and add them to a world that has others.
//
// The format is specified in docs/save-format.md.
package save

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/internal/shape"
	"github.com/ecsgen/ecsgen/runtime/internal/snapshot"
	"github.com/ecsgen/ecsgen/runtime/internal/world"
	"github.com/ecsgen/ecsgen/runtime/save/internal/binaryfile"
	"github.com/ecsgen/ecsgen/runtime/save/internal/format"
	"github.com/ecsgen/ecsgen/runtime/save/internal/jsonfile"
	"github.com/ecsgen/ecsgen/runtime/save/internal/migrate"
)

// Reading returns errors that wrap these. Test for them with [errors.Is].
var (
	// ErrForeign is for input that is not a saved world at all.
	ErrForeign = format.ErrForeign
	// ErrNewer is for a version of the format that this release does not know.
	ErrNewer = format.ErrNewer
	// ErrCorrupt is for a binary file that is cut short or damaged, and for any file beyond a limit.
	ErrCorrupt = format.ErrCorrupt
)

// A LossError says that a file holds data for which the program has no place.
// [AllowLoss] reads such a file anyway.
type LossError struct {
	// Lost has a line for each type or field, such as "component sim.Mana, which is not declared".
	Lost []string
}

// Error lists what would be lost.
func (e *LossError) Error() string {
	return "save: reading would lose data; declare what is missing, give what was renamed was=OldName, or pass save.AllowLoss():\n\t" +
		strings.Join(e.Lost, "\n\t")
}

// An Option configures reading.
type Option struct{ allowLoss bool }

// AllowLoss drops what a [LossError] would list. A number that no longer fits
// becomes the nearest that does.
func AllowLoss() Option { return Option{allowLoss: true} }

// Write writes w in the binary format. It writes nothing if w cannot be saved,
// or if [Read] would refuse the result. dst needs no buffer.
func Write(dst io.Writer, w *ecs.World) error {
	return export(w, func(ws *workspace) error { return binaryfile.Write(dst, &ws.Image, format.World, &ws.buffer) })
}

// Read replaces the state of w with one that [Write] wrote. It reads no further
// than that, so a stream may hold several; at its end, the error wraps [io.EOF].
// src needs no buffer.
func Read(src io.Reader, w *ecs.World, options ...Option) error {
	return read(src, w, options, false)
}

// read wants src to end after the world if alone is set.
func read(src io.Reader, w *ecs.World, options []Option, alone bool) error {
	return replace(w, options, func(ws *workspace, lost *migrate.Losses) error {
		return binaryfile.Read(src, ws.Builder, format.World, lost, &ws.buffer, alone)
	})
}

// WriteJSON writes w as a scene that people can read and edit. [ReadJSON] gives
// back a world with the same handles and checksum, in which every component
// counts as touched. It writes nothing if w cannot be saved, or if ReadJSON would
// refuse the result.
func WriteJSON(dst io.Writer, w *ecs.World) error {
	return export(w, func(ws *workspace) error { return jsonfile.Write(dst, &ws.Image) })
}

// ReadJSON replaces the state of w with a scene, from [WriteJSON] or by hand:
//
//	{
//	  "resources": {"Gravity": 9.8},
//	  "entities": [
//	    {"id": "ship", "components": {"Position": {"x": 1, "y": 2}, "Player": {}}},
//	    {"components": {"Gun": {"ammo": 30}, "ChildOf": {"target": "ship"}}}
//	  ]
//	}
//
// What is left out is zero, but for the seed, which w keeps. Keys may be in any
// case. An error gives the line and the field.
func ReadJSON(src io.Reader, w *ecs.World, options ...Option) error {
	return replace(w, options, func(ws *workspace, lost *migrate.Losses) error {
		ws.Seed = (*world.World)(w).Seed()
		return jsonfile.Read(src, ws.Builder, lost)
	})
}

// A workspace is the memory for reading or writing one world. Its image is shallow.
type workspace struct {
	*snapshot.Builder
	buffer []byte
}

// Images that borrow a world's memory are kept apart from those that write to their own.
var writing, reading = sync.Pool{New: newWorkspace}, sync.Pool{New: newWorkspace}

func newWorkspace() any { return &workspace{Builder: snapshot.NewBuilder()} }

// export calls use with an image of w. use may shape.Fail.
func export(w *ecs.World, use func(*workspace) error) error {
	core := (*world.World)(w)
	if err := snapshot.Check(core, shape.InFile); err != nil {
		return err
	}
	ws := writing.Get().(*workspace)
	defer writing.Put(ws)
	if err := snapshot.Capture(core, &ws.Image); err != nil {
		return err
	}
	return attempt(func() error { return use(ws) })
}

// replace gives w the image that fill makes, unless anything is amiss. fill may shape.Fail.
func replace(w *ecs.World, options []Option, fill func(*workspace, *migrate.Losses) error) error {
	core := (*world.World)(w)
	if err := core.Idle(); err != nil {
		return err
	}
	return load(options, fill, func(ws *workspace) error { return snapshot.Restore(core, &ws.Image) })
}

// load calls use with the image that fill makes, unless anything is amiss. fill may shape.Fail.
func load(options []Option, fill func(*workspace, *migrate.Losses) error, use func(*workspace) error) error {
	ws := reading.Get().(*workspace)
	defer reading.Put(ws)
	ws.Reset()
	var lost migrate.Losses
	if err := attempt(func() error { return fill(ws, &lost) }); err != nil {
		return err
	}
	if len(lost.Lines) > 0 && !slices.Contains(options, AllowLoss()) {
		return &LossError{lost.Lines}
	}
	return use(ws)
}

func attempt(f func() error) (err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("save: %w", err)
		}
	}()
	defer shape.Catch(&err)
	return f()
}
