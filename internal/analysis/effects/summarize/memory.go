package summarize

import (
	"go/types"
	"maps"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
)

// An address is a pointer and the fields selected from it.
type address struct {
	base ssa.Value
	path ir.Path
}

func addressOf(v ssa.Value) address {
	f, ok := v.(*ssa.FieldAddr)
	if !ok {
		return address{base: v}
	}
	at := addressOf(f.X)
	at.path += fieldPath(f)
	return at
}

// watchedRegion returns a pointer to the region that a write through addr also
// writes, if addr lies in a watched field.
func (l *lowerer) watchedRegion(addr ssa.Value) ir.Reg {
	for f, ok := addr.(*ssa.FieldAddr); ok && l.Watched != nil; f, ok = f.X.(*ssa.FieldAddr) {
		if name := l.Watched(pointee(f.X.Type()), selectedField(f)); name != "" && !l.syntax.elements[f.Pos()] && !l.inWorkingCopy(addr) {
			return l.compute(ir.Op{Code: ir.OpEmptyRegion, Name: ir.Name{Ident: name}})
		}
	}
	return 0
}

// inWorkingCopy reports whether addr lies in a variable that was copied from
// another, as a parameter is, and that is used again afterwards.
func (l *lowerer) inWorkingCopy(addr ssa.Value) bool {
	at := addressOf(addr)
	a, ok := at.base.(*ssa.Alloc)
	if !ok || !l.syntax.copies[a.Pos()] && (l.paramOf(a) == 0 || l.fn.Synthetic != "") {
		return false
	}
	uses, own := usesOf(a, "", nil), usesOf(addr, at.path, nil)
	again := false
	if len(own) > 0 {
		eachAfter(own[len(own)-1].instr, a, func(instr ssa.Instruction) {
			again = again || slices.ContainsFunc(uses, func(u use) bool { return u.instr == instr && u.kind != stored && ir.Overlap(u.path, at.path) })
		})
	}
	return again
}

// assign emits o as the store of an assignment to expr.
func (l *lowerer) assign(expr string, o ir.Op) {
	o.Code, o.Text, o.Expr = ir.OpStore, "assigns "+expr, expr
	l.emit(o)
}

func (l *lowerer) store(s *ssa.Store) {
	l.noteStored(s)
	l.notePoolMaker(s)
	if w := l.watchedRegion(s.Addr); w != 0 {
		l.assign(describeVariable(s.Addr), ir.Op{Addr: w})
	}
	if !l.promoted[s] && !l.repeatsEntry(s) {
		at, replaced := addressOf(s.Addr), l.replaced(s)
		fields := slices.Sorted(maps.Keys(replaced))
		l.assign(describeVariable(s.Addr), ir.Op{Addr: l.reg(at.base), To: at.path, Src: l.reg(s.Val), Swap: l.swaps(s), Hint: l.storeHint(s), Replaced: fields})
		for _, field := range fields {
			if replaced[field] == ir.NoElements {
				left := l.compute(ir.Op{Code: ir.OpMove, Src: l.reg(s.Val), From: field, Hint: ir.NoElements})
				l.assign(describeVariable(s.Addr), ir.Op{Addr: l.reg(at.base), To: at.path + field, Src: left})
			}
		}
	}
}

// A tableColumn is the same part of all the elements of an array or a slice.
type tableColumn struct {
	table ir.Reg
	path  ir.Path
}

// repeatsEntry reports whether s puts one more plain value in a package variable's table. It then says nothing
// new, and a generated table may have a hundred thousand such.
func (l *lowerer) repeatsEntry(s *ssa.Store) bool {
	at := addressOf(s.Addr)
	if _, element := at.base.(*ssa.IndexAddr); !element || l.f.Ident != ir.PackageInit || l.content(s.Val.Type()) != nothing {
		return false
	}
	column := tableColumn{l.reg(at.base), at.path}
	seen := l.columns[column]
	l.columns[column] = true
	return seen
}

// swaps reports whether s is one of the two stores of a, b = b, a.
func (l *lowerer) swaps(s *ssa.Store) bool {
	const near = 12 // instructions
	source := func(s *ssa.Store) *ssa.UnOp {
		if isLoad(s.Val) && s.Val.(*ssa.UnOp).Block() == s.Block() {
			return s.Val.(*ssa.UnOp)
		}
		return nil
	}
	mine, instrs, at := source(s), s.Block().Instrs, l.order[s]
	return mine != nil && slices.ContainsFunc(instrs[max(0, at-near):min(len(instrs), at+near)], func(instr ssa.Instruction) bool {
		other, ok := instr.(*ssa.Store)
		if !ok || other == s || source(other) == nil {
			return false
		}
		theirs := source(other)
		return sameValue(mine.X, other.Addr) && sameValue(theirs.X, s.Addr) && max(l.order[mine], l.order[theirs]) < min(at, l.order[other])
	})
}

// loadThrough lowers a load from memory that is not a local variable.
func (l *lowerer) loadThrough(v *ssa.UnOp) {
	at, dst := addressOf(v.X), l.narrowed(v)
	if dst != 0 {
		stores, certain := l.lastStores(v, at)
		if !certain {
			l.load(dst, l.reg(at.base), at.path, v.Type())
			return
		}
		for _, s := range stores {
			l.move(dst, l.reg(s.Val))
		}
	}
	if !l.reads[at] {
		l.reads[at] = true
		l.emit(ir.Op{Code: ir.OpLoad, Addr: l.reg(at.base), From: at.path})
	}
}

// lastStores returns the stores that load must see one of, if every way to it
// has a store to the same address and then nothing that could change it. So
// after p.s = make(…), p.s is known to be the new slice.
func (l *lowerer) lastStores(load *ssa.UnOp, at address) (stores []*ssa.Store, certain bool) {
	if len(l.stores[at]) == 0 {
		return nil, false
	}
	budget, doubt := 400, false
	reachesEntry := l.eachBefore(load, func(_, _ *ssa.BasicBlock) bool { return !doubt }, func(instr ssa.Instruction) (stop bool) {
		if s, ok := instr.(*ssa.Store); ok && addressOf(s.Addr) == at {
			stores = append(stores, s)
			return true
		}
		v, _ := instr.(ssa.Value)
		budget--
		doubt = budget < 0 || v == at.base || l.mayStoreReference(instr)
		return doubt
	})
	return stores, !doubt && !reachesEntry
}

func (l *lowerer) mayStoreReference(instr ssa.Instruction) bool {
	holds := func(v ssa.Value) bool { return l.content(v.Type()) != nothing }
	switch instr := instr.(type) {
	case *ssa.Store:
		return holds(instr.Val)
	case *ssa.Call:
		switch callee := instr.Call.Value.(type) {
		case *ssa.Builtin:
			if name := callee.Name(); name != "append" && name != "copy" {
				return false
			}
			s, _ := termOf[*types.Slice](instr.Call.Args[0].Type())
			return l.content(s.Elem()) != nothing
		case *ssa.Function:
			return slices.ContainsFunc(instr.Call.Args, holds)
		}
		return true
	case *ssa.Go, *ssa.RunDefers, *ssa.Send, *ssa.Select:
		return true
	}
	return false
}
