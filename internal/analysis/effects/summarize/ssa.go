package summarize

import (
	"cmp"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
)

// firstOperand returns the value that an instruction converts, slices, indexes or takes apart.
func firstOperand(v ssa.Value) ssa.Value { return *v.(ssa.Instruction).Operands(nil)[0] }

func pointee(t types.Type) types.Type {
	ptr, _ := termOf[*types.Pointer](t)
	return ptr.Elem()
}

// selectedField returns the field that v, a Field or a FieldAddr, selects.
func selectedField(v ssa.Value) *types.Var {
	if addr, ok := v.(*ssa.FieldAddr); ok {
		s, _ := termOf[*types.Struct](pointee(addr.X.Type()))
		return s.Field(addr.Field)
	}
	s, _ := termOf[*types.Struct](v.(*ssa.Field).X.Type())
	return s.Field(v.(*ssa.Field).Field)
}

func fieldPath(v ssa.Value) ir.Path { return selectedField(v).Name() + "." }

func isLoad(v ssa.Value) bool {
	u, ok := v.(*ssa.UnOp)
	return ok && u.Op == token.MUL
}

func isLen(c *ssa.Call) bool {
	b, ok := c.Call.Value.(*ssa.Builtin)
	return ok && b.Name() == "len"
}

func origin(fn *ssa.Function) *ssa.Function { return cmp.Or(fn.Origin(), fn) }

func calleeName(fn *ssa.Function) ir.Name {
	if obj, ok := fn.Object().(*types.Func); ok {
		return ir.FuncName(obj)
	}
	return ir.Name{}
}

// sameValue reports whether a and b are spelt alike, and so are equal if
// nothing is stored between them.
func sameValue(a, b ssa.Value) bool {
	if a == b {
		return true
	}
	switch a := a.(type) {
	case *ssa.Const:
		b, ok := b.(*ssa.Const)
		return ok && a.Value != nil && b.Value != nil && a.Value.Kind() == b.Value.Kind() && constant.Compare(a.Value, token.EQL, b.Value)
	case *ssa.Call:
		b, ok := b.(*ssa.Call)
		return ok && isLen(a) && isLen(b) && sameValue(a.Call.Args[0], b.Call.Args[0])
	case *ssa.UnOp:
		b, ok := b.(*ssa.UnOp)
		return ok && a.Op == token.MUL && b.Op == token.MUL && sameValue(a.X, b.X)
	case *ssa.FieldAddr:
		b, ok := b.(*ssa.FieldAddr)
		return ok && a.Field == b.Field && sameValue(a.X, b.X)
	case *ssa.IndexAddr:
		b, ok := b.(*ssa.IndexAddr)
		return ok && sameValue(a.X, b.X) && sameValue(a.Index, b.Index)
	case *ssa.Field:
		b, ok := b.(*ssa.Field)
		return ok && a.Field == b.Field && sameValue(a.X, b.X)
	}
	return false
}

// eachAfter visits the instructions that may follow from, until v is next defined.
func eachAfter(from ssa.Instruction, v ssa.Value, visit func(ssa.Instruction)) {
	seen := map[*ssa.BasicBlock]bool{}
	var walk func(b *ssa.BasicBlock, start int)
	walk = func(b *ssa.BasicBlock, start int) {
		for _, instr := range b.Instrs[start:] {
			if defined, _ := instr.(ssa.Value); defined == v {
				return
			}
			visit(instr)
		}
		for _, next := range b.Succs {
			if !seen[next] {
				seen[next] = true
				walk(next, 0)
			}
		}
	}
	walk(from.Block(), slices.Index(from.Block().Instrs, from)+1)
}

// eachBefore visits the instructions that may precede from, nearest first. It goes
// back along each edge that follow allows until visit stops it, and reports
// whether that took it past the function's entry.
func (l *lowerer) eachBefore(from ssa.Instruction, follow func(pred, b *ssa.BasicBlock) bool, visit func(ssa.Instruction) (stop bool)) (reachesEntry bool) {
	seen := map[*ssa.BasicBlock]bool{}
	var walk func(b *ssa.BasicBlock, end int)
	walk = func(b *ssa.BasicBlock, end int) {
		for _, instr := range slices.Backward(b.Instrs[:end]) {
			if visit(instr) {
				return
			}
		}
		reachesEntry = reachesEntry || len(b.Preds) == 0
		for _, pred := range b.Preds {
			if !seen[pred] && follow(pred, b) {
				seen[pred] = true
				walk(pred, len(pred.Instrs))
			}
		}
	}
	walk(from.Block(), l.order[from])
	return reachesEntry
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
		return strings.TrimPrefix(describeVariable(v.X), "*") + "." + selectedField(v).Name()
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
		return describeValue(v.X) + "." + selectedField(v).Name()
	case *ssa.Slice:
		return strings.TrimPrefix(describeValue(v.X), "&")
	case *ssa.ChangeType, *ssa.TypeAssert, *ssa.Extract:
		return describeValue(firstOperand(v))
	case *ssa.Lookup:
		return describeValue(v.X) + "[…]"
	case *ssa.Call:
		if fn := v.Call.StaticCallee(); fn != nil && fn.Object() != nil {
			return fn.Object().Name() + "(…)"
		}
	}
	return "…"
}
