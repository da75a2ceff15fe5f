package summarize

import (
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/library"
)

// A targetSearch floods the values that may share targets with one value: back
// to where each comes from and, for one that refers to memory, on to all that
// could store through it. Whatever it does not recognise leaves the set open.
type targetSearch struct {
	*targetFinder
	queue      []ssa.Value
	seen       map[ssa.Value]bool
	seenFields map[string]bool
	results    []int // the results of dynamic calls that the flood has reached
	invoked    bool  // it has reached the result of a method of an interface
	once       bool  // it has reached a func from sync.OnceValue or its kin
	open       bool
	funcs      []*ssa.Function
	types      []types.Type
}

// run reports whether funcs and types are all that v can be.
func (s *targetSearch) run(v ssa.Value) bool {
	s.add(v)
	for len(s.queue) > 0 && !s.open && len(s.seen) < maxTargetWork {
		v := s.queue[len(s.queue)-1]
		s.queue = s.queue[:len(s.queue)-1]
		s.source(v)
		if s.carrying(v.Type()) == carriesShared {
			s.sinks(v)
		}
	}
	// Only this package's methods were searched for what they return.
	foreign := func(t types.Type) bool {
		elem, _ := ir.Deref(t)
		named, ok := elem.(*types.Named)
		return !ok || named.Obj().Pkg() != s.Pkg || s.describe(named.Underlying()).Embeds && s.promotesForeign(t)
	}
	return len(s.queue) == 0 && !s.open && !(s.invoked && slices.ContainsFunc(s.types, foreign))
}

func (s *targetSearch) promotesForeign(t types.Type) bool {
	for sel := range types.NewMethodSet(t).Methods() {
		fn := sel.Obj().(*types.Func)
		if fn.Pkg() != s.Pkg || types.IsInterface(fn.Signature().Recv().Type()) {
			return true
		}
	}
	return false
}

func (s *targetSearch) add(values ...ssa.Value) {
	for _, v := range values {
		if !s.seen[v] && s.carrying(v.Type()) != carriesNone {
			s.seen[v] = true
			s.queue = append(s.queue, v)
		}
	}
}

// field adds every selection of a field with f's name, which also covers
// conversions between struct types.
func (s *targetSearch) field(f *types.Var) {
	s.open = s.open || f.Pkg() != s.Pkg || s.exposed[f.Name()]
	if !s.seenFields[f.Name()] && !s.open {
		s.seenFields[f.Name()] = true
		s.add(s.fields[f.Name()]...)
	}
}

func (s *targetSearch) source(v ssa.Value) {
	switch v := v.(type) {
	case *ssa.Const, *ssa.Alloc, *ssa.MakeMap, *ssa.MakeSlice:
	case *ssa.Field, *ssa.FieldAddr:
		s.field(selectedField(v))
	case *ssa.Global:
		s.open = s.open || v.Pkg.Pkg != s.Pkg || v.Object().Exported() && s.Pkg.Name() != "main"
	case *ssa.Function:
		s.function(v)
	case *ssa.MakeClosure:
		s.function(v.Fn.(*ssa.Function))
	case *ssa.MakeInterface:
		s.open = s.open || s.describe(v.X.Type()).Vague()
		if !slices.ContainsFunc(s.types, func(t types.Type) bool { return types.Identical(t, v.X.Type()) }) {
			s.types = append(s.types, v.X.Type())
		}
	case *ssa.ChangeType:
		s.open = s.open || isInterface(v.Type()) != isInterface(v.X.Type())
		s.add(v.X)
	case *ssa.ChangeInterface, *ssa.IndexAddr, *ssa.Index, *ssa.Slice, *ssa.Lookup:
		s.add(firstOperand(v))
	case *ssa.Phi:
		s.add(v.Edges...)
	case *ssa.UnOp:
		s.open = s.open || !isLoad(v)
		s.add(v.X)
	case *ssa.Extract:
		switch tuple := v.Tuple.(type) {
		case *ssa.Lookup:
			s.add(tuple.X)
		case *ssa.Next:
			s.add(tuple.Iter.(*ssa.Range).X)
		case *ssa.Call:
			s.result(tuple, v.Index)
		default:
			s.open = true
		}
	case *ssa.Call:
		s.result(v, 0)
	case *ssa.Parameter:
		s.parameter(v)
	case *ssa.FreeVar:
		fn := v.Parent()
		for _, instr := range s.uses[fn] {
			s.add(instr.(*ssa.MakeClosure).Bindings[slices.Index(fn.FreeVars, v)])
		}
	default:
		s.open = true
	}
}

func (s *targetSearch) function(fn *ssa.Function) {
	s.funcs = append(s.funcs, fn)
	for _, i := range s.results {
		s.returns(fn, i)
	}
}

