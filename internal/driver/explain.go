package driver

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/ecsgen/ecsgen/internal/graph"
	"github.com/ecsgen/ecsgen/internal/model"
)

// Formats are the forms in which Graph can print.
var Formats = []string{"dot", "mermaid", "json"}

// Graph prints the packages' schedules in one of the Formats. It writes no file.
func Graph(opts Options, format string, w io.Writer) error {
	return runPipeline(opts, func(r *run) error {
		schedules, err := r.schedules()
		if err != nil {
			return err
		}
		var data []byte
		switch format {
		case "mermaid":
			data = graph.Mermaid(schedules)
		case "json":
			data, err = graph.JSON(schedules)
		default:
			data = graph.Dot(schedules)
		}
		if err == nil {
			_, err = w.Write(data)
		}
		return err
	})
}

// schedules returns those of the named packages or, if they have none, those of
// the user's packages that they import.
func (r *run) schedules() ([]*graph.Schedule, error) {
	var named, others []*graph.Schedule
	for _, u := range r.order {
		if u.Named {
			named = append(named, u.schedules...)
		} else if u.Editable {
			others = append(others, u.schedules...)
		}
	}
	if named == nil {
		named = others
	}
	if named == nil {
		return nil, errors.New("no systems in " + strings.Join(r.Patterns, " ") + "; name a package that has some, or ./...")
	}
	return named, nil
}

// Explain prints what ecsgen makes of the named systems, or of all if there are
// no names. It writes no file.
func Explain(opts Options, names []string, w io.Writer) error {
	return runPipeline(opts, func(r *run) error {
		schedules, err := r.schedules()
		if err != nil {
			return err
		}
		var systems []*model.System
		places := map[*model.System][]place{}
		for _, s := range schedules {
			for _, nodes := range s.Phases {
				for i, n := range nodes {
					if places[n.System] == nil {
						systems = append(systems, n.System)
					}
					places[n.System] = append(places[n.System], place{s, nodes, i})
				}
			}
		}
		systems, err = systemsNamed(systems, names)
		if err != nil {
			return err
		}
		var texts [][]byte
		for _, sys := range systems {
			texts = append(texts, r.explain(sys, places[sys], len(names) > 0))
		}
		if len(names) == 0 {
			texts = append(texts, r.unscheduled(places)...)
			texts = append(texts, explainSaved(schedules)...)
		}
		_, err = w.Write(bytes.Join(texts, []byte("\n")))
		return err
	})
}

// unscheduled returns a note for each imported package whose systems have no place. One whose generic
// funcs the scheduled systems instantiate is there as a library, and has not been forgotten.
func (r *run) unscheduled(places map[*model.System][]place) (notes [][]byte) {
	libraries := map[string]bool{}
	for sys := range places {
		if sys.Instance != nil {
			libraries[sys.Instance.Func.Pkg] = true
		}
	}
	for _, u := range r.order {
		if u.model != nil && len(u.model.Systems) > 0 && places[u.model.Systems[0]] == nil && !libraries[u.Path] {
			notes = append(notes, fmt.Appendf(nil, "none of these schedules runs the systems of %s; if one should, add %s to its uses=\n", u.Path, u.model.Name))
		}
	}
	return notes
}

// explainSaved returns a note for each schedule that has the option saved.
func explainSaved(schedules []*graph.Schedule) (notes [][]byte) {
	for _, s := range schedules {
		if s.Decl.Saved {
			notes = append(notes, fmt.Appendf(nil, "schedule %s is saved: generation fails if a type that it uses cannot be written to a file\n", s.Decl.Name))
		}
	}
	return notes
}

// systemsNamed returns the systems with the given names, or all if there are none.
func systemsNamed(systems []*model.System, names []string) ([]*model.System, error) {
	if len(names) == 0 {
		return systems, nil
	}
	var picked []*model.System
	for _, name := range names {
		var known []string
		before := len(picked)
		for _, s := range systems {
			known = append(known, s.Name.String())
			if name == s.Name.Ident || name == s.Name.String() || name == s.Method {
				picked = append(picked, s)
			}
		}
		if len(picked) == before {
			return nil, fmt.Errorf("no system is named %s; the systems are %s", name, strings.Join(known, ", "))
		}
	}
	return picked, nil
}

// A place is where a schedule runs a system.
type place struct {
	schedule *graph.Schedule
	nodes    []graph.Node
	index    int
}

