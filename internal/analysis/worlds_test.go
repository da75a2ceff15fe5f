package analysis_test

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/ecsgen/ecsgen/internal/model"
)

// What Components and Import carry is judged as if Get and Clone had.
func TestSharingByWayOfOtherWorlds(t *testing.T) {
	m := newModule(t)
	for name, setUp := range map[string]string{
		"get":      `s, _ := ecs.Get[Stock](from, e); shelf = s.Items`,
		"asserted": `for c := range from.Components(e) { if s, ok := c.(Stock); ok { shelf = s.Items } }`,
		"owned":    `for c := range from.Components(e) { if s, ok := c.(Stock); ok { shelf = s.Own } }`,
		"respawned": `var all []any
			for c := range from.Components(e) { all = append(all, c) }
			to.Spawn(all...)`,
		"imported": `to.Import(from, from.Spawn(Stock{Items: make([]int, 1)}))`,
		"template": `to.Import(from, from.Spawn(Stock{Items: shelf}))`,
	} {
		m.write(name+"/p.go", `package p

import "`+model.ECSPath+`"

//ecs:component
type Stock struct {
	Items []int
	Own   []int `+"`ecs:\"owned\"`"+`
}

//ecs:resource
type Total int

var shelf = make([]int, 1)

//ecs:system
func Count(s *Stock) { s.Items[0]++; s.Own[0]++ }

//ecs:system
func Look(t *Total) { *t = Total(shelf[0]) }

func SetUp(from, to *ecs.World, e ecs.Entity) { `+setUp+` }
`)
	}
	var refused []string
	for _, e := range m.findings("./...") {
		assert.Contains(t, e.Msg, "shares package variable shelf with Stock, where system Count writes it")
		refused = append(refused, filepath.Base(filepath.Dir(e.Pos.File)))
	}
	assert.ElementsMatch(t, []string{"get", "asserted", "template"}, refused)
}
