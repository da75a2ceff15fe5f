package decl

import (
	"go/ast"
	"go/token"
	"strings"

	"github.com/ecsgen/ecsgen/internal/model"
)

// An Outline is what syntax alone tells of some files' declarations. It serves
// before a package is type-checked, and for files that are not part of the build.
type Outline struct {
	// Directives are the places of those that call for output.
	Directives []model.Pos
	// Systems and Schedules tell whether there are directives of those kinds.
	Systems, Schedules bool
	// Instances is set if a system is a var.
	Instances bool
	// Faulty is set if a directive is malformed or misplaced.
	Faulty bool
	// Cgo is set if a file imports "C".
	Cgo bool
	// Names are all that the files declare at package level.
	Names []string
	// SystemNames are those of the systems, as "Move" or "Index.Add", and Conditions those in if=, less any package.
	SystemNames, Conditions []string
}

// ReadOutline returns the outline of files.
func ReadOutline(fset *token.FileSet, files ...*ast.File) Outline {
	r := &reader{Input: Input{Fset: fset}}
	var o Outline
	for _, f := range files {
		o.Cgo = o.Cgo || usesCgo(f)
		for _, s := range r.scan(f) {
			if s.keyword != trustKeyword {
				o.Directives = append(o.Directives, r.pos(s.pos))
			}
			o.Systems = o.Systems || s.keyword == systemKeyword
			o.Instances = o.Instances || s.variable != nil
			if s.variable != nil {
				o.SystemNames = append(o.SystemNames, s.variable.Names[0].Name)
			} else if s.keyword == systemKeyword {
				o.SystemNames = append(o.SystemNames, FuncIdent(s.fn))
			}
			for _, w := range s.values["if"] {
				o.Conditions = append(o.Conditions, w.text[strings.LastIndexAny(w.text, "!.")+1:])
			}
			o.Schedules = o.Schedules || s.keyword == scheduleKeyword
		}
		for id := range declarations(f) {
			o.Names = append(o.Names, id.Name)
		}
	}
	o.Faulty = len(r.errs) > 0
	return o
}
