package kernel

import (
	"cmp"
	"fmt"
	"go/token"
	"regexp"
	"slices"
	"strings"

	"github.com/ecsgen/ecsgen/internal/kernel/ir"
	"github.com/ecsgen/ecsgen/internal/kernel/regalloc"
)

// A Function is a kernel as Go code calls it. It takes a number of rows and then
// its Arguments, and returns how many of the first rows it has done. It leaves
// the others for the twin, and must leave any that fails a Check. It touches no
// memory beyond its rows and the tables' checked indices, and keeps no pointer.
type Function struct {
	Name string
	*ir.Kernel
	Rows, Done Argument
	Arguments  []Argument
}

// An Argument is a parameter or the result of a function.
type Argument struct {
	Name   string
	Offset int // from FP
	// Root is set for its address, which for a column is that of the first row.
	Root *ir.Root
	// Input is set for the value of one of the kernel's inputs.
	Input *ir.Value
}

// unfitForNames matches what the assembler or go vet would not take for a name.
var unfitForNames = regexp.MustCompile(`^[^A-Za-z]+|\W`)

// NewFunction lays out the arguments of k, and names them after the user's own.
func NewFunction(name string, k *ir.Kernel) Function {
	taken := map[string]bool{name: true, "g": true} // the only register that is not in capitals
	end := 0
	place := func(a Argument, want string, size int) Argument {
		want = cmp.Or(unfitForNames.ReplaceAllString(want, ""), "arg")
		want = strings.ToLower(want[:1]) + want[1:]
		a.Name, a.Offset = want, (end+size-1)/size*size
		for n := 2; taken[a.Name] || token.IsKeyword(a.Name); n++ {
			a.Name = fmt.Sprint(want, n)
		}
		taken[a.Name], end = true, a.Offset+size
		return a
	}
	f := Function{Name: name, Kernel: k, Rows: place(Argument{}, "rows", 8)}
	for _, r := range slices.Concat(k.Columns, k.Tables) {
		f.Arguments = append(f.Arguments, place(Argument{Root: r}, r.Name, 8))
	}
	for _, v := range k.Inputs {
		f.Arguments = append(f.Arguments, place(Argument{Input: v}, v.Hint(), int(v.Type.Size())))
	}
	f.Done = place(Argument{}, "done", 8)
	return f
}

// Text returns f in Go assembly, given its instructions and the size of their frame.
func (f Function) Text(insts []*regalloc.Inst, frame int) string {
	var b strings.Builder
	fmt.Fprintf(&b, "TEXT ·%s(SB), $%d-%d\n", f.Name, frame, f.Done.Offset+8)
	for _, i := range insts {
		fmt.Fprintln(&b, i)
	}
	return b.String()
}
