package solve

import "github.com/ecsgen/ecsgen/internal/analysis/effects/ir"

// poll records an operation on a channel that does not block.
func (s *solver) poll(at site, what Phrase, channel *node) {
	switch {
	case at.frame.trusted:
	case s.Lenient: // it may be how the code waits
		s.events = append(s.events, event{site: at, kind: ir.Waiting, Phrase: what})
	case at.frame.loop != nil:
		what.Aside = " in a parallel loop"
		s.events = append(s.events, event{site: at, kind: ir.Concurrency, Phrase: what})
	default:
		s.polls = append(s.polls, event{site: at, Phrase: what, addr: channel})
	}
}

// closesAtomically reports whether closing a channel at a site counts as no more than an atomic write of it. That
// cannot block, and it is how a library tells its watchers of a change. The user's own code is held to the forms of a poll.
func (s *solver) closesAtomically(at site) bool {
	return !s.Lenient && !at.frame.trusted && s.Foreign != nil && s.Foreign(at.frame.name.Pkg)
}

// reportPolls reports those of channels that were there before the entry, whose other end others may be at.
func (r *reporter) reportPolls() {
	for _, e := range r.polls {
		for _, p := range e.pointers() {
			if p.obj.root != nil {
				r.emit(e, Effect{Kind: ir.Poll, Place: placeOf(p)})
				r.vary(e.site, Effect{Kind: ir.Varying, Phrase: Phrase{Text: ir.PollsChannel}})
			}
		}
	}
}
