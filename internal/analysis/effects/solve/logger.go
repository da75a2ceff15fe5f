package solve

import (
	"slices"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/library"
)

// A BareWrite is one that the writer of a logger makes with no lock, where the logger takes none either.
type BareWrite struct {
	Effect
	Library library.BareLogger
}

// noteLogging records a call that prints through a logger.
func (c *call) noteLogging(callee ir.Name) {
	if c.Footprint == nil {
		return
	}
	c.Footprint.Logs = c.Footprint.Logs || library.Logs(callee)
	if by, ok := library.LogsBare(callee); ok && !c.frame.trusted && !slices.Contains(c.Footprint.LogsBare, by) {
		c.Footprint.LogsBare = append(c.Footprint.LogsBare, by)
	}
}

// listBareWrites lists the first such write for each library.
func (t *tracer) listBareWrites() {
	for _, e := range t.events {
		by, setUp := bareLoggerOf(e.frame)
		listed := func(w BareWrite) bool { return w.Library == by }
		if e.kind != ir.Write || setUp == nil || slices.ContainsFunc(t.Footprint.BareWrites, listed) {
			continue
		}
		if slices.ContainsFunc(e.pointers(), func(p ref) bool { return !p.obj.frame.isBelow(setUp) }) {
			t.Footprint.BareWrites = append(t.Footprint.BareWrites, BareWrite{Effect{Kind: ir.Write, site: e.site}, by})
		}
	}
}

// bareLoggerOf returns the frame that sets up such a logger, if it leads to f with no lock or trust on the way.
func bareLoggerOf(f *frame) (library.BareLogger, *frame) {
	for ; f != nil && !f.locks && !f.trusted; f = f.caller.frame {
		if by, ok := library.SetsUpBareLogger(f.name); ok {
			return by, f
		}
	}
	return library.BareLogger{}, nil
}

// isBelow reports whether f is top, or one that it has led to.
func (f *frame) isBelow(top *frame) bool {
	return f != nil && (f == top || f.caller.frame.isBelow(top))
}
