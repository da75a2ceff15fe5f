package vectorize

import (
	"slices"

	"github.com/ecsgen/ecsgen/internal/kernel/ir"
)

// A builder makes values: simplified, each computed once, and in the prelude if
// they can be.
type builder struct {
	prelude, cur *scope
	constants    map[constKey]*ir.Value
	count        int
}

// A scope is a list of statements being written.
type scope struct {
	parent *scope
	stmts  []ir.Stmt
	values map[valueKey]*ir.Value
}

type constKey struct {
	t    ir.Type
	bits uint64
}

type valueKey struct {
	op      ir.Op
	t       ir.Type
	args    [3]*ir.Value
	place   *ir.Place
	indices string // a Fetch may have any number
	guard   *ir.Value
	code    string
	checked *ir.Value // alone, says that a Check of this value has passed
}

func newBuilder() builder {
	b := builder{constants: map[constKey]*ir.Value{}}
	b.enter()
	b.prelude = b.cur
	b.enter()
	return b
}

func (b *builder) enter() { b.cur = &scope{parent: b.cur, values: map[valueKey]*ir.Value{}} }

func (b *builder) leave() []ir.Stmt {
	stmts := b.cur.stmts
	b.cur = b.cur.parent
	return stmts
}

func (s *scope) add(st ir.Stmt) { s.stmts = append(s.stmts, st) }

// fresh returns a value that is in no list yet.
func (b *builder) fresh(op ir.Op, t ir.Type, args ...*ir.Value) *ir.Value {
	b.count++
	return &ir.Value{ID: b.count, Op: op, Type: t, Args: args}
}

func (b *builder) constant(t ir.Type, bits uint64) *ir.Value {
	key := constKey{t, t.Wrap(bits)}
	if b.constants[key] == nil {
		v := b.fresh(ir.Const, t)
		v.Bits, v.Invariant = key.bits, true
		b.constants[key] = v
	}
	return b.constants[key]
}

func (b *builder) float(t ir.Type, x float64) *ir.Value { return b.constant(t, t.FloatBits(x)) }

func (b *builder) boolean(x bool) *ir.Value { return b.constant(ir.Bool, bit(x)) }

func (b *builder) find(key valueKey) *ir.Value {
	for s := b.cur; s != nil; s = s.parent {
		if v := s.values[key]; v != nil {
			return v
		}
	}
	return nil
}

// intern returns the value in scope that has this key, making it if need be.
func (b *builder) intern(key valueKey, args []*ir.Value) *ir.Value {
	if v := b.find(key); v != nil {
		return v
	}
	v := b.fresh(key.op, key.t, args...)
	v.Place, v.Guard = key.place, key.guard
	v.Invariant = key.guard == nil && !slices.ContainsFunc(args, func(a *ir.Value) bool { return !a.Invariant })
	s := b.cur
	if v.Invariant {
		s = b.prelude
	}
	s.values[key] = v
	s.add(v)
	return v
}

// raw returns op of args, unsimplified.
func (b *builder) raw(op ir.Op, t ir.Type, args ...*ir.Value) *ir.Value {
	key := valueKey{op: op, t: t}
	copy(key.args[:], args)
	return b.intern(key, args)
}

func fetchKey(at *ir.Place, indices []*ir.Value, guard *ir.Value) valueKey {
	return valueKey{op: ir.Fetch, t: at.Type, place: at, indices: ir.Key(indices), guard: guard}
}
