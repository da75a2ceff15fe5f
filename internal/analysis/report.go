package analysis

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ecsgen/ecsgen/internal/analysis/effects"
	"github.com/ecsgen/ecsgen/internal/model"
)

// An offence is an effect that is not allowed.
type offence struct {
	effects.Effect
	verdict
	chain []effects.Step
}

// A topic is what a line gets no more than one finding about.
type topic struct {
	file  string
	line  int
	kind  effects.Kind
	about string
}

func isUnseen(e effects.Effect) bool {
	return e.Kind == effects.Unknown || e.Kind == effects.Untold || e.Kind == effects.Incomplete
}

// reportEffects reports the subject's offences, each by its shortest chain.
func (s *subject) reportEffects(all []effects.Effect) {
	var offences []offence
	for _, e := range all {
		if v := s.judge(e); v.message != "" {
			offences = append(offences, offence{e, v, e.Chain()})
		}
	}
	slices.SortStableFunc(offences, func(a, b offence) int {
		return cmp.Or(cmp.Compare(rank(a.Effect), rank(b.Effect)), cmp.Compare(len(a.chain), len(b.chain)))
	})

	raised := map[topic]bool{}
	for _, o := range offences {
		var line topic
		if len(o.chain) > 0 {
			line.file, line.line = o.chain[0].Position.Filename, o.chain[0].Position.Line
		}
		t, misuse := line, line
		t.kind, t.about, misuse.kind = o.Kind, cmp.Or(o.about, o.message), effects.Use
		switch exit := s.exit(o.chain); {
		case exit >= 0 && !s.lenient && !s.aboutOwnData(o.Effect):
			// One call into an engine can break every rule, hundreds of times over.
			t.kind, t.about, o.message = effects.Unknown, "another module", s.blameModule(o, exit)
			if exit+1 < len(o.chain)-1 {
				o.chain = slices.Delete(o.chain, exit+1, len(o.chain)-1)
			}
		case isUnseen(o.Effect):
			t.kind, t.about = effects.Unknown, ""
		case o.Kind == effects.Use:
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
func rank(e effects.Effect) int {
	switch {
	case e.Kind == effects.Use:
		return 0
	case e.Place.Origin == effects.Local:
		return 3
	case !e.Place.Trail.Behind():
		return 1
	}
	return 2
}

func (c *checker) inModule(path string) bool { return c.Module == "" || within(path, c.Module) }

// aboutOwnData reports whether the remedy for e lies in the user's declarations.
func (s *subject) aboutOwnData(e effects.Effect) bool {
	switch e.Place.Origin {
	case effects.Region, effects.Param, effects.Goroutine:
		return true
	case effects.Global:
		return s.inModule(e.Place.Name.Pkg) || e.Kind == effects.Keep && !e.Kept.Trail.Behind()
	}
	return e.Kind == effects.Keep || e.Kind == effects.Use || e.Kind == effects.SharedWrite || e.Kind == effects.SharedRead
}

// exit returns the step at which a chain leaves the user's module for good, or -1.
func (c *checker) exit(chain []effects.Step) int {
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

// blameModule words an offence in code that the user cannot change.
func (s *subject) blameModule(o offence, exit int) string {
	what := o.Text
	if o.Place.Origin == effects.Global {
		what = "writes " + s.describe(o.Place)
	}
	remedy := "move the call into a function marked //ecs:trust"
	if s.system != nil {
		remedy = "make the system exclusive, or " + remedy
	}
	return fmt.Sprintf("calls %s, which %s; %s", o.chain[exit].Callee, what, remedy)
}

// finding places a message at the line in the subject where a chain starts.
func (s *subject) finding(chain []effects.Step, message string) (f finding) {
	f.Error = model.Error{Pos: s.pos, Msg: s.who + " " + message}
	for i, step := range chain {
		note := model.Note{Pos: modelPos(step.Position), Msg: step.Text}
		if step.In.Pkg == s.path {
			start, end := s.extent(step.Pos)
			if note.Pos = s.position(start); i == 0 {
				f.Pos, f.pos, f.end = note.Pos, start, end
			}
		}
		if step.Callee.Pkg == s.path {
			note.Msg = strings.Replace(note.Msg, step.Callee.String(), step.Callee.Ident, 1)
		}
		f.Notes = append(f.Notes, note)
	}
	if len(chain) == 1 && f.pos.IsValid() && chain[0].Callee == (effects.Name{}) {
		f.Notes = nil // it would repeat the message
	}
	return f
}
