package analysis

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/ecsgen/ecsgen/internal/analysis/effects"
	"github.com/ecsgen/ecsgen/internal/model"
)

func (c *checker) checkSystems(pkg *model.Package) {
	conditions := map[model.Name]conduct{}
	for _, sys := range pkg.Systems {
		s := c.newSubject("system "+sys.Name.Ident, funcName(sys.Name), sys.Pos)
		s.system, s.params, s.lenient = sys, sys.Params, sys.Exclusive
		did := s.check(s.entry())
		did.System = sys.Name
		for _, cond := range sys.Conditions {
			if _, ok := conditions[cond.Func]; !ok {
				s := c.newSubject("run condition "+cond.Func.From(c.path), funcName(cond.Func), cond.Pos)
				s.params = cond.Params
				conditions[cond.Func] = s.check(s.entry())
			}
			did.Varies = append(did.Varies, conditions[cond.Func].Varies...)
		}
		c.unit.systems = append(c.unit.systems, did)
	}
}

func (c *checker) newSubject(who string, name effects.Name, pos model.Pos) *subject {
	return &subject{checker: c, who: who, name: name, pos: pos, regions: map[string]*region{}}
}

// check traces entry and reports what the subject may not do.
func (s *subject) check(entry string) conduct {
	q := effects.Query{Entry: effects.Model(entry), Home: s.path, Lenient: s.lenient, Aliased: s.aliased}
	if s.lenient {
		// An engine is not read just to learn that an exclusive system may call it.
		q.Distant = func(path string) bool { return !s.inModule(path) }
	}
	all := effects.Trace(effects.Library{Summary: s.summary, Model: s.functionModel}, q)
	s.checkAssignments()

	s.mayWait = slices.ContainsFunc(all, func(e effects.Effect) bool { return e.Kind == effects.Waiting || isUnseen(e) })
	s.reportEffects(all)
	return s.conduct(all)
}

// outside reports whether the subject is neither a system nor a run condition.
func (s *subject) outside() bool { return s.lenient && s.system == nil }

// variable returns the subject's parameter i, the receiver being the first, or
// nil if the subject is another package's.
func (s *subject) variable(i int) *types.Var {
	d := s.decls[s.name]
	if d == nil {
		return nil
	}
	sig := s.Info.Defs[d.Name].Type().(*types.Signature)
	if sig.Recv() == nil {
		return sig.Params().At(i)
	} else if i == 0 {
		return sig.Recv()
	}
	return sig.Params().At(i - 1)
}

func (s *subject) describeParam(i int) string {
	v := s.variable(i)
	return fmt.Sprintf("its parameter %s %s", v.Name(), s.typeString(v.Type()))
}

func (c *checker) typeString(t types.Type) string {
	return types.TypeString(t, func(p *types.Package) string {
		if p == c.Pkg {
			return ""
		}
		return p.Name()
	})
}

// mergeMethod returns the Merge method of parameter i, and whether its receiver is a pointer.
func (s *subject) mergeMethod(i int) (name effects.Name, pointer bool) {
	obj, _, _ := types.LookupFieldOrMethod(s.variable(i).Type(), true, nil, "Merge")
	method := obj.(*types.Func)
	_, pointer = types.Unalias(method.Signature().Recv().Type()).(*types.Pointer)
	return effects.FuncName(method), pointer
}

// checkAssignments reports assignments to a whole by-value parameter, which SSA
// form does not keep unless the parameter's address is taken.
func (s *subject) checkAssignments() {
	d := s.decls[s.name]
	if d == nil || d.Body == nil {
		return
	}
	ast.Inspect(d.Body, func(n ast.Node) bool {
		var targets []ast.Expr
		switch n := n.(type) {
		case *ast.AssignStmt:
			targets = n.Lhs
		case *ast.IncDecStmt:
			targets = append(targets, n.X)
		case *ast.RangeStmt:
			targets = append(targets, n.Key, n.Value)
		}
		for _, target := range targets {
			id, ok := ast.Unparen(target).(*ast.Ident)
			for i := 0; ok && i < len(s.params); i++ {
				if v := s.lostWrite(i); v.message != "" && s.Info.Uses[id] == s.variable(i) {
					start, end := s.extent(id.Pos())
					s.report(finding{model.Error{Pos: s.position(start), Msg: s.who + " " + v.message}, start, end, s.pointerFix(v.param)})
				}
			}
		}
		return true
	})
}

// pointerFix returns the edits that make a by-value parameter, counted from 1,
// a pointer, or nil if that is not the remedy.
func (s *subject) pointerFix(param int) *analysis.SuggestedFix {
	if param == 0 || !strings.HasPrefix(s.remedy(s.params[param-1]), "take ") {
		return nil
	}
	d, v := s.decls[s.name], s.variable(param-1)
	fix := &analysis.SuggestedFix{Message: fmt.Sprintf("Take %s *%s", v.Name(), s.typeString(v.Type()))}
	replace := func(pos, end token.Pos, text string) {
		fix.TextEdits = append(fix.TextEdits, analysis.TextEdit{Pos: pos, End: end, NewText: []byte(text)})
	}
	ast.PreorderStack(d, nil, func(n ast.Node, stack []ast.Node) bool {
		id, ok := n.(*ast.Ident)
		if !ok || s.Info.ObjectOf(id) != v {
			return true
		}
		switch parent := stack[len(stack)-1].(type) {
		case *ast.Field: // no two parameters have one type, so it has the field to itself
			replace(parent.Type.Pos(), parent.Type.Pos(), "*")
		case *ast.SelectorExpr:
		case *ast.IndexExpr, *ast.SliceExpr, *ast.CallExpr:
			if parent.Pos() == id.Pos() {
				replace(id.Pos(), id.End(), "(*"+id.Name+")")
			} else {
				replace(id.Pos(), id.Pos(), "*")
			}
		case *ast.UnaryExpr:
			if parent.Op == token.AND {
				replace(parent.Pos(), id.Pos(), "")
			} else {
				replace(id.Pos(), id.Pos(), "*")
			}
		case *ast.BinaryExpr: // the space keeps a/v from opening a comment
			if parent.Op == token.QUO && parent.OpPos+1 == id.Pos() {
				replace(id.Pos(), id.Pos(), " *")
			} else {
				replace(id.Pos(), id.Pos(), "*")
			}
		default:
			replace(id.Pos(), id.Pos(), "*")
		}
		return true
	})
	return fix
}
