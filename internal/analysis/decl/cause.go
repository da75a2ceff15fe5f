package decl

import (
	"go/token"
	"strings"

	"github.com/ecsgen/ecsgen/internal/model"
)

// When a declaration is renamed, or loses its directive, every place that names it is wrong for
// one reason. Those errors are given one cause, so that they are shown as one.

// faultOf reports an error whose cause is what a name, as it is written at pos, stands for or fails to.
func (r *reader) faultOf(name string, pos token.Pos, format string, args ...any) {
	r.faultAt(r.qualified(name, pos), r.pos(pos), format, args...)
}

func (r *reader) faultAt(cause string, pos model.Pos, format string, args ...any) {
	e := model.Errorf(pos, format, args...)
	e.Cause = cause
	r.errs = append(r.errs, e)
}

// qualified returns a name, as it is written at pos, after the import path of its package.
func (r *reader) qualified(name string, pos token.Pos) string {
	if prefix, rest, ok := strings.Cut(name, "."); ok {
		if found := r.packagesNamed(r.fileAt(pos), prefix); len(found) == 1 {
			return found[0].Path() + "." + rest
		}
	}
	return r.pkg.Path + "." + name
}
