package model

import (
	"go/ast"
	"strings"
)

// IsOutput reports whether ecsgen wrote f: its [Header] is above the package clause, perhaps below a licence.
func IsOutput(f *ast.File) bool {
	for _, group := range f.Comments {
		if group.Pos() > f.Package {
			break
		}
		for _, c := range group.List {
			if strings.TrimSpace(c.Text) == "// "+Header {
				return true
			}
		}
	}
	return false
}
