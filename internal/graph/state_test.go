package graph

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/ecsgen/ecsgen/internal/model"
)

// values makes values of states from pairs of a state's letter and a digit, as in "A0A1B0".
func values(text string) (list []model.StateValue) {
	for ; text != ""; text = text[2:] {
		list = append(list, model.StateValue{State: model.Data{Name: name(text[:1]), Kind: model.State}, Number: text[1:2]})
	}
	return list
}

// Two systems that never run together need no firm order, and make no cycle. They still get an edge.
func TestStatesKeepSystemsApart(t *testing.T) {
	for _, c := range []struct {
		in, on [2]string
		apart  bool
	}{
		{in: [2]string{"A0", "A1"}, apart: true},
		{in: [2]string{"A0B0", "A0B1"}, apart: true},
		{on: [2]string{"A0", "A1A2"}, apart: true},
		{in: [2]string{"A0A1", "A1"}},
		{in: [2]string{"A0", "B1"}},
		{in: [2]string{"A0", ""}},
		{on: [2]string{"A0B0", "A1B0"}},
	} {
		for _, decl := range []model.Schedule{{Strict: true}, {Dataflow: true}} {
			pkg := &model.Package{Path: "game", Name: "game", Schedules: []*model.Schedule{&decl}}
			for i, line := range []string{"F w:Pos r:Vel file:a", "G w:Vel r:Pos file:b"} {
				s := parse(line, 1)
				s.In, s.On = values(c.in[i]), values(c.on[i])
				if s.On != nil {
					s.Phase = model.Enter
				}
				pkg.Systems = append(pkg.Systems, s)
			}
			list, errs := Build(pkg, nil)
			if assert.Equal(t, c.apart, len(errs) == 0, "%+v: %v", c, errs) && c.apart {
				assert.Len(t, list[0].Phases[pkg.Systems[0].Phase][1].After, 1)
			}
		}
	}
}
