package summarize

import (
	"maps"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
)

// This file finds the parts of some memory that a stretch of code is sure to
// assign, itself or in the package's other functions.

// overwritten has such parts. The hint of one is [ir.NoElements] if a slice with none may be
// left as it was. A nil may always be.
type overwritten map[ir.Path]ir.Hint

// covers reports whether the part at path is among them, or lies in one.
func (o overwritten) covers(path ir.Path) (left ir.Hint, ok bool) {
	for part, hint := range o {
		if strings.HasPrefix(path, part) {
			left, ok = max(left, hint), true
		}
	}
	return left, ok
}

// uses returns a store to each part, for [lowerer.cells] to tell them apart.
func (o overwritten) uses() (uses []use) {
	for path := range o {
		uses = append(uses, use{kind: stored, path: path})
	}
	return uses
}

// A demand says which assignments count.
type demand uint8

const (
	anyValue      demand = iota
	newSlice             // of a slice that has just been made
	newSliceFirst        // the same, before any other use of the old one than its length
)

// An overwriting has the assignments that a function makes to one piece of memory.
type overwriting struct {
	*summarizer
	demand   demand
	assigned map[ssa.Instruction]overwritten
	used     map[ssa.Instruction][]ir.Path // the parts that an instruction loads or hands on
	// partOf tells which part of the memory a tested value is, if any.
	partOf func(source) (ir.Path, bool)
}

func (p *summarizer) newOverwriting(d demand, partOf func(source) (ir.Path, bool)) *overwriting {
	return &overwriting{p, d, map[ssa.Instruction]overwritten{}, map[ssa.Instruction][]ir.Path{}, partOf}
}

// behind returns the overwriting of what a pointer points to.
func (p *summarizer) behind(pointer ssa.Value, d demand) *overwriting {
	o := p.newOverwriting(d, func(s source) (ir.Path, bool) { return s.path, s.loaded && s.base == pointer })
	o.through(pointer)
	return o
}

// through adds what is done through a pointer to the memory.
func (o *overwriting) through(pointer ssa.Value) {
	for _, u := range usesOf(pointer, "", nil) {
		switch {
		case u.kind == stored:
			if o.demand == anyValue || isNewSlice(u.instr.(*ssa.Store).Val, maxCallDepth) {
				o.assigned[u.instr] = overwritten{u.path: ir.NoHint}
			}
		case u.kind == loaded && onlyMeasured(u.instr.(ssa.Value)):
		default:
			o.used[u.instr] = append(o.used[u.instr], u.path)
			if parts := o.overwrittenByCall(u.instr, address{pointer, u.path}, o.demand); len(parts) > 0 {
				o.assigned[u.instr] = parts
			}
		}
	}
}

func onlyMeasured(v ssa.Value) bool {
	return !slices.ContainsFunc(*v.Referrers(), func(instr ssa.Instruction) bool {
		call, ok := instr.(*ssa.Call)
		return !ok || !isLen(call)
	})
}

// isNewSlice reports whether v is sure to be a slice that has just been made.
func isNewSlice(v ssa.Value, depth int) bool {
	switch v := v.(type) {
	case *ssa.MakeSlice:
		return true
	case *ssa.Slice:
		array, ok := v.X.(*ssa.Alloc)
		return ok && backsSlice(array)
	case *ssa.Call:
		if builtin, ok := v.Call.Value.(*ssa.Builtin); ok {
			return builtin.Name() == "append" && (isNil(v.Call.Args[0]) || isNewSlice(v.Call.Args[0], depth))
		}
		fn := v.Call.StaticCallee()
		if fn == nil || len(origin(fn).Blocks) == 0 {
			return fn != nil && calleeName(fn).Pkg == "slices" && slices.Contains([]string{"Clone", "Concat", "Repeat"}, calleeName(fn).Ident)
		}
		return depth > 0 && !slices.ContainsFunc(origin(fn).Blocks, func(b *ssa.BasicBlock) bool {
			r, ok := b.Instrs[len(b.Instrs)-1].(*ssa.Return)
			return ok && !isNewSlice(r.Results[0], depth-1)
		})
	}
	return false
}

func isNil(v ssa.Value) bool {
	c, ok := v.(*ssa.Const)
	return ok && c.IsNil()
}

// receiving returns the parameter that an argument goes to, if instr calls a function of the package.
func receiving(instr ssa.Instruction, isArgument func(ssa.Value) bool) (index int, param *ssa.Parameter) {
	call, ok := instr.(*ssa.Call)
	if !ok || call == nil || call.Call.StaticCallee() == nil {
		return 0, nil
	}
	fn, i := origin(call.Call.StaticCallee()), slices.IndexFunc(call.Call.Args, isArgument)
	if i < 0 || len(fn.Blocks) == 0 || fn.Recover != nil { // it could return from the middle
		return 0, nil
	}
	return i, fn.Params[i]
}

