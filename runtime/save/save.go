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
// world is as it was. Call every function between frames.
//
// The format is specified in docs/saving.md.
package save

import (
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/internal/shape"
	"github.com/ecsgen/ecsgen/runtime/internal/snapshot"
	"github.com/ecsgen/ecsgen/runtime/internal/world"
)

// Reading returns errors that wrap these. Test for them with [errors.Is].
var (
	// ErrForeign is for input that is not a saved world at all.
	ErrForeign = errors.New("not a saved world")
	// ErrNewer is for a version of the format that this release does not know.
	ErrNewer = errors.New("saved in a newer format")
	// ErrCorrupt is for a binary file that is cut short, damaged or beyond a limit.
	ErrCorrupt = errors.New("the saved world is damaged")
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

// losses collects the lines of a LossError, one for each thing.
type losses struct {
	lines []string
	seen  map[string]bool
}

// add notes a loss, with where it is first met if that is known.
func (l *losses) add(where, what string) {
	if l.seen == nil {
		l.seen = map[string]bool{}
	}
	if !l.seen[what] {
		l.seen[what], l.lines = true, append(l.lines, where+what)
	}
}

// A desk is the memory for reading or writing one world. Its image is shallow.
type desk struct {
	image snapshot.Image
	bytes []byte
	gens  []uint32
}

// Images that borrow a world's memory are kept apart from those that write to their own.
var writing, reading = sync.Pool{New: newDesk}, sync.Pool{New: newDesk}

func newDesk() any {
	d := new(desk)
	d.image.Shallow = true
	return d
}

// export calls use with an image of w. use may shape.Fail.
func export(w *ecs.World, use func(*desk) error) error {
	core := (*world.World)(w)
	if err := snapshot.Check(core, shape.InFile); err != nil {
		return err
	}
	d := writing.Get().(*desk)
	defer writing.Put(d)
	if err := snapshot.Capture(core, &d.image); err != nil {
		return err
	}
	return attempt(func() error { return use(d) })
}

// replace gives w the image that fill makes, unless anything is amiss. fill may shape.Fail.
func replace(w *ecs.World, options []Option, fill func(*desk, *losses) error) error {
	core := (*world.World)(w)
	if err := core.Idle(); err != nil {
		return err
	}
	d := reading.Get().(*desk)
	defer reading.Put(d)
	d.image.Clear()
	var lost losses
	if err := attempt(func() error { return fill(d, &lost) }); err != nil {
		return err
	}
	allowed := false
	for _, o := range options {
		allowed = allowed || o.allowLoss
	}
	if len(lost.lines) > 0 && !allowed {
		return &LossError{lost.lines}
	}
	return snapshot.Restore(core, &d.image)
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
