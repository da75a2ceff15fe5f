package derive

import (
	"fmt"
	"go/types"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/library"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/solve"
)

// Facts is a set of sentences about a call. Its arguments are a, b, c… and its results r, r2…,
// as in a model; "a.buf" is what that field refers to, "a*" what an element does, and
// "a.Read:a" and "a.Read:r" are the first argument and result of a call of that method.
//
//	writes a.buf                 perhaps with sync/atomic
//	assigns a.buf                without it
//	calls a.Write
//	keeps b in a.s               a reference to b is stored in, or behind, that field
//	r is a, r reaches a          the same, for a result or for what a callback is given
//	a escapes to reflect.ValueOf
//	assigns variable time.local
//	is unknown: …                code that cannot be followed, or too much of it
type Facts map[string]bool

// Beyond returns, in order, the facts that other lacks.
func (f Facts) Beyond(other Facts) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(f)), func(fact string) bool { return other[fact] })
}

// Observe returns the facts of a call of fn, by its source.
func (s *Source) Observe(fn *types.Func) Facts { return s.observe(fn, s.Summary, s.Model) }

// ObserveModel returns the facts of a call of fn, by the models that find returns.
func (s *Source) ObserveModel(fn *types.Func, find func(ir.Name) (library.Model, bool)) Facts {
	return s.observe(fn, func(string) *ir.Summary { return nil }, find)
}

// A formatter finds no methods on a probe. So it is made a call of one, named like the formatter.
var formatting = regexp.MustCompile(`\b(format|log|marshal)\(`)

func (s *Source) observe(fn *types.Func, summary func(string) *ir.Summary, find func(ir.Name) (library.Model, bool)) Facts {
	h := &harness{source: s, pkg: fn.Pkg(), structs: map[string]string{}, given: Facts{}, behind: map[string][]string{}, frozen: map[string]bool{}}
	methods := map[string]library.Model{}
	model := func(name ir.Name) (library.Model, bool) {
		if name.Pkg != probePackage {
			m, ok := find(name)
			return library.Model(formatting.ReplaceAllString(string(m), `call("`+probePackage+`", "$1", `)), ok
		}
		number, ident, isMethod := strings.Cut(name.Ident, ".")
		if !isMethod {
			return library.Model(fmt.Sprintf("having(a, %q).%[1]s()", name.Ident)), true
		}
		if methods[name.Ident] == "" {
			i, _ := strconv.Atoi(number) // the harness wrote it
			methods[name.Ident] = h.method(h.probes[i], ident)
		}
		return methods[name.Ident], true
	}
	facts := Facts{}
	for _, e := range solve.Solve(solve.Query{Entry: h.entry(fn), Summary: summary, Model: model}) {
		for _, fact := range h.facts(e) {
			facts[fact] = true
		}
	}
	maps.DeleteFunc(facts, func(fact string, _ bool) bool { return h.given[fact] })
	return facts
}

func keeps(region, holder string) string { return "keeps " + region + " in " + holder }

// facts words an effect.
func (h *harness) facts(e solve.Effect) []string {
	place := e.Place.Region
	switch e.Kind {
	case ir.Write, ir.AtomicWrite:
		switch {
		case e.Place.Origin == solve.Global && e.Kind == ir.Write:
			return []string{"assigns variable " + e.Place.Name.String()}
		case e.Place.Origin != solve.Region:
			return nil
		case strings.HasPrefix(place, callPrefix):
			return callFacts(place)
		case e.Kind == ir.Write:
			return []string{"writes " + place, "assigns " + place}
		}
		return []string{"writes " + place}
	case ir.Keep:
		if e.Kept.Origin == solve.Region && !h.frozen[e.Kept.Region] {
			return h.keepFacts(e)
		}
	case ir.UnknownCode, ir.UnknownTarget, ir.Incomplete:
		var in ir.Name
		if chain := e.Chain(); len(chain) > 0 {
			in = chain[len(chain)-1].In.Declared()
		}
		// With no region to pass on, unknown code can do nothing to an argument.
		if e.Kind == ir.Incomplete || len(h.given) > len(h.frozen) && !(slices.Contains(casts[in.Pkg], in.Ident) && strings.Contains(e.Text, "unsafe")) {
			return []string{fmt.Sprintf("is unknown: %s in %s.%s", e.Text, in.Pkg, in.Ident)}
		}
	}
	return nil
}

// callFacts adds to the call of a formatter those that it stands for.
func callFacts(call string) []string {
	facts := []string{call}
	for word, formatter := range map[string]ir.Formatter{"format": ir.Fmt, "log": ir.Slog, "marshal": ir.JSON} {
		if receiver, ok := strings.CutSuffix(call, "."+word); ok {
			for _, method := range library.FormatMethods[formatter] {
				facts = append(facts, receiver+"."+method)
			}
		}
	}
	return facts
}

func (h *harness) keepFacts(e solve.Effect) (facts []string) {
	kept, place := e.Kept.Region, e.Place.Region
	switch {
	case e.Place.Origin == solve.Global:
		return []string{keeps(kept, "variable "+e.Place.Name.String())}
	case e.Place.Origin == solve.Goroutine:
		return []string{keeps(kept, "a goroutine")}
	case e.Place.Origin != solve.Region:
		return nil
	case strings.HasPrefix(place, escapePrefix):
		return []string{kept + " " + place}
	}
	sink, isSink := strings.CutPrefix(place, sinkPrefix)
	if !isSink {
		field, _, _ := strings.Cut(string(e.Place.Trail+e.Route), "*")
		return []string{keeps(kept, location{place, field}.String())}
	}
	if e.Route == "*" {
		facts = append(facts, sink+" is "+kept)
	}
	for _, region := range h.reach(kept) {
		if !h.frozen[region] {
			facts = append(facts, sink+" reaches "+region)
		}
	}
	return facts
}
