package graph

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/internal/model"
)

func name(s string) model.Name {
	pkg, ident, ok := strings.Cut(s, ".")
	if !ok {
		pkg, ident = "game", s
	}
	return model.Name{Pkg: pkg, PkgName: pkg, Ident: ident}
}

// data makes a type whose nature follows from its name.
func data(s string) model.Data {
	d := model.Data{Name: name(s), Kind: model.Plain, Enableable: s == "On"}
	switch s {
	case "Res":
		d.Kind = model.Resource
	case "Ev":
		d.Kind = model.Event
	case "Floats", "Floats2":
		d.References, d.Reaches = true, []string{"float32"}
	case "Vecs":
		d.References, d.Reaches, d.Interior = true, []string{"vec"}, []string{"float32"}
	case "Ints":
		d.References, d.Reaches = true, []string{"int"}
	case "Iface":
		d.References, d.Reaches = true, []string{model.AnyMemory}
	}
	return d
}

// parse makes a system from its name and words such as w:Pos, r:Vel and after:Move.
func parse(line string, n int) *model.System {
	words := strings.Fields(line)
	s := &model.System{Name: name(words[0]), Phase: model.Update, Mode: model.EachEntity, Pos: model.Pos{File: "a.go", Line: n, Col: 1}}
	for _, w := range words[1:] {
		key, arg, _ := strings.Cut(w, ":")
		d := data(arg)
		switch key {
		case "r", "w":
			p := model.Param{Kind: d.Kind.Info().Param, Data: d, Write: key == "w"}
			switch {
			case d.Kind == model.Event && p.Write:
				p.Kind = model.EventWriterParam
			case d.Kind == model.Event:
				p.Kind = model.EventReaderParam
			}
			s.Params = append(s.Params, p)
		case "lookup":
			s.Params = append(s.Params, model.Param{Kind: model.LookupParam, Data: d})
		case "with":
			s.Filter.With = append(s.Filter.With, d)
		case "without":
			s.Filter.Without = append(s.Filter.Without, d)
		case "changed":
			s.Changed = append(s.Changed, d)
		case "after":
			s.After = append(s.After, model.Order{System: d.Name, Pos: s.Pos})
		case "before":
			s.Before = append(s.Before, model.Order{System: d.Name, Pos: s.Pos})
		case "was":
			s.Was = append(s.Was, model.FormerName{Text: arg, Pos: s.Pos})
		case "file":
			s.Pos.File = arg + ".go"
		case "last":
			s.Last = true
		case "sync":
			s.Sync = true
		case "exclusive":
			s.Exclusive = true
		case "parallel":
			s.Parallel = true
		default:
			panic(w)
		}
	}
	return s
}

// build makes package game from the systems, of which those named lib.X go in package lib.
func build(decl model.Schedule, systems ...string) (*Schedule, []model.Error) {
	decl.Name, decl.Uses = "Game", []string{"lib"}
	packages := map[string]*model.Package{
		"game": {Path: "game", Name: "game", Schedules: []*model.Schedule{&decl}},
		"lib":  {Path: "lib", Name: "lib"},
	}
	for i, line := range systems {
		s := parse(line, i+1)
		packages[s.Name.Pkg].Systems = append(packages[s.Name.Pkg].Systems, s)
	}
	list, errs := Build(packages["game"], func(path string) *model.Package { return packages[path] })
	return list[0], errs
}

