package graph

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/ecsgen/ecsgen/internal/model"
)

// Traits returns a few words on how the system runs, such as "per entity" and "split".
func Traits(s *model.System) []string {
	traits := []string{[...]string{"once", "per entity", "per chunk"}[s.Mode]}
	for _, t := range []struct {
		set  bool
		name string
	}{{s.Split, "split"}, {s.SIMD, "simd"}, {s.AutoSIMD, "simd=auto"}, {s.Exclusive, "exclusive"}, {s.Sync, "sync"}, {s.Last, "last"}} {
		if t.set {
			traits = append(traits, t.name)
		}
	}
	return traits
}

// A drawingFormat gives the format of each piece of a drawing.
type drawingFormat struct {
	begin    string // takes the header
	group    string // takes an id and a title
	endGroup string
	node     string // takes an id, a name and traits
	edge     string // takes two ids and a reason
	end      string
}

// Dot draws the schedules in Graphviz's language.
func Dot(schedules []*Schedule) []byte {
	return draw(schedules, drawingFormat{
		begin:    "// %s\n\ndigraph schedules {\n\tnode [shape=box];\n",
		group:    "\tsubgraph cluster_%s {\n\t\tlabel=\"%s\";\n",
		endGroup: "\t}\n",
		node:     "\t\t%s [label=\"%s\\n%s\"];\n",
		edge:     "\t\t%s -> %s [label=\"%s\"];\n",
		end:      "}\n",
	})
}

// Mermaid draws the schedules as a Mermaid flowchart.
func Mermaid(schedules []*Schedule) []byte {
	return draw(schedules, drawingFormat{
		begin:    "%%%% %s\nflowchart TD\n",
		group:    "\tsubgraph %s [\"%s\"]\n",
		endGroup: "\tend\n",
		node:     "\t\t%s[\"%s<br>%s\"]\n",
		edge:     "\t\t%[1]s -->|\"%[3]s\"| %[2]s\n",
	})
}

// draw needs no escaping: all its text is made of Go identifiers, durations and fixed words.
func draw(schedules []*Schedule, format drawingFormat) []byte {
	var b bytes.Buffer
	fmt.Fprintf(&b, format.begin, model.Header)
	for i, s := range schedules {
		for ph, nodes := range s.Phases {
			if len(nodes) == 0 {
				continue
			}
			group := fmt.Sprintf("s%d_%s", i, model.Phase(ph))
			id := func(n int) string { return fmt.Sprintf("%s_%d", group, n) }
			fmt.Fprintf(&b, format.group, group, fmt.Sprintf("%s.%s: %s", s.Package().Name, s.Decl.Name, model.Phase(ph)))
			for n, node := range nodes {
				fmt.Fprintf(&b, format.node, id(n), s.Name(node), strings.Join(append(Traits(node.System), node.System.When()...), ", "))
			}
			for n, node := range nodes {
				for _, e := range node.After {
					fmt.Fprintf(&b, format.edge, id(e.From), id(n), e.Reason)
				}
			}
			b.WriteString(format.endGroup)
		}
	}
	b.WriteString(format.end)
	return b.Bytes()
}

type (
	jsonSchedule struct {
		Name    string      `json:"name"`
		Package string      `json:"package"`
		Phases  []jsonPhase `json:"phases"`
	}
	jsonPhase struct {
		Name    string       `json:"name"`
		Systems []jsonSystem `json:"systems"`
	}
	jsonSystem struct {
		Name        string     `json:"name"`
		Package     string     `json:"package"`
		Traits      []string   `json:"traits"`
		When        []string   `json:"when,omitempty"`
		WhyNotSplit string     `json:"whyNotSplit,omitempty"`
		Reads       []string   `json:"reads"`
		Writes      []string   `json:"writes"`
		After       []jsonEdge `json:"after"`
	}
	jsonEdge struct {
		System string `json:"system"`
		Index  int    `json:"index"`
		Reason string `json:"reason"`
	}
)

// JSON describes the schedules for other tools.
func JSON(schedules []*Schedule) ([]byte, error) {
	list := []jsonSchedule{}
	for _, s := range schedules {
		js := jsonSchedule{Name: s.Decl.Name, Package: s.Package().Path, Phases: []jsonPhase{}}
		for ph, nodes := range s.Phases {
			phase := jsonPhase{Name: model.Phase(ph).String()}
			for _, n := range nodes {
				phase.Systems = append(phase.Systems, s.describe(n, nodes))
			}
			if len(nodes) > 0 {
				js.Phases = append(js.Phases, phase)
			}
		}
		list = append(list, js)
	}
	data, err := json.MarshalIndent(map[string][]jsonSchedule{"schedules": list}, "", "\t")
	return append(data, '\n'), err
}

func (s *Schedule) describe(n Node, phase []Node) jsonSystem {
	js := jsonSystem{
		Name: s.Name(n), Package: n.Package.Path, Traits: Traits(n.System), When: n.System.When(), WhyNotSplit: n.System.WhyNotSplit,
		Reads: []string{}, Writes: []string{}, After: []jsonEdge{},
	}
	type use struct {
		typ   model.Name
		write bool
	}
	seen := map[use]bool{}
	for _, a := range n.System.Accesses() {
		list := &js.Reads
		if a.Write {
			list = &js.Writes
		}
		if u := (use{a.Data.Name, a.Write}); !seen[u] {
			seen[u] = true
			*list = append(*list, a.Data.Name.From(s.Package().Path))
		}
	}
	for _, e := range n.After {
		js.After = append(js.After, jsonEdge{s.Name(phase[e.From]), e.From, e.Reason})
	}
	return js
}
