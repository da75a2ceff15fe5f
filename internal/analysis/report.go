package analysis

import (
	"cmp"
	"fmt"
	"go/token"
	"slices"
	"strings"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/solve"
	"github.com/ecsgen/ecsgen/internal/model"
)

// A violation is an effect that is not allowed.
type violation struct {
	solve.Effect
	verdict
	chain []solve.Step
}

// A findingKey is what a line gets no more than one finding about.
type findingKey struct {
	file  string
	line  int
	kind  ir.Kind
	about string
}

func isUnknown(e solve.Effect) bool {
	return e.Kind == ir.UnknownCode || e.Kind == ir.UnknownTarget || e.Kind == ir.Incomplete
}

// reportEffects reports the subject's violations, each by its shortest chain.
func (s *subject) reportEffects(all []solve.Effect) {
	raised := map[findingKey]bool{}
	for _, v := range s.byLibraryCall(s.violations(all)) {
		s.violates = true
		var line findingKey
		if len(v.chain) > 0 {
			line.file, line.line = v.chain[0].Position.Filename, v.chain[0].Position.Line
		}
		t, misuse := line, line
		t.kind, t.about, misuse.kind = v.Kind, cmp.Or(v.about, v.message), ir.Use
		switch {
		case v.Kind == ir.Use:
			t = misuse
		case isUnknown(v.Effect) && v.about == "":
			t.kind, t.about = ir.UnknownCode, ""
		}
		// A call on a foreign handle has other effects, which would only repeat the point.
		if raised[t] || raised[misuse] {
			continue
		}
		raised[t] = true
		f := s.finding(v.chain, v.message)
		if s.outside() && s.blamed[f.Pos] {
			continue
		}
		for _, note := range f.Notes {
			s.blamed[note.Pos] = s.blamed[note.Pos] || !s.outside()
		}
		f.fix = s.pointerFix(v.param)
		s.reportOnce(f, s.sharedCause(v))
	}
}

// violations returns the effects that are not allowed, those that say most first.
func (s *subject) violations(all []solve.Effect) (list []violation) {
	for _, e := range all {
		if v := s.judge(e); v.message != "" {
			list = append(list, adviseOnWriter(violation{e, v, e.Chain()}))
		}
	}
	slices.SortStableFunc(list, func(a, b violation) int {
		return cmp.Or(cmp.Compare(rank(a.Effect), rank(b.Effect)), cmp.Compare(len(a.chain), len(b.chain)))
	})
	return list
}

// byLibraryCall leaves one violation for each call into another module.
func (s *subject) byLibraryCall(all []violation) (list []violation) {
	type callKey struct{ start, exit token.Position }
	type call struct {
		exit  int // in the chain of the first violation below it
		below []violation
	}
	var calls []*call
	known := map[callKey]*call{}
	for _, v := range all {
		exit := s.libraryCall(v)
		if exit < 0 {
			list = append(list, v)
			continue
		}
		key := callKey{v.chain[0].Position, v.chain[exit].Position}
		if known[key] == nil {
			known[key] = &call{exit: exit}
			calls = append(calls, known[key])
		}
		known[key].below = append(known[key].below, v)
	}
	for _, c := range calls {
		list = append(list, s.adviseOnLibrary(c.below, c.exit))
	}
	return list
}

// sharedCause returns the same for the violations that one change to a helper or one assumption mends, whichever systems have them, or "".
// The remedy for any other is in the system's own declaration or body.
func (s *subject) sharedCause(v violation) string {
	inHelper := len(v.chain) > 1 && s.system != nil
	if v.shared == "" && inHelper && (isUnknown(v.Effect) || v.Kind == ir.Concurrency || v.Kind == ir.Waiting || v.Kind == ir.Write && v.Place.Origin == solve.Global) {
		for _, step := range slices.Backward(v.chain[1:]) {
			if s.inModule(step.In.Pkg) {
				return fmt.Sprint(v.chain[0].Callee, step.Position, v.message)
			}
		}
	}
	return v.shared
}

// reportOnce reports f or, if a finding has its cause already, adds a note to that one.
func (c *checker) reportOnce(f finding, cause string) {
	if old := c.findingWithCause(cause); old != nil {
		old.addPlace(f.Pos, f.Msg[:strings.IndexAny(f.Msg+";", ",;")])
		return
	}
	f.cause = cause
	c.report(f)
}

// findingWithCause returns the finding that has a cause, or nil. None has the cause "".
func (c *checker) findingWithCause(cause string) *finding {
	i := slices.IndexFunc(c.unit.findings, func(f finding) bool { return f.cause == cause })
	if cause == "" || i < 0 {
		return nil
	}
	return &c.unit.findings[i]
}

// addPlace notes that the finding's cause shows at another place too.
func (f *finding) addPlace(pos model.Pos, what string) {
	if !f.ShowsAt(func(at model.Pos) bool { return at == pos }) {
		f.Notes = append(f.Notes, model.Likewise(pos, what))
	}
}

// rank puts first the effects that say most about a line.
func rank(e solve.Effect) int {
	switch {
	case e.Kind == ir.Use:
		return 0
	case e.Place.Origin == solve.Local:
		return 3
	case !e.Place.Trail.Behind():
		return 1
	}
	return 2
}

func (c *checker) inModule(path string) bool { return c.Module == "" || ir.Within(path, c.Module) }

// aboutOwnData reports whether the remedy for e lies in the user's declarations.
func (s *subject) aboutOwnData(e solve.Effect) bool {
	switch e.Place.Origin {
	case solve.Region, solve.Param, solve.Goroutine, solve.Assumed:
		return true
	case solve.Global:
		return s.inModule(e.Place.Name.Pkg) || e.Kind == ir.Keep && !e.Kept.Trail.Behind()
	}
	return e.Kind == ir.Keep || e.Kind == ir.Use || e.Kind == ir.SharedWrite || e.Kind == ir.SharedRead
}

// moduleExit returns the step at which a chain leaves the user's module for good, or -1.
func (c *checker) moduleExit(chain []solve.Step) int {
	for i, step := range slices.Backward(chain) {
		if c.inModule(step.In.Pkg) {
			if i == len(chain)-1 {
				break
			}
			return i
		}
	}
	return -1
}

// finding places a message at the line in the subject where a chain starts.
func (s *subject) finding(chain []solve.Step, message string) (f finding) {
	f.Error = model.Error{Pos: s.pos, Msg: s.who + " " + message}
	placed := s.placed
	for _, step := range chain {
		note := model.Note{Pos: modelPos(step.Position), Msg: step.Text + s.spellName(step.Callee)}
		if step.In.Pkg == s.path {
			start, end := s.extent(step.Pos)
			note.Pos = s.position(start)
			if !placed {
				placed, f.Pos, f.pos, f.end = true, note.Pos, start, end
			}
		}
		f.Notes = append(f.Notes, note)
	}
	if len(chain) == 1 && f.pos.IsValid() && chain[0].Callee == (ir.Name{}) {
		f.Notes = nil // it would repeat the message
	}
	return f
}
