package summarize

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
)

// This file finds all that can get at a clone before its elements are replaced, since that must see the shallow one.

// staysPrivate reports whether each early use of a name of the clone is known. It lists them.
func (d *deepCopy) staysPrivate(name ssa.Value) bool {
	if d.isName(name) {
		return true
	}
	d.names = append(d.names, name)
	return !slices.ContainsFunc(*name.Referrers(), func(instr ssa.Instruction) bool {
		return d.early.instrs[instr] && !d.isPrivateUse(instr, name)
	})
}

func (d *deepCopy) isPrivateUse(instr ssa.Instruction, name ssa.Value) bool {
	switch v := instr.(type) {
	case *ssa.DebugRef, *ssa.BinOp:
		return true
	case *ssa.Call:
		if v == d.helper {
			d.lookers = append(d.lookers, v)
		}
		return v == d.helper || isLen(v)
	case *ssa.Phi:
		for i, value := range v.Edges {
			if value == name && d.early.edges[edge{v.Block().Preds[i], v.Block()}] {
				return false
			}
		}
		return true
	case *ssa.Range, *ssa.Lookup, *ssa.IndexAddr:
		d.lookers = append(d.lookers, v)
		return true
	case *ssa.MapUpdate:
		return v.Value != name || d.staysInMemory(v, func(load ssa.Value) bool {
			entry, ok := load.(*ssa.Lookup)
			return ok && sameValue(entry.X, v.Map) && sameValue(entry.Index, v.Key)
		})
	case *ssa.Store:
		if variable, ok := addressOf(v.Addr).base.(*ssa.Alloc); ok && !d.escapesEarly(variable, addressOf(v.Addr).path) {
			return d.staysInVariable(v, variable)
		}
		return d.staysInMemory(v, func(load ssa.Value) bool { return isLoad(load) && sameValue(firstOperand(load), v.Addr) })
	}
	return false
}

// escapesEarly reports whether the address of a part of a variable may be handed on before the elements are replaced.
func (d *deepCopy) escapesEarly(variable *ssa.Alloc, path ir.Path) bool {
	return slices.ContainsFunc(usesOf(variable, "", nil), func(u use) bool {
		if !ir.Overlap(u.path, path) {
			return false
		}
		early := u.instr.Block() == d.fn.Recover || u.kind == escapes && d.early.instrs[u.instr]
		if u.kind == escapes {
			eachAfter(u.instr, variable, func(instr ssa.Instruction) { early = early || instr == d.fill })
		}
		return early
	})
}

// comesAfter reports whether one instruction has always run before another.
func (l *lowerer) comesAfter(first, instr ssa.Instruction) bool {
	if first.Block() == instr.Block() {
		return l.order[first] < l.order[instr]
	}
	return first.Block().Dominates(instr.Block())
}

// staysInVariable reports whether the local variable that s puts the clone in, or in a field of, is then only loaded.
func (d *deepCopy) staysInVariable(s *ssa.Store, variable *ssa.Alloc) bool {
	path, later := addressOf(s.Addr).path, map[ssa.Instruction]bool{}
	eachAfter(s, variable, func(instr ssa.Instruction) { later[instr] = true })
	return !slices.ContainsFunc(usesOf(variable, "", nil), func(u use) bool {
		return ir.Overlap(u.path, path) && d.early.instrs[u.instr] && later[u.instr] &&
			(u.kind != loaded || u.path != path || !d.comesAfter(s, u.instr) || !d.staysPrivate(u.instr.(ssa.Value)))
	})
}

// staysInMemory reports whether the elements are sure to be replaced once the clone is stored where others
// may find it, and whether all that may load or change it until then is known. That goes by types.
func (d *deepCopy) staysInMemory(store ssa.Instruction, reloads func(ssa.Value) bool) bool {
	holds := func(v ssa.Value) bool { return d.leadsToClone(v.Type(), false, map[types.Type]bool{}) }
	for _, instr := range d.early.ordered {
		ok := true
		switch v := instr.(type) {
		case *ssa.Return, *ssa.Go, *ssa.Send, *ssa.Select:
			ok = false
		case *ssa.Store:
			ok = v == store || !holds(v.Val) || d.isElement(v.Addr)
		case *ssa.MapUpdate:
			ok = v == store || !holds(v.Value) || d.isName(v.Map)
		case *ssa.Call:
			ok = v != d.fill && d.callMissesClone(v)
		case *ssa.UnOp, *ssa.Lookup, *ssa.Next:
			switch load := v.(ssa.Value); {
			case !holds(load) || d.isElement(load):
			case !types.Identical(load.Type().Underlying(), d.clone.Type().Underlying()):
				ok = false
			case !reloads(load) || !d.comesAfter(store, instr):
				d.likes = append(d.likes, load)
			default:
				if at, loaded := v.(*ssa.UnOp); !loaded || !isVariable(addressOf(at.X).base) {
					d.reloaded = append(d.reloaded, load)
				}
				ok = d.staysPrivate(load)
			}
		}
		if !ok {
			return false
		}
	}
	return true
}

func isVariable(pointer ssa.Value) bool {
	_, ok := pointer.(*ssa.Alloc)
	return ok
}

// callMissesClone reports whether a call is given no way to the place that holds the clone.
func (d *deepCopy) callMissesClone(call *ssa.Call) bool {
	switch call.Call.Value.(type) {
	case *ssa.Builtin, *ssa.Function:
		return isLen(call) || !slices.ContainsFunc(call.Call.Args, func(arg ssa.Value) bool {
			return !d.isName(arg) && !d.isElement(arg) && d.leadsToClone(arg.Type(), true, map[types.Type]bool{})
		})
	}
	return false
}

// isElement reports whether v is part of an element of the clone or its original, or the address of one.
// In a recursive type that may have the clone's type, but is not the place that holds it.
func (d *deepCopy) isElement(v ssa.Value) bool {
	if isLoad(v) {
		v = firstOperand(v)
	}
	element, ok := addressOf(v).base.(*ssa.IndexAddr)
	return ok && (d.isName(element.X) || sameValue(element.X, d.original))
}

// leadsToClone reports whether a value of type t may hold the clone: in its own bytes or, if deep is set, behind them too.
func (d *deepCopy) leadsToClone(t types.Type, deep bool, seen map[types.Type]bool) bool {
	if seen[t] {
		return false
	}
	seen[t] = true
	if types.Identical(t.Underlying(), d.clone.Type().Underlying()) {
		return true
	}
	holds := func(v *types.Var) bool { return d.leadsToClone(v.Type(), deep, seen) }
	switch u := t.Underlying().(type) {
	case *types.Struct:
		return slices.ContainsFunc(slices.Collect(u.Fields()), holds)
	case *types.Tuple:
		return slices.ContainsFunc(slices.Collect(u.Variables()), holds)
	case *types.Array:
		return d.leadsToClone(u.Elem(), deep, seen)
	case *types.Interface, *types.Signature:
		return deep
	case interface{ Elem() types.Type }:
		return deep && d.leadsToClone(u.Elem(), deep, seen)
	}
	return false
}
