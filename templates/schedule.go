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

// schedule emits a schedule's graph as data. It reaches systems through
// variables whose names hold their packages' hashes, so it stops compiling when
// one of those packages is regenerated without it.
func (s *source) schedule(g *graph.Schedule) {
	systems := map[*model.System]jen.Code{}
	for _, p := range g.Packages {
		table := p.SystemsName()
		for i, sys := range p.Systems {
			systems[sys] = s.qual(p.Path, p.Name, table).Index(jen.Lit(i))
		}
	}
	owner := g.Packages[len(g.Packages)-1]
	plan := literal{keyed("Name", jen.Lit(owner.Name+"."+g.Decl.Name))}
	for phase, nodes := range g.Phases {
		var list []jen.Code
		for i, n := range nodes {
			var edges []jen.Code
			for _, e := range n.After {
				edges = append(edges, jen.Values(keyed("From", jen.Lit(e.From)), keyed("Reason", jen.Lit(e.Reason))))
			}
			node := literal{keyed("System", systems[n.System])}
			node.list("After", impl("Edge"), edges)
			list = append(list, jen.Commentf("%d: %s", i, n.System.Name.From(s.pkg.Path)).Line().Values(node...))
		}
		plan.list(model.Capitalize(model.Phase(phase).String()), impl("Node"), list)
	}
	s.doc("%s is the systems in order, with the graph of which wait for which. Pass it to ecs.NewApp.", g.Decl.Name)
	s.export(g.Decl.Name, s.helper("Plan", g.Decl.Name), jen.Op("&").Add(ecs("Plan")).Add(lines(plan...)))

	// A used package without systems must stop the build too, once it has some.
	for _, p := range g.Packages {
		if len(p.Systems) == 0 && p.Path != s.pkg.Path && !p.Empty() {
			s.Const().Id("_").Op("=").Add(s.qual(p.Path, p.Name, model.HashPrefix+p.Hash()))
		}
	}
}