// explain describes one system, with its kernel in full if asked.
func (r *run) explain(sys *model.System, places []place, full bool) []byte {
	var b bytes.Buffer
	u := r.units[sys.Name.Pkg]
	fmt.Fprintf(&b, "%s (%s:%d)\n", sys.Name, r.short(sys.Pos.File), sys.Pos.Line)
	if sys.Instance != nil {
		fmt.Fprintf(&b, "  is %s\n", sys.Instance.From(sys.Name.Pkg))
	}
	fmt.Fprintf(&b, "  phase %s: %s\n", sys.Phase, strings.Join(graph.Traits(sys), ", "))
	explainWhen(&b, sys)
	r.explainDefaults(&b, sys)
	explainAccess(&b, sys)
	explainDisabled(&b, sys)
	r.explainHooks(&b, sys)
	if u.vetted != nil {
		for _, typ := range u.vetted.UnusedWrites[sys.Name.Ident] {
			explainUnusedWrite(&b, sys, typ)
		}
		for _, a := range u.vetted.Assumptions[sys.Name.Ident] {
			source := "shipped with ecsgen"
			if a.Pos.File != "" {
				source = fmt.Sprintf("%s:%d", r.short(a.Pos.File), a.Pos.Line)
			}
			fmt.Fprintf(&b, "  assumes %s (%s): %s\n", a.Text, source, a.Reason)
		}
	}
	for _, p := range places {
		p.explain(&b)
	}
	if sys.Split {
		b.WriteString("  split across workers, by chunk\n")
	} else {
		fmt.Fprintf(&b, "  not split: %s\n", sys.WhyNotSplit)
	}
	for line := range strings.Lines(strings.TrimSpace(r.explainSIMD(u, sys, full)) + "\n") {
		b.WriteString("  " + line)
	}
	return b.Bytes()
}

// explainWhen says what decides whether the system runs when its phase does.
func explainWhen(b *bytes.Buffer, sys *model.System) {
	for _, values := range model.ByState(sys.On) {
		verb := "becomes"
		if sys.Phase == model.Exit {
			verb = "stops being"
		}
		fmt.Fprintf(b, "  runs when %s\n", spellValues(sys, values, verb))
	}
	for _, values := range model.ByState(sys.In) {
		fmt.Fprintf(b, "  only while %s\n", spellValues(sys, values, "is"))
	}
	for _, c := range sys.Conditions {
		fmt.Fprintf(b, "  only if %s returns %t\n", c.Func.From(sys.Name.Pkg), !c.Negate)
	}
	if sys.Every > 0 {
		fmt.Fprintf(b, "  only when Elapsed has reached another multiple of %v\n", sys.Every)
	}
}

// spellValues returns a clause such as "Screen is Menu or Level", for values of one state.
func spellValues(sys *model.System, values []model.StateValue, verb string) string {
	var names []string
	for _, v := range values {
		names = append(names, v.Const.From(sys.Name.Pkg))
	}
	return values[0].State.Name.From(sys.Name.Pkg) + " " + verb + " " + strings.Join(names, " or ")
}

func explainAccess(b *bytes.Buffer, sys *model.System) {
	pkgPath := sys.Name.Pkg
	if sys.TakesWorld() {
		b.WriteString("  may read and write the whole world\n")
	}
	for _, p := range sys.Params {
		if note := p.Kind.Info().Note; note != "" {
			fmt.Fprintf(b, "  %s\n", note)
		}
	}
	for _, a := range sys.Accesses() {
		verb, scope := "reads", ""
		if a.Write {
			verb = "writes"
		}
		if a.Behind {
			scope = " and what its references reach"
		}
		if slices.ContainsFunc(sys.Params, func(p model.Param) bool { return p.Reduce && p.Label() == a.Via }) {
			scope += " by merging a value from each chunk"
		}
		if a.Rows == nil && a.Data.Kind.IsComponent() {
			scope += " on any entity"
		}
		fmt.Fprintf(b, "  %s %s%s (%s, %s)\n", verb, a.Data.Name.From(pkgPath), scope, a.Data.Kind, a.Via)
	}
	for _, f := range []struct {
		label string
		list  []model.Data
	}{{"with", sys.Filter.With}, {"without", sys.Filter.Without}, {"with any of", sys.Filter.Any}} {
		var names []string
		for _, d := range f.list {
			names = append(names, d.Name.From(pkgPath))
		}
		if names != nil {
			fmt.Fprintf(b, "  only entities %s %s\n", f.label, strings.Join(names, ", "))
		}
	}
}

func (p place) explain(b *bytes.Buffer) {
	s := p.schedule
	fmt.Fprintf(b, "  number %d of %d in %s.%s\n", p.index+1, len(p.nodes), s.Package().Name, s.Decl.Name)
	for _, e := range p.nodes[p.index].After {
		fmt.Fprintf(b, "    after %s: %s\n", s.Name(p.nodes[e.From]), e.Reason)
	}
	for _, n := range p.nodes[p.index+1:] {
		for _, e := range n.After {
			if e.From == p.index {
				fmt.Fprintf(b, "    before %s: %s\n", s.Name(n), e.Reason)
			}
		}
	}
}