// outline lists the update phase in order, each system with those that it waits for.
func outline(s *Schedule) string {
	var parts []string
	nodes := s.Phases[model.Update]
	for _, n := range nodes {
		part := s.Name(n)
		for _, e := range n.After {
			part += "<" + s.Name(nodes[e.From])
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, " ")
}

func TestOrderAndEdges(t *testing.T) {
	dataflow, strict := model.Schedule{Dataflow: true}, model.Schedule{Strict: true}
	for _, c := range []struct {
		name, systems, want string
		decl                model.Schedule
	}{
		{name: "readers overlap", systems: "A w:P; B r:P; C r:P; D w:P", want: "A B<A C<A D<B<C"},
		{name: "disjoint rows", systems: "A w:P with:T; B w:P without:T; C r:P", want: "A B C<A<B"},
		{name: "enableable proves nothing", systems: "A w:P with:On; B w:P without:On", want: "A B<A"},
		{name: "enableable filter reads", systems: "A w:On; B r:P without:On", want: "A B<A"},
		{name: "resources are not exempt", systems: "A w:Res with:T; B w:Res without:T", want: "A B<A"},
		{name: "lookups are not exempt", systems: "A w:P with:T; B lookup:P without:T", want: "A B<A"},
		{name: "change filters are not exempt", systems: "A w:P with:T; B changed:P without:T", want: "A B<A"},
		{name: "events", systems: "A w:Ev; B w:Ev; C r:Ev; D r:Ev; E w:Ev", want: "A B C<A<B D<A<B E<C<D"},
		{name: "references", systems: "A w:Floats; B r:Floats2; C r:Ints; D r:Vecs; E r:Iface", want: "A B<A C D<A E<A"},
		{name: "references ignore filters", systems: "A w:Ints with:T; B r:Ints without:T", want: "A B<A"},
		{name: "parallel writes nothing behind", systems: "A w:Floats parallel; B r:Floats2", want: "A B"},
		{name: "barriers", systems: "A; B; C sync; D; E exclusive; F", want: "A B C<A<B D<C E<D F<E"},
		{name: "after moves down", systems: "A after:C; B; C; D", want: "B C A<C D"},
		{name: "before moves up", systems: "A; B; C; D before:B", want: "A D B<D C"},
		{name: "used packages come first", systems: "A w:P; lib.X w:P; lib.Y w:P; B before:lib.X", want: "B lib.X<B lib.Y<lib.X A<lib.Y"},
		{name: "last", systems: "A w:P last; B w:P; lib.X w:P last; lib.Y", want: "lib.Y B lib.X<B A<lib.X"},
		{name: "after beats last", systems: "A after:lib.X; B; lib.X last", want: "B lib.X A<lib.X"},
		{name: "last beats dataflow", decl: dataflow, systems: "A w:P last; B r:P; C r:Q last; D w:Q last", want: "B A<B D C<D"},
		{name: "strict by last", decl: strict, systems: "A w:P last; B w:P file:b", want: "B A<B"},
		{name: "a dropped package binds nothing", systems: "A after:gone.X; B", want: "A B"},
		{name: "dataflow", decl: dataflow, systems: "A r:P w:Q; B w:P r:V; C w:V; D w:V r:Ev; E w:Ev", want: "C E D<C<E B<D A<B"},
		{name: "options beat dataflow", decl: dataflow, systems: "Save r:P w:Q before:Mid; Mid; Move w:P after:Mid", want: "Save Mid<Save Move<Mid"},
		{name: "strict within a file", decl: strict, systems: "A w:P; B w:P; C w:Q file:b; lib.X w:P file:b", want: "lib.X A<lib.X B<A C"},
		{name: "strict by a chain", decl: strict, systems: "A w:P; B; C w:P file:b after:B", want: "A B C<A<B"},
	} {
		t.Run(c.name, func(t *testing.T) {
			s, errs := build(c.decl, strings.Split(c.systems, ";")...)
			require.Empty(t, errs)
			assert.Equal(t, c.want, outline(s))
		})
	}
}

func TestErrors(t *testing.T) {
	text := func(decl model.Schedule, systems ...string) string {
		_, errs := build(decl, systems...)
		return fmt.Sprint(errs)
	}
	assert.Equal(t, `[a.go:2:1: ordering cycle in phase update: A -> B -> C -> A; remove one of these options
	a.go:3:1: B has after=A
	a.go:3:1: B has before=C
	a.go:2:1: A has after=C a.go:5:1: ordering cycle in phase update: D -> E -> D; remove one of these options
	a.go:6:1: E has after=D
	a.go:5:1: D has after=E]`,
		text(model.Schedule{}, "Z after:A", "A after:C", "B after:A before:C", "C", "D after:E", "E after:D"))

	got := text(model.Schedule{Dataflow: true}, "A w:P r:V", "B w:V r:P")
	assert.Contains(t, got, "A -> B -> A; order=dataflow")
	assert.Contains(t, got, "A writes P and B reads it")
	assert.Contains(t, got, "B writes V and A reads it")

	assert.Equal(t, "[b.go:2:1: schedule Game is strict, and only the names of their files order A before B; give B after=A or before=A\n\ta.go:1:1: both write P]",
		text(model.Schedule{Strict: true}, "A w:P", "B w:P file:b"))
}

func TestStrictListsEveryPairAtOnce(t *testing.T) {
	_, errs := build(model.Schedule{Strict: true}, "A w:P", "B w:P file:b", "C w:P file:c")
	require.Len(t, errs, 2)
	assert.Contains(t, errs[1].Msg, "order A, B before C; give C after=A,B or before=A,B")
	assert.Len(t, errs[1].Notes, 2)
}

func TestRenderings(t *testing.T) {
	s, _ := build(model.Schedule{}, "lib.X w:P", "B r:P sync")
	list := []*Schedule{s}
	assert.Equal(t, "// "+model.Header+`

digraph schedules {
	node [shape=box];
	subgraph cluster_s0_update {
		label="game.Game: update";
		s0_update_0 [label="lib.X\nper entity"];
		s0_update_1 [label="B\nper entity, sync"];
		s0_update_0 -> s0_update_1 [label="lib.X writes P and B reads it"];
	}
}
`, string(Dot(list)))
	assert.Contains(t, string(Mermaid(list)), `s0_update_0 -->|"lib.X writes P and B reads it"| s0_update_1`)

	data, err := JSON(list)
	require.NoError(t, err)
	var doc struct{ Schedules []jsonSchedule }
	require.NoError(t, json.Unmarshal(data, &doc))
	b := doc.Schedules[0].Phases[0].Systems[1]
	assert.Equal(t, []string{"P"}, b.Reads)
	assert.Equal(t, []jsonEdge{{"lib.X", 0, "lib.X writes P and B reads it"}}, b.After)
}

func BenchmarkBuild(b *testing.B) {
	for _, n := range []int{500, 5000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			var systems []string
			for i := range n {
				systems = append(systems, fmt.Sprintf("S%d w:C%d r:C%d r:C%d r:Res w:Ev", i, i*7%n, i*13%n, i%10))
			}
			for b.Loop() {
				build(model.Schedule{}, systems...)
			}
		})
	}
}
