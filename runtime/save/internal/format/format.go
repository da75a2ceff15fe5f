// Package format holds what tells saved files apart: their mark, their version,
// and the errors for those that cannot be read.
package format

import (
	"errors"
	"fmt"
)

const (
	// Magic starts a binary file. It does not survive a transfer as text, so that is told from other damage.
	Magic = "\x89ECS\r\n\x1a\n"
	// EntitiesMagic starts one that holds some entities, and is no world.
	EntitiesMagic = "\x89ENT\r\n\x1a\n"
	// Version is the oldest. It is written unless the file holds something that needs a later one.
	Version = 1
	// BytesForText is the version of JSON in which a type that has text is written as its
	// bytes. Only a file that has such a value says so, so that older programs read the rest.
	BytesForText = 2
	// Newest is the last that is read.
	Newest = 2
)

// Contents is what a file is written or read for.
type Contents uint8

// The contents.
const (
	World Contents = iota
	Entities
)

// Magic returns the start of a binary file.
func (c Contents) Magic() string {
	if c == Entities {
		return EntitiesMagic
	}
	return Magic
}

// ErrOnlyEntities is for a file of entities that is read as a world, which would lose all else that the world has.
var ErrOnlyEntities = fmt.Errorf("%w: it holds only the entities that WriteEntities was given, so add them to a world with Instantiate", ErrForeign)

// Package save documents these.
var (
	ErrForeign = errors.New("not a saved world")
	ErrNewer   = errors.New("saved in a newer format")
	ErrCorrupt = errors.New("the saved world is damaged")
)

// Newer returns the error for a file of version v, which is above the newest that is read.
func Newer(v, newest uint64) error {
	return fmt.Errorf("%w: it says format %d, and this program reads up to %d; update the program", ErrNewer, v, newest)
}
