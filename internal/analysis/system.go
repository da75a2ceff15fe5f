package analysis

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/library"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/solve"
	"github.com/ecsgen/ecsgen/internal/model"
)

// A subject is a function to be checked, with the regions that it is given.
type subject struct {
	*checker
	who        string // "system Move"
	name       ir.Name
	declared   ir.Name     // its name, or that of the var whose value is an instance of it
	typeArgs   []*ir.Type  // of that instance
	lead       *solve.Step // from that var, if it is in another package than the func
	home       string      // the package that declares or schedules it
	pos        model.Pos
	system     *model.System // nil for a run condition, and for a function that is neither
	params     []parameter   // of a system or a run condition
	variables  []*types.Var  // its parameters, the receiver first; nil if it is another package's
	lenient    bool          // only the rules for exclusive systems apply
	regions    map[string]*region
	solved     solve.Query
	effects    []solve.Effect // all that it has, once it is solved
	violates   bool
	restsOn    []model.Assumption
	open       []openCall
	hook       bool // its system stands for a hook
	makesWorld site
	placed     bool // its findings stand at pos, and not where their chains start
}

func (c *checker) checkSystems(pkg *model.Package) {
	conditions := map[model.Name]systemFacts{}
	for _, sys := range pkg.Systems {
		c.unit.systems = append(c.unit.systems, c.checkSystem(sys, sys.Pos, conditions))
	}
	c.checkHooks(pkg)
}

// checkSystem checks a system, and those of its run conditions that are not yet in conditions.
// If it is another package's, a finding that has no line in this one stands at pos.
func (c *checker) checkSystem(sys *model.System, pos model.Pos, conditions map[model.Name]systemFacts) systemFacts {
	defer model.InSystem(sys, "simplify the system, or do without the analyzer by -vet=false")
	s := c.systemSubject(sys, pos)
	facts := s.check(s.entry(sys.Params))
	facts.System, facts.Split = sys.Name, sys.Split
	facts.Footprint.Accesses = append(facts.Footprint.Accesses, s.resourceReads()...)
	for _, cond := range sys.Conditions {
		if _, ok := conditions[cond.Func]; !ok {
			s := c.newSubject("run condition "+cond.Func.From(c.path), irName(cond.Func), cond.Pos)
			s.home = sys.Name.Pkg
			if s.home != c.path {
				s.pos = pos
			}
			conditions[cond.Func] = s.check(s.entry(cond.Params))
		}
		more := conditions[cond.Func]
		facts.Varies, facts.Variables = append(facts.Varies, more.Varies...), append(facts.Variables, more.Variables...)
		facts.Open, facts.restsOn = append(facts.Open, more.Open...), append(facts.restsOn, more.restsOn...)
		facts.Refused, facts.MakesWorld = facts.Refused || more.Refused, cmp.Or(facts.MakesWorld, more.MakesWorld)
		facts.Footprint.add(more.Footprint)
	}
	return facts
}

func (c *checker) systemSubject(sys *model.System, pos model.Pos) *subject {
	s := c.newSubject("system "+sys.Name.From(c.path), irName(sys.Func()), pos)
	s.system, s.lenient, s.home = sys, sys.Exclusive, sys.Name.Pkg
	if sys.Instance != nil {
		s.instantiate(sys)
	}
	return s
}

func (c *checker) newSubject(who string, name ir.Name, pos model.Pos) *subject {
	s := &subject{checker: c, who: who, name: name, declared: name, home: c.path, pos: pos, regions: map[string]*region{}}
	if d := c.decls[name]; d != nil {
		s.variables = ir.Parameters(c.Info.Defs[d.Name].Type().(*types.Signature))
	}
	return s
}

// entry gives the subject its parameters, and returns the model of a call of it.
func (s *subject) entry(params []model.Param) string {
	var setup, args []string
	for i, p := range params {
		param := s.parameter(i, p)
		s.params, setup, args = append(s.params, param), append(setup, param.setup), append(args, param.arg)
	}
	return strings.Join(append(setup, s.call(args)), "\n")
}

func callModel(fn ir.Name, args ...string) string {
	return fmt.Sprintf("call(%q, %q, %s)", fn.Pkg, fn.Ident, strings.Join(args, ", "))
}

