// Package templates turns a package's model into Go source, one file for each
// thing emitted. It is not public API.
package templates

import (
	"slices"

	"github.com/ecsgen/ecsgen/internal/model"
)

// A File is generated source, named relative to its package's directory.
type File struct {
	Name string
	Data []byte
}

// unused returns base, lengthened until the user's package has no such name.
func unused(pkg *model.Package, base string) string {
	for {
		if _, taken := slices.BinarySearch(pkg.Scope, base); !taken {
			return base
		}
		base += "_"
	}
}
