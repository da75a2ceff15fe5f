package lower

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"

	"github.com/ecsgen/ecsgen/internal/kernel/ir"
	"github.com/ecsgen/ecsgen/internal/kernel/vectorize"
	"github.com/ecsgen/ecsgen/internal/model"
)

// A code is an [ir.Code] being written, with its operands. It puts together again,
// for a call into the runtime, the values that have been taken apart.
type code struct {
	pieces []ir.Piece
	args   []*vectorize.Var
}

var (
	ecsPackage  = ir.Package{Path: model.ECSPath, Name: "ecs"}
	implPackage = ir.Package{Path: model.ImplPath, Name: "ecsimpl"}
)

func (c *code) text(s string) { c.pieces = append(c.pieces, ir.Piece{Text: s}) }

func (c *code) name(pkg ir.Package, ident string) {
	c.pieces = append(c.pieces, ir.Piece{Pkg: pkg, Text: ident})
}

func (c *code) operand(v *vectorize.Var) {
	c.pieces, c.args = append(c.pieces, ir.Piece{Operand: true}), append(c.args, v)
}

func (c *code) add(more *code) {
	c.pieces, c.args = append(c.pieces, more.pieces...), append(c.args, more.args...)
}

// run appends c to the program as code like this, with a result of type t.
func (l *lowerer) run(c *code, like ir.Code, t ir.Type) *vectorize.Var {
	like.Pieces = c.pieces
	return l.Call(&like, t, c.args...)
}

// read has Go read the number o.
func (l *lowerer) read(n ast.Node, o *object, kind ir.CodeKind) *vectorize.Var {
	c, t := &code{}, l.basic(n, o.typ)
	_, unnamed := types.Unalias(o.mem.typ).(*types.Basic)
	if !unnamed {
		c.text(t.String() + "(")
	}
	l.writeMemory(c, n, o.mem)
	if !unnamed {
		c.text(")")
	}
	return l.run(c, ir.Code{Kind: kind}, t)
}

func (l *lowerer) writeMemory(c *code, n ast.Node, m *memory) {
	l.requireVisible(n, m)
	l.noteRead(n, m)
	c.pieces = append(c.pieces, ir.Piece{Root: m.root, Steps: m.steps})
	if m.found != nil {
		c.args = append(c.args, m.found)
	}
	for _, i := range m.indices {
		c.args = append(c.args, i.At)
	}
}

func (l *lowerer) writeArgs(c *code, e *ast.CallExpr, args []*object, write func(*code, ast.Node, *object)) {
	if e.Ellipsis.IsValid() {
		l.refuse(e, "it passes a slice with ...; list the values, or remove simd")
	}
	c.text("(")
	for i, a := range args {
		if i > 0 {
			c.text(",")
		}
		write(c, e, a)
	}
	c.text(")")
}

// writeKeys writes the arguments of pure code, which are entities. They are made of
// their numbers, since such code must depend on nothing but its operands.
func (l *lowerer) writeKeys(c *code, e *ast.CallExpr, args []*object) {
	l.writeArgs(c, e, args, l.writeEntity)
}

func (l *lowerer) writeEntity(c *code, n ast.Node, o *object) {
	c.name(implPackage, "EntityOf")
	c.text("(")
	c.operand(l.scalar(n, l.part(o, 0)))
	c.text(",")
	c.operand(l.scalar(n, l.part(o, 1)))
	c.text(")")
}

