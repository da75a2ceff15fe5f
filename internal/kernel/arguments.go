package kernel

import (
	"fmt"
	"slices"
)

// Lanes is the number of rows that a kernel takes at a time.
const Lanes = 8

// Names in the signature of a compiled kernel.
const (
	RowsName = "rows"
	DoneName = "done"
)

// An Argument is a parameter of a compiled kernel: the address of Root, which
// for a column is that of its first row, or else the value of Input.
type Argument struct {
	Name  string
	Root  *Root
	Input *Value
}

// Arguments returns what a compiled kernel takes after the number of rows, an
// int that is at least Lanes. It returns, as an int, how many rows it has done:
// those before the first group that fails a Check, less the rows beyond the last
// whole group unless it can [Kernel.Overlap].
func (k *Kernel) Arguments() []Argument {
	var args []Argument
	for i, r := range k.Columns {
		args = append(args, Argument{Name: fmt.Sprint("column", i), Root: r})
	}
	for i, r := range k.Tables {
		args = append(args, Argument{Name: fmt.Sprint("table", i), Root: r})
	}
	for i, v := range k.Inputs {
		args = append(args, Argument{Name: fmt.Sprint("input", i), Input: v})
	}
	return args
}

// maxRestored bounds the bytes of a row that an overlapping group puts back.
const maxRestored = 64

// Overlap reports whether a run should end with a group that overlaps the one
// before, so that no rows are left over. The rows in both are then computed
// twice, and in between must get back what they had in the columns to restore:
// those with a field that is both loaded and stored.
func (k *Kernel) Overlap() (restore []*Root, ok bool) {
	loaded := map[*Place]bool{}
	var size int64
	Walk(k.Body, func(s Stmt) {
		switch s := s.(type) {
		case *Value:
			loaded[s.Place] = true
		case *Store:
			if slices.ContainsFunc(s.Fields, func(p *Place) bool { return loaded[p] }) {
				restore, size = append(restore, s.Column), size+s.Column.Size
			}
		}
	})
	return restore, size <= maxRestored && !slices.ContainsFunc(restore, func(r *Root) bool { return !r.Plain })
}

// Completes reports whether the compiled kernel always does all its rows.
func (k *Kernel) Completes() bool {
	_, overlaps := k.Overlap()
	return overlaps && Count[*Check](k.Body) == 0
}
