package decl

import (
	"fmt"

	"github.com/ecsgen/ecsgen/internal/model"
)

// whyNotSplit returns what keeps a system's chunks on one worker, with the way
// round it, or "" if nothing does.
func (r *reader) whyNotSplit(sys *model.System) (reason, remedy string) {
	switch {
	case sys.Mode == model.Once:
		return "it runs once", "take per-entity or chunk parameters, or drop parallel"
	case sys.Exclusive:
		return "it is exclusive", "drop one of the two"
	case sys.Serial:
		return "it is marked serial", "drop one of the two"
	}
	var written []model.Data
	for _, p := range sys.Params {
		if p.Kind.Info().Scope == model.OwnRows && p.Write {
			written = append(written, p.Data)
		}
	}
	for _, p := range sys.Params {
		switch p.Kind.Info().Split {
		case model.Splits:
		case model.SplitsIfRead:
			if p.Write && !p.Reduce {
				return fmt.Sprintf("it writes the %s %s", p.Data.Kind, r.show(p.Data)), "list the parameter in reduce=, or only read it"
			}
		case model.SplitsIfApart:
			for _, a := range sys.AccessesBy(p, p.Label()) {
				if a.Write {
					return fmt.Sprintf("it writes %s through %s", r.show(a.Data), a.Via),
						"only read through it, and send an event or a command for the write"
				}
				if a.Value && has(written, a.Data) && !sys.Rows().Disjoint(a.Rows) {
					return fmt.Sprintf("it reads %s through %s while it also writes it", r.show(a.Data), a.Via),
						"read a copy that an earlier system makes, or a query whose filters exclude this system's entities"
				}
			}
		default:
			panic(p.Kind.Info().Noun + " has no rule for splitting")
		}
	}
	for _, d := range written {
		if d.References && !d.Handles && !sys.Parallel {
			return fmt.Sprintf("it writes %s, which holds references that entities could share (parallel declares that nothing behind them is written)", r.show(d)), ""
		}
	}
	return "", ""
}
