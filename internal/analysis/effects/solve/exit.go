package solve

import (
	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
)

// One call into an engine or a codec can lead to more code than all the user's own. So the
// solver keeps count of such calls, to stop following one that is lost, and to name one that is too large.

// An exit is a call from the user's code into [Query.Foreign] code.
type exit struct {
	site
	frames int  // how many it has led to
	lost   bool // it has led to code that cannot be seen, so more of it can only repeat the point
}

// exitFor returns the exit that a call from at to a function is part of, or nil.
func (s *solver) exitFor(at site, callee ir.Name) *exit {
	if at.frame.exit != nil || s.Foreign == nil || at.frame.summary == nil || !s.Foreign(callee.Pkg) {
		return at.frame.exit
	}
	if s.exits[at.op] == nil {
		if s.exits == nil {
			s.exits = map[*ir.Op]*exit{}
		}
		s.exits[at.op] = &exit{site: at}
	}
	return s.exits[at.op]
}

// noteUnknown gives up the exit that leads to f, a function with code that cannot be seen.
func (s *solver) noteUnknown(f *frame) {
	if f.exit != nil && !s.Lenient && s.Foreign(f.name.Pkg) {
		f.exit.lost = true
	}
}

// smallExit is the number of frames up to which a lost exit is followed all the same. That costs
// little, and may show a plain write, which no assumption should be offered to hide.
const smallExit = 32

func (f *frame) isLost() bool { return f.exit != nil && f.exit.lost && f.exit.frames > smallExit }

// heaviest returns the call that has led to most of the frames, if one has.
func (s *solver) heaviest() (site, bool) {
	for _, e := range s.exits {
		if 2*e.frames > s.frames {
			return e.site, true
		}
	}
	return site{}, false
}

// trustsForeign reports whether a trusted function has led to other modules' code.
func (s *solver) trustsForeign() bool {
	for _, e := range s.exits {
		if e.frame.trusted {
			return true
		}
	}
	return false
}
