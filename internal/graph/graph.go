// Package graph orders a schedule's systems and derives which must wait for which.
package graph

import "github.com/ecsgen/ecsgen/internal/model"

// A Schedule is the dependency graph of one schedule declaration.
type Schedule struct {
	Decl *model.Schedule
	// Packages are those whose systems it runs, in source order; the one that
	// declares it comes last.
	Packages []*model.Package
	// Phases holds each phase's systems in their total order.
	Phases [model.NumPhases][]Node
}

// A Node is a system in its place.
type Node struct {
	Package *model.Package
	System  *model.System
	// After lists, by rising From, the earlier systems that this one waits for.
	// An edge that other edges imply may be left out.
	After []Edge
}

// An Edge makes a system wait for the node at index From of the same phase.
type Edge struct {
	From   int
	Reason string
}

// Build returns the graph of each of pkg's schedules, and what is wrong with
// their order. imports returns the model of a package that a schedule uses.
func Build(pkg *model.Package, imports func(path string) *model.Package) ([]*Schedule, []model.Error) {
	var schedules []*Schedule
	var errs []model.Error
	for _, decl := range pkg.Schedules {
		s := &Schedule{Decl: decl}
		for _, path := range decl.Uses {
			if used := imports(path); used != nil {
				s.Packages = append(s.Packages, used)
			}
		}
		s.Packages = append(s.Packages, pkg)
		errs = append(errs, s.checkFormerNames()...)
		for ph := range model.NumPhases {
			p := newPhase(s, ph)
			s.Phases[ph] = p.build()
			errs = append(errs, p.errs...)
		}
		schedules = append(schedules, s)
	}
	return schedules, model.SortErrors(errs)
}

// A phase is the work of building one phase of one schedule.
type phase struct {
	decl    *model.Schedule
	pkgPath string // the path of the schedule's package, from which names are shown
	// vertices are in source order at first, and in the total order once sorted.
	vertices []*vertex
	errs     []model.Error
}

// A vertex is a system while its place is worked out.
type vertex struct {
	Node
	index    int // in phase.vertices
	accesses []model.Access
	rules    []rule // that put others before it
}

// A rule makes one system run before another, whatever the source order.
type rule struct {
	first  *vertex
	option string // "after" or "before"; empty for a rule of order=dataflow
	pos    model.Pos
	reason string
}

func newPhase(s *Schedule, which model.Phase) *phase {
	p := &phase{decl: s.Decl, pkgPath: s.Package().Path}
	for _, last := range []bool{false, true} {
		for _, pkg := range s.Packages {
			for _, sys := range pkg.Systems {
				if sys.Phase == which && sys.Last == last {
					p.vertices = append(p.vertices, &vertex{Node: Node{Package: pkg, System: sys}, index: len(p.vertices), accesses: sys.Accesses()})
				}
			}
		}
	}
	return p
}

func (p *phase) build() []Node {
	p.addOptionRules()
	p.sort()
	if p.decl.Dataflow && p.errs == nil {
		p.addDataflowRules()
		p.sort()
	}
	if p.errs != nil {
		return nil
	}
	if p.decl.Strict {
		p.checkStrict()
	}
	return p.link()
}

// Package returns the package that declares the schedule.
func (s *Schedule) Package() *model.Package { return s.Packages[len(s.Packages)-1] }

// Name returns how the schedule's own package would name a system of it.
func (s *Schedule) Name(n Node) string { return n.System.Name.From(s.Package().Path) }

func (p *phase) name(v *vertex) string { return v.System.Name.From(p.pkgPath) }