// overwrittenByCall returns the parts of at.base that instr is sure to assign, if it is a call that is given at.
func (p *summarizer) overwrittenByCall(instr ssa.Instruction, at address, d demand) overwritten {
	_, param := receiving(instr, func(arg ssa.Value) bool { return addressOf(arg) == at })
	if param == nil {
		return nil
	}
	parts := overwritten{}
	for path, hint := range p.overwrittenBehind(param, d) {
		parts[at.path+path] = hint
	}
	return parts
}

type overwriteKey struct {
	param  *ssa.Parameter
	demand demand
}

// overwrittenBehind returns the parts of what a parameter points to that its function is sure to assign.
func (p *summarizer) overwrittenBehind(param *ssa.Parameter, d demand) overwritten {
	key := overwriteKey{param, d}
	if _, known := p.overwrites[key]; !known {
		p.overwrites[key] = nil // for a recursive call
		p.overwrites[key] = p.behind(param, d).always(param.Parent().Blocks[0], 0, isReturn)
	}
	return p.overwrites[key]
}

func isReturn(instr ssa.Instruction) bool {
	_, ok := instr.(*ssa.Return)
	return ok
}

// always returns the parts that are assigned on every way from an instruction of a block to one that ends the stretch.
func (o *overwriting) always(b *ssa.BasicBlock, from int, ends func(ssa.Instruction) bool) overwritten {
	parts := overwritten{}
	for _, some := range o.assigned {
		maps.Copy(parts, some)
	}
	for path := range parts {
		if left, ok := o.alwaysAssigns(path, b, from, ends); ok {
			parts[path] = left
		} else {
			delete(parts, path)
		}
	}
	return parts
}

func (o *overwriting) alwaysAssigns(path ir.Path, start *ssa.BasicBlock, from int, ends func(ssa.Instruction) bool) (left ir.Hint, ok bool) {
	seen := map[*ssa.BasicBlock]bool{}
	var assigns func(b *ssa.BasicBlock, from int) bool
	assigns = func(b *ssa.BasicBlock, from int) bool {
		for _, instr := range b.Instrs[from:] {
			if ends(instr) {
				return false
			}
			if hint, ok := o.assigned[instr].covers(path); ok {
				left = max(left, hint)
				return true
			}
			if o.demand == newSliceFirst && slices.ContainsFunc(o.used[instr], func(used ir.Path) bool { return ir.Overlap(used, path) }) {
				return false
			}
		}
		for _, next := range b.Succs {
			if hint := o.blankOn(edge{b, next}, path); hint == ir.NoElements {
				left = hint
			} else if hint != ir.Nil && !seen[next] {
				seen[next] = true
				if !assigns(next, 0) {
					return false
				}
			}
		}
		return true
	}
	ok = assigns(start, from)
	return left, ok
}

// blankOn returns what an edge shows of the part at path.
func (o *overwriting) blankOn(e edge, path ir.Path) ir.Hint {
	if tested, hint := e.unshared(); tested != nil && o.demand == anyValue {
		if part, ok := o.partOf(sourceOf(tested)); ok && part == path {
			return hint
		}
	}
	return ir.NoHint
}

// after returns the parts behind a pointer that are sure to be assigned once instr has run,
// before the function returns or comes to instr again.
func (l *lowerer) after(instr ssa.Instruction, pointer ssa.Value, d demand) overwritten {
	if pointer.Referrers() == nil { // a package variable
		return nil
	}
	key := pointerKey{pointer, d}
	if l.overwritings[key] == nil {
		l.overwritings[key] = l.behind(pointer, d)
	}
	definition, _ := pointer.(ssa.Instruction)
	return l.overwritings[key].always(instr.Block(), l.order[instr]+1, func(next ssa.Instruction) bool {
		return next == instr || next == definition || isReturn(next)
	})
}

type pointerKey struct {
	pointer ssa.Value
	demand  demand
}

// noteRenewals notes the slices behind its parameters that the function always makes anew.
func (l *lowerer) noteRenewals() {
	for _, param := range l.fn.Params {
		for _, path := range slices.Sorted(maps.Keys(l.overwrittenBehind(param, newSlice))) {
			hint := ir.Renewed
			if _, first := l.overwrittenBehind(param, newSliceFirst)[path]; first {
				hint = ir.RenewedFirst
			}
			l.emit(ir.Op{Code: ir.OpMove, Src: l.reg(param), From: path, Hint: hint})
		}
	}
}
