package analysis

import (
	"cmp"
	"fmt"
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
	s.effects = all
	var violations []violation
	for _, e := range all {
		if v := s.judge(e); v.message != "" {
			violations = append(violations, violation{e, v, e.Chain()})
		}
	}
	slices.SortStableFunc(violations, func(a, b violation) int {
		return cmp.Or(cmp.Compare(rank(a.Effect), rank(b.Effect)), cmp.Compare(len(a.chain), len(b.chain)))
	})

	raised := map[findingKey]bool{}
	for _, o := range violations {
		var line findingKey
		if len(o.chain) > 0 {
			line.file, line.line = o.chain[0].Position.Filename, o.chain[0].Position.Line
		}
		t, misuse := line, line
		t.kind, t.about, misuse.kind = o.Kind, cmp.Or(o.about, o.message), ir.Use
		switch exit := s.moduleExit(o.chain); {
		case exit >= 0 && !s.lenient && !s.aboutOwnData(o.Effect):
			// One call into an engine can break every rule, hundreds of times over.
			t.kind, t.about, o.message = ir.UnknownCode, "another module", s.blameModule(o, exit)
			if exit+1 < len(o.chain)-1 {
				o.chain = slices.Delete(o.chain, exit+1, len(o.chain)-1)
			}
		case isUnknown(o.Effect):
			t.kind, t.about = ir.UnknownCode, ""
		case o.Kind == ir.Use:
			t = misuse
		}
		// A call on a foreign handle has other effects, which would only repeat the point.
		if raised[t] || raised[misuse] {
			continue
		}
		raised[t] = true
		f := s.finding(o.chain, o.message)
		if s.outside() && s.blamed[f.Pos] {
			continue
		}
		for _, note := range f.Notes {
			s.blamed[note.Pos] = s.blamed[note.Pos] || !s.outside()
		}
		f.fix = s.pointerFix(o.param)
		s.report(f)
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

func (c *checker) inModule(path string) bool { return c.Module == "" || within(path, c.Module) }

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

// blameModule words a violation in code that the user cannot change.
func (s *subject) blameModule(o violation, exit int) string {
	what, exclusive := o.Text+o.Aside, s.orExclusive()
	if o.Place.Origin == solve.Global {
		what, exclusive = "writes "+s.describe(o.Place), strings.Replace(exclusive, ",", oneWorld+",", 1)
	}
	return fmt.Sprintf("calls %s, which %s; %smove the call into a function marked //ecs:trust", o.chain[exit].Callee, what, exclusive)
}

// finding places a message at the line in the subject where a chain starts.
func (s *subject) finding(chain []solve.Step, message string) (f finding) {
	f.Error = model.Error{Pos: s.pos, Msg: s.who + " " + message}
	for i, step := range chain {
		note := model.Note{Pos: modelPos(step.Position), Msg: step.Text + s.spellName(step.Callee)}
		if step.In.Pkg == s.path {
			start, end := s.extent(step.Pos)
			note.Pos = s.position(start)
			if i == 0 {
				f.Pos, f.pos, f.end = note.Pos, start, end
			}
		}
		f.Notes = append(f.Notes, note)
	}
	if len(chain) == 1 && f.pos.IsValid() && chain[0].Callee == (ir.Name{}) {
		f.Notes = nil // it would repeat the message
	}
	return f
}
