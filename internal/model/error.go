package model

import (
	"cmp"
	"fmt"
	"go/token"
	"slices"
	"strings"
)

// A Pos is a place in a source file. Line and Col count from 1; Col counts bytes.
type Pos struct {
	File      string
	Line, Col int
}

// PosOf returns p as a Pos.
func PosOf(p token.Position) Pos { return Pos{File: p.Filename, Line: p.Line, Col: p.Column} }

// String returns the place as file:line:col.
func (p Pos) String() string { return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Col) }

// Compare orders places by file, line and column.
func (p Pos) Compare(q Pos) int {
	return cmp.Or(cmp.Compare(p.File, q.File), cmp.Compare(p.Line, q.Line), cmp.Compare(p.Col, q.Col))
}

// An Error is a fault in the user's source. Msg reads "what; what to do".
type Error struct {
	Pos   Pos
	Msg   string
	Notes []Note
	// Cause, if set, is the same for errors that one edit mends, such as those of a renamed declaration.
	Cause string
}

// A Note is a step of an error's explanation, such as a call or an edge.
type Note struct {
	Pos Pos
	Msg string
}

const likewise = "likewise, "

// Likewise returns the note for another place at which an error's cause shows.
func Likewise(pos Pos, what string) Note { return Note{pos, likewise + what} }

func (n Note) isLikewise() bool { return strings.HasPrefix(n.Msg, likewise) }

// ShowsAt reports whether match holds for e's own position, or for that of one of its [Likewise] notes.
func (e Error) ShowsAt(match func(Pos) bool) bool {
	return match(e.Pos) || slices.ContainsFunc(e.Notes, func(n Note) bool { return n.isLikewise() && match(n.Pos) })
}

// Errorf returns an Error at pos.
func Errorf(pos Pos, format string, args ...any) Error {
	return Error{Pos: pos, Msg: fmt.Sprintf(format, args...)}
}

// maxRepeats is how many other places with an error's Cause get a line each.
const maxRepeats = 3

// Error returns the message, with each note on an indented line below it. If its cause shows in many places, one line counts them.
func (e Error) Error() string {
	var b strings.Builder
	fmt.Fprintf(&b, "%s: %s", e.Pos, e.Msg)
	notes := e.Notes
	if repeats := slices.DeleteFunc(slices.Clone(notes), func(n Note) bool { return !n.isLikewise() }); e.Cause != "" && len(repeats) > maxRepeats {
		notes = append(slices.DeleteFunc(slices.Clone(notes), Note.isLikewise), Likewise(repeats[0].Pos, fmt.Sprintf("here and in %d more places", len(repeats)-1)))
	}
	for _, n := range notes {
		fmt.Fprintf(&b, "\n\t%s: %s", n.Pos, n.Msg)
	}
	return b.String()
}

// SortErrors puts errs in source order and drops repeats. Of those with one cause it keeps the first, which lists the other places.
func SortErrors(errs []Error) (list []Error) {
	slices.SortStableFunc(errs, func(a, b Error) int {
		return cmp.Or(a.Pos.Compare(b.Pos), cmp.Compare(a.Msg, b.Msg))
	})
	first := map[string]int{}
	for _, e := range slices.CompactFunc(errs, func(a, b Error) bool { return a.Pos == b.Pos && a.Msg == b.Msg }) {
		i, seen := first[e.Cause]
		if !seen || e.Cause == "" {
			first[e.Cause], list = len(list), append(list, e)
			continue
		}
		what, _, _ := strings.Cut(e.Msg, "; ")
		for _, n := range append([]Note{Likewise(e.Pos, what)}, e.Notes...) {
			if !slices.Contains(list[i].Notes, n) {
				list[i].Notes = append(slices.Clip(list[i].Notes), n)
			}
		}
	}
	return list
}
