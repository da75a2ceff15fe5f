package decl

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/internal/model"
)

func system(t *testing.T, options, params string) *model.System {
	t.Helper()
	return mustRead(t, common, snippet(fmt.Sprintf("//ecs:system %s\nfunc Run(%s) {}", options, params))).Systems[0]
}

func TestModeAndSplit(t *testing.T) {
	for _, c := range []struct {
		options, params string
		mode            model.Mode
		whyNot          string
	}{
		{"", "p *Pos, v Vel, s Score, c *ecs.Commands, w *ecs.EventWriter[Hit], r *ecs.Rand, a *arena.Arena", model.EachEntity, ""},
		{"", "e []ecs.Entity, p []Pos, team Team, b *Bounds", model.EachChunk, ""},
		{"", "b *Bounds, team Team", model.EachChunk, ""},
		{"", "team Team", model.EachEntity, ""},
		{"removed=Pos", "old ecs.Old[Pos]", model.EachEntity, ""},
		{"changed=Score", "q MoversQuery, pool *job.Pool", model.Once, "runs once"},
		{"serial", "p *Pos", model.EachEntity, "serial"},
		{"exclusive", "p *Pos", model.EachEntity, "exclusive"},
		{"", "p *Pos, s *Score", model.EachEntity, "writes the resource Score"},
		{"readonly=s", "p *Pos, s *Score", model.EachEntity, ""},
		{"reduce=s", "p *Pos, s *Score", model.EachEntity, ""},
		{"", "p Pos, l ecs.LookupRW[Vel]", model.EachEntity, "writes Vel through parameter l"},
		{"", "p *Pos, l ecs.Lookup[Vel], r ecs.Related[ecs.ChildOf]", model.EachEntity, ""},
		{"without=Frozen", "p *Pos, l ecs.Lookup[Pos]", model.EachEntity, "reads Pos through parameter l"},
		{"", "p *Pos, q WallsQuery", model.EachEntity, "reads Pos through parameter q"},
		{"without=Frozen", "p *Pos, q WallsQuery", model.EachEntity, ""},
		{"", "f Frozen, q MoversQuery", model.EachEntity, "writes Pos through parameter q"},
		{"", "t *Trail", model.EachEntity, "holds references"},
		{"parallel", "t *Trail", model.EachEntity, ""},
		{"", "stops *ecs.Buffer[Stop]", model.EachEntity, ""},
	} {
		t.Run(c.options+"/"+c.params, func(t *testing.T) {
			s := system(t, c.options, c.params)
			assert.Equal(t, c.mode, s.Mode)
			assert.Equal(t, c.whyNot == "", s.Split, s.WhyNotSplit)
			assert.Contains(t, s.WhyNotSplit, c.whyNot)
		})
	}
}

func TestATimeThatIsUsedWhole(t *testing.T) {
	for body, want := range map[string]bool{
		"_ = t.Delta": false,
		"var s struct{ u struct{ v int } }; _ = s.u.v": false,
		"_ = Paused(Score{}, t)":                       true,
		"u := t; _ = u.Delta":                          true,
		"_ = []ecs.Time{t}[0].Delta":                   true,
	} {
		sys := mustRead(t, common, snippet("//ecs:system\nfunc Run(p *Pos, t ecs.Time) { _ = p; "+body+" }")).Systems[0]
		assert.False(t, sys.Params[0].UsedWhole, body)
		assert.Equal(t, want, sys.Params[1].UsedWhole, body)
	}
}