// writeValue writes the snapshot o, as an expression of its type.
func (l *lowerer) writeValue(c *code, n ast.Node, o *object) {
	convertedUnless := func(same bool, write func()) {
		if same {
			write()
			return
		}
		l.writeType(c, n, o.typ)
		c.text("(")
		write()
		c.text(")")
	}
	_, unnamed := types.Unalias(o.typ).(*types.Basic)
	switch {
	case o.service != nil && o.service.Kind != model.RandParam && o.service.where == nil:
		c.pieces = append(c.pieces, ir.Piece{Root: o.service.root})
	case types.IsInterface(o.typ) && (o.mem == nil || !types.IsInterface(o.mem.typ)): // the type that it holds is lost
		l.refuse(n, "it passes on a value in an interface (%s); give the field or the parameter a concrete type, or remove simd", l.spell(o.typ))
	case o.code != nil:
		convertedUnless(unnamed || !isString(o.typ), func() { c.add(o.code) })
	case isBasic(o.typ):
		convertedUnless(unnamed, func() { c.operand(l.scalar(n, o)) })
	case o.slot != nil:
		l.writeValue(c, n, l.readSlot(o))
	case o.pick != nil && isString(o.typ):
		l.writeChoice(c, n, o.typ, o.pick)
	case o.mem != nil && o.mem.root.Role == ir.Total && !isString(o.typ): // it may have grown since o was taken
		l.refuse(n, "it passes on a %s of %s, which it may write; do that in a system without simd", l.spell(o.typ), o.mem.root.Name)
	case o.mem != nil:
		convertedUnless(o.typ.String() == o.mem.typ.String(), func() { l.writeMemory(c, n, o.mem) })
	case isEntity(o.typ):
		convertedUnless(isRuntimeEntity(o.typ), func() { l.writeEntity(c, n, o) })
	case l.partCount(n, o.typ) >= 0:
		l.writeLiteral(c, n, o)
	case o.isZero() && isString(o.typ):
		convertedUnless(unnamed, func() { c.text(`""`) })
	default:
		l.refuse(n, "it passes on a value of type %s that it has made itself; use numbers, entities, constants and what its parameters hold, or remove simd", l.spell(o.typ))
	}
}

func isRuntimeEntity(t types.Type) bool {
	named, ok := types.Unalias(t).(*types.Named)
	return ok && named.Obj().Pkg() != nil && named.Obj().Pkg().Path() == model.EntityPath
}

func (l *lowerer) writeLiteral(c *code, n ast.Node, o *object) {
	l.writeType(c, n, o.typ)
	c.text("{")
	s, isStruct := o.typ.Underlying().(*types.Struct)
	for i := range l.partCount(n, o.typ) {
		part := l.part(o, i)
		if part.isZero() || isBlank(o.typ, i) {
			continue
		}
		key := fmt.Sprint(i)
		if isStruct {
			key = s.Field(i).Name()
			if f := s.Field(i); !f.Exported() && !l.isOwn(f.Pkg()) {
				l.requireVisible(n, &memory{hidden: f})
			}
		}
		c.text(key + ":")
		l.writeValue(c, n, part)
		c.text(",")
	}
	c.text("}")
}

func (l *lowerer) writeType(c *code, n ast.Node, t types.Type) {
	switch u := types.Unalias(t).(type) {
	case *types.Basic:
		c.text(u.Name())
		return
	case *types.Array:
		c.text(fmt.Sprintf("[%d]", u.Len()))
		l.writeType(c, n, u.Elem())
		return
	case *types.Named:
		if isRuntimeEntity(u) {
			c.name(ecsPackage, "Entity")
			return
		}
		if obj := u.Obj(); obj.Pkg() != nil && obj.Parent() == obj.Pkg().Scope() && l.canName(obj) && !types.IsInterface(u) {
			c.name(packageOf(obj), obj.Name())
			l.writeTypeArgs(c, n, slices.Collect(u.TypeArgs().Types()))
			return
		}
	}
	l.refuse(n, "it passes on a value of type %s, which generated code cannot make; use a type that is declared at package level and that this package can name", l.spell(t))
}

func (l *lowerer) writeTypeArgs(c *code, n ast.Node, args []types.Type) {
	if len(args) == 0 {
		return
	}
	c.text("[")
	for _, arg := range args {
		l.writeType(c, n, arg)
		c.text(",")
	}
	c.text("]")
}
