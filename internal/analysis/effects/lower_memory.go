package effects

import (
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"
)

// An address is a pointer and the fields selected from it.
type address struct {
	base ssa.Value
	path path
}

func addressOf(v ssa.Value) address {
	f, ok := v.(*ssa.FieldAddr)
	if !ok {
		return address{base: v}
	}
	at := addressOf(f.X)
	at.path += fieldOf(pointee(f.X.Type()), f.Field).Name() + "."
	return at
}

func pointee(t types.Type) types.Type {
	ptr, _ := termOf[*types.Pointer](t)
	return ptr.Elem()
}

func fieldOf(t types.Type, i int) *types.Var {
	s, _ := termOf[*types.Struct](t)
	return s.Field(i)
}

// watcher returns a pointer to the region that a write through addr also
// writes, if addr lies in a watched field.
func (l *lowerer) watcher(addr ssa.Value) reg {
	for whole := addr; l.Watched != nil; {
		f, ok := addr.(*ssa.FieldAddr)
		if !ok {
			break
		}
		owner := pointee(f.X.Type())
		if name := l.Watched(owner, fieldOf(owner, f.Field)); name != "" && !l.syntax.elements[f.Pos()] && !l.inWorkingCopy(whole) {
			r := l.f.newReg()
			l.emit(op{Code: opRegion, Dst: r, Text: name, Quiet: true})
			return r
		}
		addr = f.X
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
			again = again || slices.ContainsFunc(uses, func(u use) bool { return u.instr == instr && u.kind != stored && overlap(u.path, at.path) })
		})
	}
	return again
}

func (l *lowerer) store(s *ssa.Store) {
	if w := l.watcher(s.Addr); w != 0 {
		l.emit(op{Code: opStore, Addr: w, Text: "assigns " + describeVariable(s.Addr)})
	}
	if !l.local[s] {
		at := addressOf(s.Addr)
		l.emit(op{Code: opStore, Addr: l.reg(at.base), To: at.path, Src: l.reg(s.Val), Swap: l.swaps(s), Text: "assigns " + describeVariable(s.Addr)})
	}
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
		l.emit(op{Code: opLoad, Addr: l.reg(at.base), From: at.path})
	}
}

// lastStores returns the stores that load must see one of, if every way to it
// has a store to the same address and then nothing that could change it. So
// after p.s = make(…), p.s is known to be the new slice.
func (l *lowerer) lastStores(load *ssa.UnOp, at address) (stores []*ssa.Store, certain bool) {
	if len(l.stores[at]) == 0 {
		return nil, false
	}
	budget, seen := 400, map[*ssa.BasicBlock]bool{}
	var search func(b *ssa.BasicBlock, end int) bool
	search = func(b *ssa.BasicBlock, end int) bool {
		for _, instr := range slices.Backward(b.Instrs[:end]) {
			if s, ok := instr.(*ssa.Store); ok && addressOf(s.Addr) == at {
				stores = append(stores, s)
				return true
			}
			v, _ := instr.(ssa.Value)
			if budget--; budget < 0 || v == at.base || l.mayStoreReference(instr) {
				return false
			}
		}
		for _, pred := range b.Preds {
			if !seen[pred] {
				if seen[pred] = true; !search(pred, len(pred.Instrs)) {
					return false
				}
			}
		}
		return len(b.Preds) > 0
	}
	certain = search(load.Block(), l.order[load])
	return stores, certain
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

// describeVariable spells the variable that addr points to, for a message.
func describeVariable(addr ssa.Value) string {
	switch v := addr.(type) {
	case *ssa.Alloc:
		if v.Comment != "complit" && v.Comment != "new" && token.IsIdentifier(v.Comment) {
			return v.Comment
		}
		return "…"
	case *ssa.Global, *ssa.FreeVar:
		return v.Name()
	case *ssa.FieldAddr:
		return strings.TrimPrefix(describeVariable(v.X), "*") + "." + fieldOf(pointee(v.X.Type()), v.Field).Name()
	case *ssa.IndexAddr:
		return strings.TrimPrefix(describeValue(v.X), "&") + "[…]"
	}
	return "*" + describeValue(addr)
}

// describeValue spells v, for a message.
func describeValue(v ssa.Value) string {
	switch v := v.(type) {
	case *ssa.Function:
		return v.Name()
	case *ssa.Parameter:
		if v.Parent().Synthetic == "" { // a loop's body has made-up names
			return v.Name()
		}
	case *ssa.Alloc, *ssa.Global, *ssa.FreeVar, *ssa.FieldAddr, *ssa.IndexAddr:
		return "&" + describeVariable(v)
	case *ssa.UnOp:
		if v.Op == token.MUL {
			return describeVariable(v.X)
		}
	case *ssa.Phi:
		if token.IsIdentifier(v.Comment) {
			return v.Comment
		}
	case *ssa.Field:
		return describeValue(v.X) + "." + fieldOf(v.X.Type(), v.Field).Name()
	case *ssa.Slice:
		return strings.TrimPrefix(describeValue(v.X), "&")
	case *ssa.ChangeType:
		return describeValue(v.X)
	case *ssa.TypeAssert:
		return describeValue(v.X)
	case *ssa.Extract:
		return describeValue(v.Tuple)
	case *ssa.Lookup:
		return describeValue(v.X) + "[…]"
	case *ssa.Call:
		if fn := v.Call.StaticCallee(); fn != nil && fn.Object() != nil {
			return fn.Object().Name() + "(…)"
		}
	}
	return "…"
}
