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
		if p.Kind == model.ComponentParam && p.Write {
			written = append(written, p.Data)
		}
	}
	// reach judges an access to other entities than the one in hand.
	reach := func(p model.Param, d model.Data, write, disjoint bool) bool {
		switch {
		case write:
			reason = fmt.Sprintf("it writes %s through %s", r.show(d), p.Label())
			remedy = "only read through it, and send an event or a command for the write"
		case has(written, d) && !disjoint:
			reason = fmt.Sprintf("it reads %s through %s while it also writes it", r.show(d), p.Label())
			remedy = "read a copy that an earlier system makes, or a query whose filters exclude this system's entities"
		}
		return reason != ""
	}
	rows := sys.Rows()
	for _, p := range sys.Params {
		switch p.Kind {
		case model.ResourceParam:
			if p.Write && !p.Reduce {
				return "it writes the resource " + r.show(p.Data), "list the parameter in reduce=, or only read it"
			}
		case model.LookupParam:
			if reach(p, p.Data, p.Write, false) {
				return reason, remedy
			}
		case model.QueryParam:
			disjoint := rows.Disjoint(p.Query.Rows())
			for _, f := range p.Query.Fields {
				if !f.Entity && reach(p, f.Data, f.Write, disjoint) {
					return reason, remedy
				}
			}
		}
	}
	for _, d := range written {
		if d.References && !sys.Parallel {
			return fmt.Sprintf("it writes %s, which holds references that entities could share (parallel declares that nothing behind them is written)", r.show(d)), ""
		}
	}
	return "", ""
}
