// Package amd64 compiles kernels to Go assembly for AVX2.
//
// A function takes eight rows at a time, one to a lane. A value of up to 32
// bits is one register; small integers are kept extended, and a bool is all
// ones or all zeros. A 64-bit value is two registers, rows 0 to 3 and 4 to 7.
// The 32-bit lanes hold the rows in the order of rowOf, which is the one that
// AVX2's shuffles, confined to each half of a register, make of those two.
package amd64

import (
	"fmt"
	"go/build/constraint"
	"strings"

	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/printer"

	"github.com/ecsgen/ecsgen/internal/kernel"
)

// rowOf maps a lane to its row, and also a row to its lane.
var rowOf = [kernel.Lanes]int{0, 1, 4, 5, 2, 3, 6, 7}

// A Function is a kernel, and the name that Go code declares it by, with the
// parameters of [kernel.Kernel.Arguments].
type Function struct {
	Name   string
	Kernel *kernel.Kernel
}

// File returns an assembly file that starts with the comment header, builds
// under the //go:build expression tags, and defines the functions.
func File(header, tags string, functions []Function) ([]byte, error) {
	expr, err := constraint.Parse("//go:build " + tags)
	if err != nil {
		return nil, fmt.Errorf("build constraint %q: %w", tags, err)
	}
	var b strings.Builder
	fmt.Fprintf(&b, "// %s\n\n//go:build %s\n", header, expr)
	for _, f := range functions {
		text, err := Text(f)
		if err != nil {
			return nil, err
		}
		b.WriteString("\n" + text)
	}
	return []byte(b.String()), nil
}

// Text returns the assembly of one function.
func Text(f Function) (string, error) {
	c := compile(f.Kernel)
	fn := ir.NewFunction(f.Name)
	fn.SetSignature(c.signature)
	fn.AllocLocal(c.allocate(fn))

	file := ir.NewFile()
	file.AddSection(fn)
	text, err := printer.NewGoAsm(printer.Config{}).Print(file)
	if err != nil {
		return "", fmt.Errorf("printing the assembly of %s: %w", f.Kernel.System, err)
	}
	// avo starts with a header of its own.
	_, body, _ := strings.Cut(string(text), "\n\n")
	return strings.TrimRight(body, "\n") + "\n", nil
}
