// Package migrate fits what a file holds to the program's present declarations:
// it finds types that have been renamed or moved, converts numbers, and lists
// what has no place.
package migrate

import (
	"fmt"
	"strings"

	"github.com/ecsgen/ecsgen/runtime/internal/shape"
)

// Losses collects a line for each type or field that reading would drop.
type Losses struct {
	Lines []string
	seen  map[string]bool
}

// Add notes a loss, unless it has been noted.
func (l *Losses) Add(format string, args ...any) {
	if l.seen == nil {
		l.seen = map[string]bool{}
	}
	if what := fmt.Sprintf(format, args...); !l.seen[what] {
		l.seen[what], l.Lines = true, append(l.Lines, what)
	}
}

// ReadBack returns why a writer must not write its file, given what reads that. read may shape.Fail.
func ReadBack(read func(*Losses) error) error {
	var lost Losses
	err := func() (err error) {
		defer shape.Catch(&err)
		return read(&lost)
	}()
	switch {
	case err != nil: // not wrapped, since no file is damaged
		return fmt.Errorf("the file could not be read back: %v", err)
	case len(lost.Lines) > 0:
		return fmt.Errorf("the file could not be read back without losing data:\n\t%s", strings.Join(lost.Lines, "\n\t"))
	}
	return nil
}
