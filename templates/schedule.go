package templates

import (
	"github.com/dave/jennifer/jen"

	"github.com/ecsgen/ecsgen/internal/graph"
	"github.com/ecsgen/ecsgen/internal/model"
)

// importSchedules names the imports that the schedules need, clear of the schedules' own names.
func (s *source) importSchedules(schedules []*graph.Schedule) {
	for _, g := range schedules {
		for _, p := range g.Packages {
			s.importAs(p.Path, p.Name)
		}
	}
}

// schedules emits the schedules. They reach systems through variables whose names
// hold their packages' hashes, so they stop compiling when one of those packages
// is regenerated without them.
func (s *source) schedules(schedules []*graph.Schedule) {
	systems, seen := map[model.Name]jen.Code{}, map[string]bool{}
	var tables []jen.Code
	for _, g := range schedules {
		for _, p := range g.Packages {
			switch {
			case seen[p.Path]:
			case len(p.Systems) > 0:
				table := s.helper("", p.Name+".Systems")
				tables = append(tables, jen.Id(table).Op("=").Add(impl("ByName")).Call(s.qual(p.Path, p.Name, p.SystemsName()).Index(jen.Op(":"))))
				for _, sys := range p.Systems {
					systems[sys.Name] = jen.Id(table).Index(jen.Lit(sys.Name.String()))
				}
			case p.Path != s.pkg.Path && !p.Empty(): // it must stop the build too, once it has systems
				tables = append(tables, jen.Id("_").Op("=").Add(s.qual(p.Path, p.Name, model.HashPrefix+p.Hash())))
			}
			seen[p.Path] = true
		}
		s.schedule(g, systems)
	}
	if len(tables) > 0 {
		s.doc("A compile error here means that a package's declarations have changed: run go generate.")
		s.Var().Defs(tables...)
	}
}

// schedule emits a schedule's graph as data.
func (s *source) schedule(g *graph.Schedule, systems map[model.Name]jen.Code) {
	owner := g.Packages[len(g.Packages)-1]
	plan := literal{keyed("Name", jen.Lit(owner.Name+"."+g.Decl.Name))}
	for phase, nodes := range g.Phases {
		var list []jen.Code
		for _, n := range nodes {
			var edges []jen.Code
			for _, e := range n.After {
				from := jen.Lit(e.From).Commentf("/* %s */", nodes[e.From].System.Name.From(s.pkg.Path))
				edges = append(edges, jen.Values(keyed("From", from), keyed("Reason", jen.Lit(e.Reason))))
			}
			node := literal{keyed("System", systems[n.System.Name])}
			node.list("After", impl("Edge"), edges)
			list = append(list, jen.Values(node...))
		}
		plan.list(model.Capitalize(model.Phase(phase).String()), impl("Node"), list)
	}
	s.doc("%s is the systems in order, with the graph of which wait for which. Pass it to ecs.NewApp.", g.Decl.Name)
	s.export(g.Decl.Name, s.helper("Plan", g.Decl.Name), jen.Op("&").Add(ecs("Plan")).Add(lines(plan...)))
}
