package analysis

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
	"github.com/ecsgen/ecsgen/internal/generic"
	"github.com/ecsgen/ecsgen/internal/model"
)

// The subject of a system that is a var is the generic func, with the var's type arguments. If that
// func is in another package, the var stands where a system that called it would: chains start there.

// instantiate makes the subject, a generic func, the instance that sys is.
func (s *subject) instantiate(sys *model.System) {
	s.declared = irName(sys.Name)
	summary := s.summary(sys.Name.Pkg).Open()
	i := slices.IndexFunc(summary.Instances, func(in ir.Instance) bool { return in.Var == sys.Name.Ident })
	if i < 0 {
		return // the package has no summary, so methods of the type arguments are unknown code
	}
	in := summary.Instances[i]
	s.typeArgs = in.TypeArgs
	if s.name.Pkg != sys.Name.Pkg {
		s.lead = new(s.stepAt(s.declared, in.At, "is an instance of "))
		s.lead.Callee = s.name
	}
}

// call returns the model of the entry's call of the subject.
func (s *subject) call(args []string) string {
	if s.typeArgs == nil {
		return callModel(s.name, args...)
	}
	return fmt.Sprintf("callInstance(%q, %q, %d, %s)", s.name.Pkg, s.name.Ident, len(s.typeArgs), strings.Join(args, ", "))
}

// warnOfAssignedSystems names each place that may change a var that is a system, and so seems to change what runs.
func (c *checker) warnOfAssignedSystems() {
	check := func(e ast.Expr, verb string) {
		v := c.Info.Uses[generic.Name(e)]
		if v == nil || v.Pkg() == nil || v.Parent() != v.Pkg().Scope() || !isCallable(v) || !c.declares(v.Pkg().Path()) {
			return
		}
		for _, sys := range c.model(v.Pkg().Path()).Systems {
			if sys.Name.Ident == v.Name() {
				c.unit.warnings = append(c.unit.warnings, model.Errorf(c.position(e.Pos()),
					"this %s system %s, but schedules always run %s, which was checked; switch between systems with if=",
					verb, sys.Name.From(c.path), sys.Instance.From(c.path)))
			}
		}
	}
	for _, f := range c.Files {
		if model.IsOutput(f) {
			continue
		}
		for n := range ast.Preorder(f) {
			switch n := n.(type) {
			case *ast.AssignStmt:
				for _, target := range n.Lhs {
					check(target, "assigns to")
				}
			case *ast.UnaryExpr:
				if n.Op == token.AND {
					check(n.X, "takes the address of")
				}
			}
		}
	}
}

func isCallable[O types.Object](v O) bool {
	_, ok := v.Type().Underlying().(*types.Signature)
	return ok
}