func TestAccesses(t *testing.T) {
	for _, c := range []struct{ options, params, want string }{
		{"with=Frozen without=Awake", "p *Pos, v Vel, t ecs.Time", "write Pos rows, read Vel rows, read Awake rows"},
		{"", "q MoversQuery, l ecs.LookupRW[Trail]", "write Pos rows, read Vel rows, write Trail behind"},
		{"parallel reduce=s", "t *Trail, s *Score", "write Trail rows, write Score"},
		{"changed=Pos if=!Paused", "e ecs.Entity", "read Pos, read Score"},
		{"touched=Pos", "e ecs.Entity, r ecs.Related[Owner]", "read Owner, read Pos rows"},
		{"", "r ecs.EventReader[Hit], w *ecs.EventWriter[Hit]", "read Hit, write Hit"},
	} {
		var got []string
		for _, a := range system(t, c.options, c.params).Accesses() {
			s := map[bool]string{false: "read ", true: "write "}[a.Write] + a.Data.Name.Ident
			got = append(got, s+map[bool]string{true: " rows"}[a.Rows != nil]+map[bool]string{true: " behind"}[a.Behind])
		}
		assert.Equal(t, c.want, strings.Join(got, ", "))
	}
}

func TestWhatOptionsImply(t *testing.T) {
	s := system(t, "", "w *ecs.World")
	assert.True(t, s.Exclusive && s.Sync)
	assert.Equal(t, "Vel", system(t, "added=Vel changed=Vel", "p Pos").Filter.With[0].Name.Ident)
	assert.Empty(t, system(t, "added=Vel,Trail", "p Pos").Filter.With)
	assert.Empty(t, system(t, "added=Pos", "p Pos").Filter.With)
	assert.Equal(t, model.Buffer, system(t, "with=ecs.Buffer[Stop]", "p Pos").Filter.With[0].Kind)
}

func TestSpacingDoesNotMatter(t *testing.T) {
	hash := func(src string) string { return mustRead(t, common, snippet(src+"\nfunc Run(p *Pos) {}")).Hash() }
	want := hash("//ecs:system with=Vel,Trail without=Frozen serial")
	for _, line := range []string{
		"//ecs:system\twith=Vel, Trail\twithout=Frozen  serial  \r",
		"//ecs:system serial, with = Vel ,Trail, without= Frozen",
		"//ecs:system\u00a0with=Vel with=Trail without=Frozen serial // a remark",
	} {
		assert.Equal(t, want, hash(line), line)
	}
	assert.NotEqual(t, want, hash("//ecs:system with=Vel without=Frozen serial"))
}

func TestSameModelWithAndWithoutOutput(t *testing.T) {
	const source = `
-- lib/lib.go --
package lib
//ecs:component
type Mass float32
//ecs:query
type Heavy struct{ M Mass }
-- game/main.go --
package game
import ("lib"; . "lib")
type Q = (MoversQuery)
//ecs:resource
type Cache struct { Q MoversQuery; C []lib.HeavyChunk }
//ecs:system
func (c *Cache) Run(a MoversQuery, b Q, d lib.HeavyQuery, e HeavyQuery) error { return nil }
`
	const output = `
-- lib/ecs_gen.go --
// ` + model.Header + `
package lib
type (HeavyQuery struct{ p *int }; HeavyChunk struct{ n int })
-- game/ecs_gen.go --
// ` + model.Header + `
package game
type MoversQuery struct{ p *int }
var Schedule int
func (*Pos) ECSComponent(*Pos) {}
`
	hidden, present := mustRead(t, common, source), mustRead(t, common, source, output)
	assert.Equal(t, hidden, present)
	s := hidden.Systems[0]
	assert.Equal(t, "Cache.Run", s.Name.Ident)
	require.Len(t, s.Params, 5)
	assert.Equal(t, "lib.Heavy", s.Params[4].Query.Name.String())
}

func TestShape(t *testing.T) {
	for expr, want := range map[string]string{
		"struct{ A, b byte; Pos; T *Vel `k:\"v\"` }": "struct{A byte; b byte; <game.Pos>; T *<game.Vel> `k:\"v\"`}",
		"Pair[ecs.Entity]":                           "[2]<ecs.Entity>",
		"map[string][n]Pair[any]":                    "map[string][6]<game.Pair>[any]",
		"func(int, ...string) error":                 "func(int, ...string)(error)",
		"[len(\"ab\")]int":                           "",
		"ecs.Time":                                   "",
		"struct{ S interface{ Close() } }":           "",
	} {
		m := mustRead(t, common, snippet("const n = 2 * 3\ntype Pair[T any] [2]T\n//ecs:component\ntype C "+expr))
		got := ""
		for _, term := range m.Types[len(m.Types)-1].Shape {
			got += term.Text
			if term.Text == "" {
				got += "<" + term.Name.String() + ">"
			}
		}
		assert.Equal(t, want, got)
	}
}