// returns adds what fn returns as result i.
func (s *targetSearch) returns(fn *ssa.Function, i int) {
	results := fn.Signature.Results()
	if i >= results.Len() || s.carrying(results.At(i).Type()) == carriesNone {
		return
	}
	fn = origin(fn)
	// Other callers could store through memory that fn returns.
	shared := s.carrying(results.At(i).Type()) == carriesShared && (!s.closed(fn) || len(s.callers[fn]) > 1)
	s.open = s.open || len(fn.Blocks) == 0 || isWrapper(fn) || shared
	for _, b := range fn.Blocks {
		if ret, ok := b.Instrs[len(b.Instrs)-1].(*ssa.Return); ok {
			s.add(ret.Results[i])
		}
	}
}

func (s *targetSearch) result(call *ssa.Call, i int) {
	c := &call.Call
	switch callee := c.Value.(type) {
	case *ssa.Builtin:
		s.open = s.open || callee.Name() != "append"
		s.add(c.Args...)
	case *ssa.Function:
		if name := calleeName(callee); name.Pkg == "sync" && strings.HasPrefix(name.Ident, "Once") {
			s.once = true
			s.add(c.Args...)
		} else {
			s.returns(callee, i)
		}
	default:
		s.add(callee)
		if c.IsInvoke() {
			s.invoked = true
			for _, fn := range s.methods[c.Method.Name()] {
				s.returns(fn, i)
			}
		} else if !slices.Contains(s.results, i) {
			s.results = append(s.results, i)
			for _, fn := range s.funcs {
				s.returns(fn, i)
			}
		}
	}
}

// closed reports whether callers lists every call of fn.
func (s *targetSearch) closed(fn *ssa.Function) bool {
	if len(s.uses[fn]) > 0 || len(s.callers[fn]) == 0 {
		return false
	}
	obj, method := fn.Object(), fn.Signature.Recv() != nil
	if method && s.dynamic[fn.Name()] {
		return false
	}
	return obj == nil || !obj.Exported() || s.Pkg.Name() == "main"
}

func (s *targetSearch) parameter(p *ssa.Parameter) {
	fn := p.Parent()
	s.open = s.open || !s.closed(fn)
	for _, c := range s.callers[fn] {
		s.add(c.Args[slices.Index(fn.Params, p)])
	}
}

// sinks follows v, which refers to memory that holds targets, to its uses.
func (s *targetSearch) sinks(v ssa.Value) {
	uses := s.uses[v]
	if refs := v.Referrers(); refs != nil {
		uses = *refs
	}
	for _, instr := range uses {
		switch instr := instr.(type) {
		case *ssa.BinOp, *ssa.DebugRef:
		case *ssa.Store:
			s.add(instr.Addr, instr.Val)
		case *ssa.MapUpdate:
			s.add(instr.Map, instr.Key, instr.Value)
		case *ssa.UnOp, *ssa.IndexAddr, *ssa.Index, *ssa.Slice, *ssa.Phi, *ssa.ChangeType:
			s.add(instr.(ssa.Value))
		case *ssa.Lookup:
			s.members(instr)
		case *ssa.Range:
			for _, next := range *instr.Referrers() {
				s.members(next.(ssa.Value))
			}
		case *ssa.MakeClosure:
			for i, bound := range instr.Bindings {
				if fn := instr.Fn.(*ssa.Function); bound == v {
					s.open = s.open || isWrapper(fn)
					s.add(fn.FreeVars[i])
				}
			}
		case *ssa.Return:
			fn := instr.Parent()
			s.open = s.open || !s.closed(fn) || len(s.callers[fn]) > 1 || !s.calledFor(s.callers[fn][0])
		case *ssa.Call:
			s.argument(instr, v)
		default:
			s.open = true
		}
	}
}

// calledFor reports whether the flood has reached the result of c.
func (s *targetSearch) calledFor(c *ssa.CallCommon) bool {
	for v := range s.seen {
		if call, ok := v.(*ssa.Call); ok && &call.Call == c {
			return true
		}
	}
	return false
}

// members adds v or, if it is a tuple, what is taken from it.
func (s *targetSearch) members(v ssa.Value) {
	s.add(v)
	for _, instr := range *v.Referrers() {
		if member, ok := instr.(*ssa.Extract); ok {
			s.add(member)
		}
	}
}

func (s *targetSearch) argument(call *ssa.Call, v ssa.Value) {
	switch callee := call.Call.Value.(type) {
	case *ssa.Builtin:
		s.add(call)
		s.add(call.Call.Args...)
	case *ssa.Function:
		fn := origin(callee)
		if len(fn.Blocks) == 0 || isWrapper(fn) {
			s.open = s.open || !library.OnlyReads(calleeName(fn)) || s.holdsShared(v.Type())
			return
		}
		for i, arg := range call.Call.Args {
			if arg == v {
				s.add(fn.Params[i])
			}
		}
	default:
		s.open = true
	}
}

// holdsShared reports whether the elements of t, in turn, refer to targets.
func (s *targetSearch) holdsShared(t types.Type) bool {
	if m, ok := t.Underlying().(*types.Map); ok && s.carrying(m.Key()) == carriesShared {
		return true
	}
	container, ok := t.Underlying().(interface{ Elem() types.Type })
	return !ok || s.carrying(container.Elem()) == carriesShared
}
