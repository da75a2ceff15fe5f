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

// maxSize keeps every offset within what an instruction can hold.
const maxSize = 1 << 26

// A memory is a part of a parameter or of a package variable.
type memory struct {
	typ     types.Type // as declared, whatever it has been converted to
	root    *ir.Root
	steps   []ir.Step
	indices []vectorize.Index
	// hidden is a field on the way that generated code cannot name.
	hidden *types.Var
	// copied is set for a snapshot of a slice in a total, which may have grown since.
	copied bool

	// found is the root's value, if its role is Found.
	found *vectorize.Var
	// other is set within a row of a query, or a component from a lookup.
	other *other
}

func (m *memory) then(t types.Type, s ir.Step) *memory {
	next := *m
	next.typ, next.steps = t, append(slices.Clip(m.steps), s)
	return &next
}

// length returns that of the slice m.
func (m *memory) length() *object {
	t := types.Typ[types.Int]
	return &object{typ: t, mem: m.then(t, ir.Step{Kind: ir.Length, Offset: 8})}
}

func (m *memory) same(other *memory) bool {
	return other != nil && !m.copied && !other.copied && m.root == other.root && slices.Equal(m.steps, other.steps) && slices.Equal(m.indices, other.indices)
}

// isPlain reports whether t is all numbers of 4 or 8 bytes.
func isPlain(t types.Type) bool {
	switch u := t.Underlying().(type) {
	case *types.Array:
		return isPlain(u.Elem())
	case *types.Struct:
		for f := range u.Fields() {
			if !isPlain(f.Type()) {
				return false
			}
		}
		return true
	}
	basic, ok := basicType(t)
	return ok && basic.Size() >= 4
}

// global returns a package variable, which is read afresh for each call.
func (l *lowerer) global(n ast.Node, v *types.Var) *object {
	if !l.canName(v) {
		if o := l.table(n, v); o != nil {
			return o
		}
		l.refuseCode(n, "it reads %s.%s, which generated code cannot name; export it, or make it a constant", v.Pkg().Name(), v.Name())
	}
	key := v.Pkg().Path() + "." + v.Name()
	if l.globals[key] == nil {
		l.globals[key] = &ir.Root{Param: -1, Pkg: packageOf(v), Name: v.Name(), Size: ir.Sizes.Sizeof(v.Type())}
	}
	return &object{typ: v.Type(), mem: &memory{typ: v.Type(), root: l.globals[key]}}
}

func (l *lowerer) fieldOf(m *memory, s *types.Struct, i int) *memory {
	f := s.Field(i)
	next := m.then(f.Type(), ir.Step{Kind: ir.Field, Name: f.Name(), Offset: ir.Sizes.Offsetsof(slices.Collect(s.Fields()))[i]})
	next.other = m.other.within(f, len(next.steps))
	if f.Pkg() != nil && f.Pkg().Path() == model.EntityPath {
		step := &next.steps[len(m.steps)]
		step.Name, step.OfEntity = entityParts[i], true
	} else if next.hidden == nil && (f.Name() == "_" || !f.Exported() && !l.isOwn(f.Pkg())) && !l.reveal(next, s) {
		next.hidden = f
	}
	return l.asTotal(next)
}

// place returns the one *ir.Place that is the number or bool o.
func (l *lowerer) place(n ast.Node, o *object) *ir.Place {
	m := o.mem
	l.requireVisible(n, m)
	if m.root.Size > maxSize || slices.ContainsFunc(m.steps, func(s ir.Step) bool { return s.Size > maxSize }) {
		l.refuse(n, "%s has a value of over %d MB; keep that much data in a slice", m.root.Name, maxSize>>20)
	}
	key := fmt.Sprint(m.root.Param, m.root.Pkg, m.root.Name, m.steps)
	if l.places[key] == nil {
		_, unnamed := types.Unalias(m.typ).(*types.Basic)
		l.places[key] = &ir.Place{Root: m.root, Steps: m.steps, Type: l.basic(n, o.typ), Named: !unnamed}
	}
	return l.places[key]
}

func (l *lowerer) requireVisible(n ast.Node, m *memory) {
	if f := m.hidden; f != nil {
		l.wanted.mirrors[nameOfField(f)] = true
		l.refuse(n, "it uses the field %s, which package %s does not export, where generated code cannot reach it; export the field, or remove simd", f.Name(), f.Pkg().Name())
	}
}

// isWritable reports whether the system may assign to m.
func (l *lowerer) isWritable(m *memory) bool {
	return m.root.Role == ir.Total || m.root.Column && l.system.Params[m.root.Param].Write
}

// maxHeld is the longest array in a total whose elements are variables. Go reads and
// writes those of a longer one where they are, so an index costs no comparison with each.
const maxHeld = 4

// isHeld reports whether the numbers in m are variables of the program, and so cannot be indexed.
func (m *memory) isHeld() bool {
	return m.root.Column || m.root.Role == ir.Total && !slices.ContainsFunc(m.steps, func(s ir.Step) bool { return s.Len > maxHeld })
}

func (l *lowerer) load(n ast.Node, o *object) *vectorize.Var {
	switch m := o.mem; {
	case m.isHeld():
		return l.Local(l.Field(l.place(n, o)))
	case m.root.Role == ir.Total:
		return l.read(n, o, ir.Ordered)
	case m.root.Role == ir.Found:
		return l.read(n, o, ir.Pure)
	}
	l.noteRead(n, o.mem)
	return l.Fetch(l.place(n, o), o.mem.indices)
}

// store assigns the number src to dst, which is in memory.
func (l *lowerer) store(n ast.Node, dst, src *object) {
	at := l.place(n, dst)
	l.requireWritable(n, dst.mem)
	l.written = ir.AppendNew(l.written, at)
	if dst.mem.isHeld() {
		l.Set(l.Field(at), l.scalar(n, src))
		return
	}
	c := &code{}
	l.writeMemory(c, n, dst.mem)
	c.text(" = ")
	l.writeValue(c, n, src.as(dst.mem.typ))
	l.run(c, ir.Code{Kind: ir.Effect}, ir.Bool)
}

func (l *lowerer) requireWritable(n ast.Node, m *memory) {
	if l.isWritable(m) && (m.isHeld() || l.system.Params[m.root.Param].Reduce) {
		return
	}
	l.wantTotal(m)
	if m.root.Role == ir.Data && slices.ContainsFunc(m.steps, func(s ir.Step) bool { return s.OfPointer }) {
		l.refuse(n, "it writes through a pointer in %s, which all its entities share; hold the value itself in a resource, or remove simd", m.root.Name)
	}
	if m.root.Param < 0 {
		l.refuse(n, "it writes the package variable %s; keep the result in a component", m.root.Name)
	}
	switch p := l.system.Params[m.root.Param]; {
	case p.Kind == model.TimeParam || p.Kind == model.EntityParam:
		l.refuse(n, "it writes %s, which is read-only; copy it to a local first", p.Name)
	case m.root.Role == ir.Companion || m.root.Role == ir.Found:
		l.refuse(n, "it writes through %s, which it may only read; send an event or a command, or remove simd", p.Name)
	case !p.Write:
		l.refuse(n, "it writes %[1]s, which it declares read-only; take %[2]s *%[1]s to write it", p.Data.Name.Ident, p.Name)
	default:
		l.refuse(n, "it writes a slice of %s, or an array of over %d elements, which all its entities share; "+
			"use an array and list the parameter in reduce=, or remove simd", p.Data.Name.Ident, maxHeld)
	}
}