func TestOverlaps(t *testing.T) {
	for _, c := range []struct {
		a, b string
		want bool
	}{
		{"[]float32", "[]float32", true},
		{"[]float32", "[]int", false},
		{"[]byte", "*[4]uint8", true},
		{"*float32", "[]Pos", true},
		{"*Pos", "*Vel", true}, // one converts to the other
		{"[]Pos", "[]struct{ R float32 }", false},
		{"map[int]*Score", "[]Score", true},
		{"map[int]string", "Names", true},
		{"map[int]int", "[]int", false},
		{"func()", "[]int", true},
		{"any", "string", false},
		{"*A", "[]int", false},
	} {
		m := mustRead(t, common, snippet(fmt.Sprintf("//ecs:component\ntype A struct{ V %s }\n//ecs:component\ntype B struct{ V %s }", c.a, c.b)))
		a, b := m.Types[len(m.Types)-2], m.Types[len(m.Types)-1]
		assert.Equal(t, c.want, a.Overlaps(b.Data), "%s and %s", c.a, c.b)
		assert.Equal(t, c.want, b.Overlaps(a.Data), "%s and %s", c.b, c.a)
	}
}

func TestConstraint(t *testing.T) {
	for _, c := range [][3]string{
		{"a_test_data.go", "", ""},
		{"linux.go", "", ""},
		{"a_linux_arm64.go", "", "linux && arm64"},
		{"a_js.go", "//go:build a || b\n\n", "(a || b) && js"},
	} {
		m := mustRead(t, "-- game/"+c[0]+" --\n"+c[1]+"package game\n//ecs:component\ntype C int\n")
		assert.Equal(t, c[2], m.Constraint)
	}
}

func TestHiddenTypeIsSpeltByItsAlias(t *testing.T) {
	m := mustRead(t, `
-- lib/internal/core/core.go --
package core
//ecs:component
type Mass float32
-- lib/lib.go --
package lib
import "lib/internal/core"
type Weight = core.Mass
-- game/main.go --
package game
import "lib"
//ecs:system
func Run(w *lib.Weight) {}
`)
	assert.Equal(t, "lib.Weight", m.Spell(m.Systems[0].Params[0].Data.Name).String())
}

func TestOwnedFieldsAreNoReferences(t *testing.T) {
	for _, c := range []struct {
		directive, field string
		owns             bool
		reaches          []string
	}{
		{"component", "F []int `ecs:\"owned\"`", true, nil},
		{"buffer", "F [2]struct{ M map[string]int `ecs:\"owned\"` }", true, nil},
		{"component", "F []T `ecs:\"owned\"`", true, nil},
		{"component", "F []*bool `ecs:\"owned\"`", true, []string{"bool"}},
		{"component", "F [][]int `ecs:\"owned\"`", true, []string{"int"}},
		{"component", "F []int `ecs:\"owned\"`; G []int", true, []string{"int"}},
		{"component", "F *struct{ S []int `ecs:\"owned\"` }", false, []string{"int", "struct{S []_}"}},
		{"resource", "F struct{ S []int `ecs:\"owned\"` }", false, []string{"int"}},
	} {
		t.Run(c.directive+" "+c.field, func(t *testing.T) {
			types := mustRead(t, common, snippet("//ecs:"+c.directive+"\ntype T struct{ "+c.field+" }")).Types
			d := types[slices.IndexFunc(types, func(t *model.Type) bool { return t.Name.Ident == "T" })]
			assert.Equal(t, c.owns, d.Owns)
			assert.Equal(t, c.reaches, d.Reaches)
			assert.Equal(t, c.reaches != nil, d.References)
		})
	}
}
