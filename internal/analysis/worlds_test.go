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
		"boxed":    `for c := range from.Components(e) { box = c }`,
		"listed":   `for c := range from.Components(e) { list = append(list, c) }`,
		"ownedbox": `for c := range from.Components(e) { ownBox = c }`,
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

var (
	shelf       = make([]int, 1)
	box, ownBox any
	list        []any
)

//ecs:system
func Count(s *Stock) { s.Items[0]++; s.Own[0]++ }

//ecs:system
func Look(t *Total) { *t = Total(shelf[0] + box.(Stock).Items[0] + list[0].(Stock).Items[0] + ownBox.(Stock).Own[0]) }

func SetUp(from, to *ecs.World, e ecs.Entity) { `+setUp+` }
`)
	}
	var refused []string
	for _, e := range m.findings("./...") {
		assert.Regexp(t, "shares package variable (shelf|box|list) with Stock, where system Count writes it", e.Msg)
		refused = append(refused, filepath.Base(filepath.Dir(e.Pos.File)))
	}
	assert.ElementsMatch(t, []string{"get", "asserted", "boxed", "listed", "template"}, refused)
}

func TestAnExclusiveSystemMayKeepWhatComponentsYields(t *testing.T) {
	m := newModule(t)
	m.write("p/p.go", `package p

import "`+model.ECSPath+`"

type (
	//ecs:component
	Stock struct{ Items []int }
	//ecs:component
	Price int
	//ecs:component
	Label string
	//ecs:buffer
	Order struct{ Amount int }
	//ecs:resource
	Clipboard struct{ Values []any }
)

var undo [][]any

//ecs:system
func Count(s *Stock, orders *ecs.Buffer[Order]) { s.Items[0]++; orders.Append(Order{}) }

//ecs:system exclusive
func Copy(w *ecs.World, c *Clipboard) {
	for v := range w.Components(ecs.Entity{}) {
		c.Values = append(c.Values, v)
	}
	undo = append(undo, c.Values)
	w.Spawn(undo[0]...)
}

//ecs:system
func Paste(c *Clipboard, cmd *ecs.Commands) { cmd.Spawn(c.Values...) }
`)
	assert.Empty(t, m.findings("./..."))
}