// query returns what to ask the solver about entry.
func (s *subject) query(entry string) solve.Query {
	q := solve.Query{
		Entry:    library.Model(entry),
		TypeArgs: s.typeArgs,
		Lead:     s.lead,
		Summary:  s.summary,
		Model:    s.noticingNewWorld(s.withMadeRings(s.functionModel)),
		Standard: standard.Summary,
		Assumed:  s.assumed,
		Targets:  s.targets,
		Foreign:  func(path string) bool { return !s.inModule(path) && !s.isModelled(path) },
		Home:     s.home,
		Stored:   s.stored,
		Lenient:  s.lenient,
		Aliased:  s.aliased, Single: s.single,
	}
	if s.lenient {
		// An engine is not read just to learn that an exclusive system may call it.
		q.External = func(path string) bool { return !s.inModule(path) }
		q.Model, q.Moves = s.lenientModel, s.moves
	}
	if s.outside() {
		q.Targets = nil
	}
	return q
}

func (s *subject) moves(place solve.Place) bool {
	r := s.region(place)
	return r != nil && r.data.Kind != 0 && r.data.Kind.IsComponent()
}

func (s *subject) solve(q solve.Query) []solve.Effect {
	s.solved, s.effects = q, solve.Solve(q)
	return s.effects
}

// check solves entry and reports what the subject may not do.
func (s *subject) check(entry string) systemFacts {
	q := s.query(entry)
	if !s.outside() {
		q.Footprint = new(solve.Footprint)
	}
	all := s.solve(q)
	s.checkAssignments()

	s.reportEffects(all)
	facts := s.facts(all)
	facts.Refused = s.violates
	if q.Footprint != nil {
		facts.Footprint = s.footprint(*q.Footprint)
	}
	if !s.lenient {
		s.unit.called = slices.AppendSeq(s.unit.called, maps.Keys(q.Footprint.Reached))
	}
	return facts
}

// outside reports whether the subject is neither a system nor a run condition.
func (s *subject) outside() bool { return s.lenient && s.system == nil }

func (c *checker) typeString(t types.Type) string {
	return types.TypeString(t, func(p *types.Package) string {
		if p == c.Pkg {
			return ""
		}
		return p.Name()
	})
}

// checkAssignments reports assignments to a whole by-value parameter, which have no effect for the solver to find.
func (s *subject) checkAssignments() {
	if s.decls[s.name] == nil && s.lead == nil {
		return
	}
	fn := s.summary(s.name.Pkg).Open().Func(s.name.Ident)
	if fn == nil {
		return
	}
	for _, a := range fn.Reassignments {
		if lost := s.lostWrite(a.Param); lost.message != "" {
			chain := []solve.Step{s.stepAt(s.name, a.At, "assigns "+s.params[a.Param].copyOf.what)}
			if s.lead != nil {
				chain = slices.Insert(chain, 0, *s.lead)
			}
			f := s.finding(chain, lost.message)
			f.fix = s.pointerFix(lost.param)
			s.report(f)
		}
	}
}

// stepAt returns a step at a position in the summary of a function's package.
func (c *checker) stepAt(in ir.Name, at ir.Position, text string) solve.Step {
	pos := c.locateIn(in.Pkg, at)
	return solve.Step{Position: token.Position{Filename: pos.File, Line: pos.Line, Column: pos.Col}, Pos: at.Pos(), Text: text, In: in}
}

// pointerFix returns the edits that make v, a by-value parameter, a pointer. It returns nil for nil,
// and for a generic func, whose other instances the edits might not suit.
func (s *subject) pointerFix(v *types.Var) *analysis.SuggestedFix {
	if v == nil || s.declared != s.name {
		return nil
	}
	fix := &analysis.SuggestedFix{Message: fmt.Sprintf("Take %s *%s", v.Name(), s.typeString(v.Type()))}
	ast.PreorderStack(s.decls[s.name], nil, func(n ast.Node, stack []ast.Node) bool {
		id, ok := n.(*ast.Ident)
		if !ok || s.Info.ObjectOf(id) != v {
			return true
		}
		pos, end, text := id.Pos(), id.Pos(), "*"
		switch parent := stack[len(stack)-1].(type) {
		case *ast.Field: // no two parameters have one type, so it has the field to itself
			pos, end = parent.Type.Pos(), parent.Type.Pos()
		case *ast.SelectorExpr:
			return true
		case *ast.IndexExpr, *ast.SliceExpr, *ast.CallExpr:
			if parent.Pos() == id.Pos() {
				end, text = id.End(), "(*"+id.Name+")"
			}
		case *ast.UnaryExpr:
			if parent.Op == token.AND {
				pos, text = parent.Pos(), ""
			}
		case *ast.BinaryExpr:
			if parent.Op == token.QUO && parent.OpPos+1 == id.Pos() {
				text = " *" // the space keeps a/v from opening a comment
			}
		}
		fix.TextEdits = append(fix.TextEdits, analysis.TextEdit{Pos: pos, End: end, NewText: []byte(text)})
		return true
	})
	return fix
}
