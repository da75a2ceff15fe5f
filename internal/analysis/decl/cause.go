package decl

import (
	"go/token"

	"github.com/ecsgen/ecsgen/internal/model"
)

// When a declaration is renamed, or loses its directive, every place that names it is wrong for
// one reason. That is one error, which lists the other places.

// An errorKey tells errors apart.
type errorKey struct {
	pos model.Pos
	msg string
}

// faultOf reports an error whose cause is what a name stands for, or fails to.
func (r *reader) faultOf(name string, pos token.Pos, format string, args ...any) {
	r.faultAt(name, r.pos(pos), format, args...)
}

func (r *reader) faultAt(name string, pos model.Pos, format string, args ...any) {
	e := model.Errorf(pos, format, args...)
	r.errs, r.causes[errorKey{e.Pos, e.Msg}] = append(r.errs, e), name
}

// byCause returns errs, which are sorted, with all but the first of each cause as notes on that one.
func (r *reader) byCause(errs []model.Error) (list []model.Error) {
	first := map[string]int{}
	for _, e := range errs {
		name := r.causes[errorKey{e.Pos, e.Msg}]
		if i, seen := first[name]; seen && name != "" {
			list[i].Notes = append(list[i].Notes, model.Note{Pos: e.Pos, Msg: "also names " + name})
			continue
		}
		first[name], list = len(list), append(list, e)
	}
	return list
}
