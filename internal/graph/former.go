package graph

import (
	"go/token"
	"strings"

	"github.com/ecsgen/ecsgen/internal/model"
)

// checkFormerNames reports each name in a was= that would give two of the schedule's systems one past.
func (s *Schedule) checkFormerNames() (errs []model.Error) {
	var systems []*model.System
	for _, p := range s.Packages {
		systems = append(systems, p.Systems...)
	}
	var earlier []former
	for _, sys := range systems {
		for _, was := range sys.Was {
			f := former{was, sys}
			errs, earlier = append(errs, f.clashes(systems, earlier)...), append(earlier, f)
		}
	}
	return errs
}

// A former is a name in the was= of a system.
type former struct {
	model.FormerName
	heir *model.System
}

// denotes reports whether f is the name ident in the package of owner.
func (f former) denotes(owner model.Name, ident string) bool {
	return f.Text == ident && f.heir.Name.Pkg == owner.Pkg || f.Text == owner.PkgName+"."+ident || f.Text == owner.Pkg+"."+ident
}

// same reports whether two names are those of one system.
func (f former) same(g former) bool {
	qualified := strings.Contains(f.Text, ".") && !token.IsExported(f.Text)
	return qualified && f.Text == g.Text || f.denotes(g.heir.Name, g.Text) || g.denotes(f.heir.Name, f.Text)
}

// clashes returns the first thing that is wrong with f, if anything is.
func (f former) clashes(systems []*model.System, earlier []former) []model.Error {
	name := func(sys *model.System) string { return sys.Name.From(f.heir.Name.Pkg) }
	report := func(note model.Note, format string, args ...any) []model.Error {
		err := model.Errorf(f.Pos, format, args...)
		err.Notes = []model.Note{note}
		return []model.Error{err}
	}
	for _, sys := range systems {
		switch {
		case !f.denotes(sys.Name, sys.Name.Ident):
		case sys == f.heir:
			return []model.Error{model.Errorf(f.Pos, "was=%s is the name that system %s has now; remove it, or if the system has moved, "+
				"give its old package, as in was=old.%s", f.Text, name(sys), sys.Name.Ident)}
		default:
			return report(model.Note{Pos: sys.Pos, Msg: "declares " + name(sys)},
				"system %s has was=%s, a name that is still in use, so a save would not say which of the two it means; rename system %s, or remove the option",
				name(f.heir), f.Text, name(sys))
		}
	}
	for _, g := range earlier {
		if g.heir != f.heir && f.same(g) {
			return report(model.Note{Pos: g.Pos, Msg: name(g.heir) + " has was=" + g.Text},
				"systems %s and %s both have was=%s, but only one can carry on from it; remove it from one", name(g.heir), name(f.heir), f.Text)
		}
	}
	return nil
}
