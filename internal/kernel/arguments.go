package kernel

import "fmt"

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
// every whole group of Lanes, up to the first that fails a Check.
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
