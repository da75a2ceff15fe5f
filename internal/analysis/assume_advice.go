package analysis

import (
	"fmt"
	"go/types"
	"slices"
	"strings"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/solve"
	"github.com/ecsgen/ecsgen/internal/model"
)

// What code that cannot be seen really does is not known. So a finding proposes the assumption
// that promises least among those that clear the call, as that is the likeliest to be true.

// A proposal is an assumption for the user to check.
type proposal struct {
	promise model.Promise
	listed  *types.Signature // the callee's, if the assumption has a list of parameters
	written []bool           // as in [model.Assumption]
}

// assumeAdvice returns the advice to make the first of some promises that clears the subject's calls of callee, or "".
func (s *subject) assumeAdvice(callee ir.Name, promises []model.Promise) string {
	if isECSGens(callee) {
		return ""
	}
	if c, ok := s.codecOf(callee); ok {
		return s.codecAdvice(callee, c)
	}
	otherwise := ""
	for _, promise := range promises {
		if promise == model.Pure && isCalledForEffect(s.signatureOf(callee)) {
			// It writes something, and local= has failed, so that may well be read-only data.
			otherwise = "take by pointer whatever it writes, or "
			continue
		}
		if p := (proposal{promise: promise}); s.clears(p, callee) {
			return otherwise + s.assumeLine(p, callee)
		}
		if promise == model.Local {
			if p, ok := s.partlyWriting(callee); ok {
				return s.assumeLine(p, callee)
			}
		}
	}
	return ""
}

// isECSGens reports whether a func is of a package such as spatial or save. None of those guards its data, so no assumption is proposed.
func isECSGens(fn ir.Name) bool { return ir.Within(fn.Pkg, model.Module+"/runtime") }

// isCalledForEffect reports whether a func has no way to give its caller anything but an error. sig may be nil.
func isCalledForEffect(sig *types.Signature) bool {
	if sig == nil {
		return false
	}
	isValue := func(v *types.Var) bool { return !types.Identical(v.Type(), types.Universe.Lookup("error").Type()) }
	return !slices.ContainsFunc(slices.Collect(sig.Results().Variables()), isValue) && !slices.ContainsFunc(slices.Collect(sig.Params().Variables()), isCallable)
}

// partlyWriting returns the proposal that callee writes its receiver and each argument that the subject may write, and
// reads the others. If there is nothing to write, that would only be a long way to say pure.
func (s *subject) partlyWriting(callee ir.Name) (p proposal, ok bool) {
	sig := s.signatureOf(callee)
	if sig == nil {
		return p, false
	}
	p = proposal{promise: model.Local, listed: sig}
	if !s.clears(p, callee) {
		return p, false
	}
	for i := range sig.Params().Len() {
		more := p
		more.written = slices.Concat(p.written, make([]bool, i-len(p.written)), []bool{true})
		if canBeWritten(sig.Params().At(i).Type()) && s.clears(more, callee) {
			p = more
		}
	}
	return p, p.written != nil || p.writesReceiver()
}

func (p proposal) writesReceiver() bool {
	return p.promise == model.Local && p.listed.Recv() != nil && canBeWritten(p.listed.Recv().Type())
}

// canBeWritten reports whether a callee can change its caller's data through a value of type t.
func canBeWritten(t types.Type) bool {
	switch t := t.Underlying().(type) {
	case *types.Basic:
		return t.Kind() == types.UnsafePointer
	case *types.Signature:
		return false
	case *types.Array:
		return canBeWritten(t.Elem())
	case *types.Struct:
		return slices.ContainsFunc(slices.Collect(t.Fields()), func(f *types.Var) bool { return canBeWritten(f.Type()) })
	}
	return true
}

// clears reports whether the subject's calls of callee would be accepted under a proposal.
func (s *subject) clears(p proposal, callee ir.Name) bool {
	trial := &model.Assumption{Promise: p.promise, Listed: p.listed != nil, Written: p.written}
	q := s.solved
	q.Footprint = nil
	q.Assumed = func(in string, name ir.Name) *model.Assumption {
		if name == callee {
			return trial
		}
		return s.findAssumption(in, name)
	}
	return !slices.ContainsFunc(s.violations(solve.Solve(q)), func(v violation) bool {
		exit := s.libraryCall(v)
		return v.Func() == callee || exit >= 0 && s.assumable(v.chain[exit]) == callee
	})
}

var promiseTexts = map[model.Promise]string{
	model.Pure:       "writes nothing that existed before the call",
	model.Local:      "writes only what it is given",
	model.Concurrent: "is safe from any goroutine and writes only state of its own",
	model.Handle:     "may be shared, and compared by identity",
}

// spell returns what the proposal promises, and the list that follows the name in its directive.
func (p proposal) spell() (promised, list string) {
	if p.listed == nil {
		return promiseTexts[p.promise], ""
	}
	var targets, params []string
	if p.promise == model.Concurrent {
		promised, targets = "is safe from any goroutine, ", []string{"state of its own"}
	} else if p.writesReceiver() {
		targets = append(targets, "its receiver")
	}
	for i, written := range p.written {
		name := "_"
		if written {
			if name = p.listed.Params().At(i).Name(); name == "" || name == "_" {
				name = fmt.Sprint("arg", i+1)
			}
			targets = append(targets, name)
		}
		params = append(params, name)
	}
	list = "(" + strings.Join(params, ", ") + ")"
	if targets == nil {
		return "only reads its arguments, and returns nothing that refers to one", list
	}
	return promised + fmt.Sprintf("writes only %s, and returns nothing that refers to another argument", strings.Join(targets, " and ")), list
}

// assumeLine returns the advice to make an assumption, which ends in the line to copy.
func (c *checker) assumeLine(p proposal, callee ir.Name) string {
	name, place := c.spellForeign(callee), "above the package clause"
	if c.imported(callee.Pkg) == nil {
		name, place = callee.Pkg+"."+callee.Ident, place+fmt.Sprintf(", and import _ %q", callee.Pkg)
	}
	promised, list := p.spell()
	return fmt.Sprintf("if %s %s, say so %s: //ecs:assume %s=%s%s // reason", c.spellForeign(callee), promised, place, p.promise, name, list)
}

// signatureOf returns that of a func or a method of a package that this one leads to, or nil.
func (c *checker) signatureOf(name ir.Name) *types.Signature {
	pkg := c.leadsTo(name.Pkg)
	if pkg == nil {
		return nil
	}
	owner, method, isMethod := strings.Cut(name.Ident, ".")
	obj := pkg.Scope().Lookup(owner)
	if obj != nil && isMethod {
		obj, _, _ = types.LookupFieldOrMethod(obj.Type(), true, pkg, method)
	}
	if fn, ok := obj.(*types.Func); ok {
		return fn.Signature()
	}
	return nil
}

// leadsTo returns the package with a path, if this one imports it, however indirectly.
func (c *checker) leadsTo(path string) *types.Package {
	seen := map[*types.Package]bool{}
	for queue := []*types.Package{c.Pkg}; len(queue) > 0; queue = queue[1:] {
		if pkg := queue[0]; pkg.Path() == path {
			return pkg
		} else if !seen[pkg] {
			seen[pkg], queue = true, append(queue, pkg.Imports()...)
		}
	}
	return nil
}
