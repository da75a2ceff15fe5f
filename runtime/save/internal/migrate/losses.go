// Package migrate fits what a file holds to the program's present declarations:
// it finds types that have been renamed or moved, converts numbers, and lists
// what has no place.
package migrate

import "fmt"

// Losses collects a line for each type or field that reading would drop.
type Losses struct {
	Lines []string
	seen  map[string]bool
}

// Add notes a loss, with where it is first met if that is known.
func (l *Losses) Add(where, format string, args ...any) {
	if l.seen == nil {
		l.seen = map[string]bool{}
	}
	if what := fmt.Sprintf(format, args...); !l.seen[what] {
		l.seen[what], l.Lines = true, append(l.Lines, where+what)
	}
}
