package analysis

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/library"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/solve"
)

// A bareWrite is where set-up code gives a logger that takes no lock a writer that takes none.
type bareWrite struct {
	Site    site
	Library library.BareLogger
}

// bareLogging returns what a footprint has of such loggers. Code that runs alone may log as it likes.
func (s *subject) bareLogging(traced solve.Footprint) (logs []library.BareLogger, writes []bareWrite) {
	if !s.lenient {
		return traced.LogsBare, nil
	}
	for _, w := range traced.BareWrites {
		writes = append(writes, bareWrite{s.siteOf(w.Effect), w.Library})
	}
	return nil, writes
}

// checkBareLoggers reports each bareWrite that two workers may come to at once. It takes a library's loggers for one.
func (w *whole) checkBareLoggers() {
	for _, write := range w.bareWrites {
		var logging []touch
		for _, sys := range w.systems {
			if slices.Contains(sys.Footprint.LogsBare, write.Library) {
				logging = append(logging, touch{access: access{AccessMode: solve.AccessMode{Writes: true}}, system: sys})
			}
		}
		for _, a := range logging {
			if i := slices.IndexFunc(logging, func(b touch) bool { return w.atOnce(a, b) }); i >= 0 {
				w.reportRace(fmt.Sprintf("%s gives a %s logger a writer that takes no lock, so system %s writes it by logging %s; wrap the writer in %s",
					w.spellFunc(write.Site), write.Library.Name, a.system.System.From(w.path), w.meanwhile(a, logging[i]), write.Library.Wrapper), step{write.Site, "sets it up"})
				break
			}
		}
	}
}

// adviseOnWriter mends the advice on a write to a logger's field Out, whose lock is not seen. A logger cannot be cloned.
func adviseOnWriter(v violation) violation {
	logs := slices.ContainsFunc(v.chain, func(step solve.Step) bool { return library.HidesLock(step.Callee) })
	if fault, _, ok := strings.Cut(v.message, "; "); ok && logs && v.Kind == ir.Write && strings.Contains(string(v.Place.Trail), "*Out.") {
		v.message, v.param = fault+"; give each logger its writer with SetOutput, not in the field Out, so that the logger's lock is seen", nil
	}
	return v
}
