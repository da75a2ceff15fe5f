package kernel

// A builder makes values: simplified, each computed once, and in the prelude if
// they can be.
type builder struct {
	prelude, cur *scope
	constants    map[constKey]*Value
	count        int
}

// A scope is a list of statements being written.
type scope struct {
	parent *scope
	stmts  []Stmt
	values map[valueKey]*Value
}

type constKey struct {
	t    Type
	bits uint64
}

type valueKey struct {
	op      Op
	t       Type
	args    [3]*Value
	place   *Place
	indices string // a Fetch may have any number
	guard   *Value
}

func newBuilder() builder {
	b := builder{constants: map[constKey]*Value{}}
	b.enter()
	b.prelude = b.cur
	b.enter()
	return b
}

func (b *builder) enter() { b.cur = &scope{parent: b.cur, values: map[valueKey]*Value{}} }

func (b *builder) leave() []Stmt {
	stmts := b.cur.stmts
	b.cur = b.cur.parent
	return stmts
}

func (s *scope) add(st Stmt) { s.stmts = append(s.stmts, st) }

// fresh returns a value that is in no list yet.
func (b *builder) fresh(op Op, t Type, args ...*Value) *Value {
	b.count++
	return &Value{ID: b.count, Op: op, Type: t, Args: args}
}

func (b *builder) constant(t Type, bits uint64) *Value {
	key := constKey{t, t.wrap(bits)}
	if b.constants[key] == nil {
		v := b.fresh(Const, t)
		v.Bits, v.Invariant = key.bits, true
		b.constants[key] = v
	}
	return b.constants[key]
}

func (b *builder) float(t Type, x float64) *Value { return b.constant(t, t.FloatBits(x)) }

func (b *builder) boolean(x bool) *Value {
	if x {
		return b.constant(Bool, 1)
	}
	return b.constant(Bool, 0)
}

func (b *builder) find(key valueKey) *Value {
	for s := b.cur; s != nil; s = s.parent {
		if v := s.values[key]; v != nil {
			return v
		}
	}
	return nil
}

// intern returns the value in scope that has this key, making it if need be.
func (b *builder) intern(key valueKey, args []*Value) *Value {
	if v := b.find(key); v != nil {
		return v
	}
	v := b.fresh(key.op, key.t, args...)
	v.Place, v.Guard = key.place, key.guard
	v.Invariant = key.guard == nil && allInvariant(args)
	s := b.cur
	if v.Invariant {
		s = b.prelude
	}
	s.values[key] = v
	s.add(v)
	return v
}

// raw returns op of args, unsimplified.
func (b *builder) raw(op Op, t Type, args ...*Value) *Value {
	key := valueKey{op: op, t: t}
	copy(key.args[:], args)
	return b.intern(key, args)
}

func fetchKey(at *Place, indices []*Value, guard *Value) valueKey {
	return valueKey{op: Fetch, t: at.Type, place: at, indices: Key(indices), guard: guard}
}

func allInvariant(values []*Value) bool {
	for _, v := range values {
		if !v.Invariant {
			return false
		}
	}
	return true
}
