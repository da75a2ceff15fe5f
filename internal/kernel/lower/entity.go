package lower

import (
	"go/ast"
	"go/types"

	"github.com/ecsgen/ecsgen/internal/kernel/ir"
	"github.com/ecsgen/ecsgen/internal/kernel/vectorize"
	"github.com/ecsgen/ecsgen/internal/model"
)

// An ecs.Entity is a struct like any other here, but generated code reaches its
// two numbers through ecsimpl.
var entityParts = [...]string{"Index", "Generation"}

// isEntity reports whether t is ecs.Entity, or a type defined as that.
func isEntity(t types.Type) bool {
	s, ok := t.Underlying().(*types.Struct)
	return ok && s.NumFields() == len(entityParts) && s.Field(0).Pkg() != nil && s.Field(0).Pkg().Path() == model.EntityPath
}

// entity returns the entity that has these bits.
func (l *lowerer) entity(t types.Type, bits *vectorize.Var) *object {
	o := &object{typ: t}
	for _, half := range []*vectorize.Var{bits, l.shift(ir.Shr, bits, 32)} {
		o.parts = append(o.parts, &object{v: l.Op(ir.Convert, ir.Uint32, half)})
	}
	return o
}

func (l *lowerer) shift(op ir.Op, x *vectorize.Var, count uint64) *vectorize.Var {
	return l.Op(op, x.Type, x, l.Const(ir.Uint32, count))
}

func (l *lowerer) entityMethod(n ast.Node, name string) native {
	switch name {
	case "IsZero":
		return func(e *ast.CallExpr, args []*object) []*object {
			return []*object{{typ: l.typeOf(e), v: l.equal(e, args[0], l.zero(args[0].typ))}}
		}
	case "Compare":
		return func(e *ast.CallExpr, args []*object) []*object {
			order := l.Const(ir.Int32, 0)
			for i := len(entityParts) - 1; i >= 0; i-- { // the first that differs decides
				x, y := l.scalar(e, l.part(args[0], i)), l.scalar(e, l.part(args[1], i))
				order = l.Op(ir.Select, ir.Int32, l.Op(ir.Lt, ir.Bool, y, x), l.Const(ir.Int32, 1), order)
				order = l.Op(ir.Select, ir.Int32, l.Op(ir.Lt, ir.Bool, x, y), l.Const(ir.Int32, 1<<32-1), order)
			}
			return []*object{{typ: l.typeOf(e), v: l.toInt(order)}}
		}
	}
	l.refuse(n, "it calls %s of an entity, which has no vector form; do that in a system without simd", name)
	return nil
}
