package rejected

import (
	"container/list"
	"errors"
	"fmt"
	"slices"

	"github.com/ecsgen/ecsgen/runtime/ecs"

	. "suite/game"
	"suite/util"
)

//ecs:system
func ValueField(v Vel) {
	v.X = 0 // want `^system ValueField writes game.Vel, which it declares read-only; take v \*game.Vel to write it$`
}

//ecs:system
func ValueWhole(p *Pos, v Vel) {
	v = Vel{} // want `writes game.Vel`
	*p = Pos(v)
}

//ecs:system
func ValueScalar(l Life, t *Tally) {
	l-- // want `writes game.Life`
	t.N += int(l)
}

//ecs:system
func ValueArray(b Bones, t Tally) {
	b.Angles[t.N] = 1 // want `writes game.Bones`
}

//ecs:system
func ValueArraySliced(b Bones) {
	clear(b.Angles[:]) // want `writes game.Bones`
}

//ecs:system
func ValueResource(t Tally) {
	t.N++ // want `writes game.Tally`
}

//ecs:system
func ValueTime(t ecs.Time, p *Pos) {
	t.Delta *= 2 // want `writes ecs.Time, which is read-only`
	p.X += t.Delta
}

//ecs:system
func ValueInLoopBody(v Vel, r Route) {
	for range slices.Values(r.Steps) {
		v.X++ // want `writes game.Vel`
	}
}

//ecs:system readonly=v
func PointerWhole(v *Vel) {
	*v = Vel{} // want `remove v from readonly=`
}

//ecs:system readonly=v
func ThroughStruct(v *Vel) {
	h := struct{ p *float32 }{&v.X}
	g := h
	*g.p = 1 // want `writes game.Vel`
}

//ecs:system readonly=v
func ThroughSlice(p *Pos, v *Vel) {
	for _, x := range []*float32{&p.X, &v.X} {
		*x = 0 // want `writes game.Vel`
	}
}

//ecs:system readonly=v
func ThroughMap(v *Vel) {
	m := map[string]*Vel{"v": v}
	m["v"].X = 1 // want `writes game.Vel`
}

//ecs:system readonly=v
func ThroughMapKey(v *Vel) {
	for k := range map[*Vel]bool{v: true} {
		k.X = 1 // want `writes game.Vel`
	}
}

//ecs:system readonly=v
func ThroughConversion(v *Vel) {
	(*Pos)(v).X = 1 // want `writes game.Vel`
}

//ecs:system readonly=v
func ThroughInterface(v *Vel) {
	var x any = v
	if w, ok := x.(*Vel); ok {
		w.X = 1 // want `writes game.Vel`
	}
}

//ecs:system readonly=v
func ThroughTypeSwitch(v *Vel) {
	switch w := any(v).(type) {
	case *Pos:
		w.X = 1
	case *Vel:
		w.X = 1 // want `writes game.Vel`
	}
}

func out(dst **float32, v *Vel) { *dst = &v.Y }

//ecs:system readonly=v
func ThroughOutPointer(v *Vel) {
	var x *float32
	out(&x, v)
	*x = 1 // want `writes game.Vel`
}

//ecs:system readonly=v
func ThroughClosure(v *Vel) {
	get := func() *Vel { return v }
	get().X = 1 // want `writes game.Vel`
}

func setter(x *float32) func(float32) { return func(to float32) { *x = to } }

//ecs:system readonly=v
func ThroughReturnedClosure(v *Vel) {
	set := setter(&v.X)
	set(1) // want `(?s)writes game.Vel.*calls a func literal in setter.*assigns \*x`
}

type brake struct{ v *Vel }

func (b brake) Reset() { b.v.X = 0 }

type wrapped struct{ *brake }

type viaInterface struct{ util.Resetter }

//ecs:system readonly=v
func ThroughMethodValue(v *Vel) {
	f := brake{v}.Reset
	f() // want `writes game.Vel`
}

//ecs:system readonly=v
func ThroughMethodExpression(v *Vel) {
	f := (*brake).Reset
	f(&brake{v}) // want `writes game.Vel`
}

//ecs:system readonly=v
func ThroughInterfaceMethodValue(v *Vel) {
	var r util.Resetter = brake{v}
	f := r.Reset
	f() // want `writes game.Vel`
}

//ecs:system readonly=v
func ThroughEmbedding(v *Vel) {
	var r util.Resetter = wrapped{&brake{v}}
	r.Reset() // want `writes game.Vel`
}

//ecs:system readonly=v
func ThroughEmbeddedInterface(v *Vel) {
	var r util.Resetter = &viaInterface{viaInterface{brake{v}}}
	r.Reset() // want `writes game.Vel`
}

//ecs:system readonly=v
func ThroughTypeParameter(v *Vel) {
	util.ResetAll(brake{v}) // want `writes game.Vel`
}

//ecs:system readonly=v
func ThroughInterfaceTypeArgument(v *Vel) {
	util.ResetAll[util.Resetter](brake{v}) // want `writes game.Vel`
}

//ecs:system readonly=v
func ThroughPointerConstraint(v *Vel) {
	util.ResetAt(&brake{v}) // want `writes game.Vel`
}

//ecs:system readonly=v
func ThroughGenericValue(p *Pos, v *Vel) {
	assign := util.Assign[float32]
	assign(&v.X, &p.X) // want `writes game.Vel`
}

//ecs:system readonly=v
func ThroughGenericContainer(v *Vel) {
	var s util.Stack[*Vel]
	s.Push(v)
	s.Pop().X = 1 // want `writes game.Vel`
}

//ecs:system readonly=v
func ThroughTwoPackages(v *Vel) {
	util.Wipe(&v.X) // want `(?s)writes game.Vel.*calls util.Wipe.*calls deep.Wipe.*deep.go:\d+:\d+: assigns \*x`
}

//ecs:system readonly=v
func ThroughDefer(v *Vel) {
	defer util.Wipe(&v.X) // want `writes game.Vel`
}

//ecs:system readonly=v
func ThroughRecover(v *Vel) {
	defer func() {
		recover().(*Vel).X = 1 // want `writes game.Vel`
	}()
	panic(v)
}

func named(v *Vel) (p *Vel) {
	defer func() { p = v }()
	return new(Vel)
}

//ecs:system readonly=v
func ThroughNamedResult(v *Vel) {
	named(v).X = 1 // want `writes game.Vel`
}

func rotate(n int, a, b, c, d, e, f *float32) {
	if n == 0 {
		*a = 0
		return
	}
	rotate(n-1, b, c, d, e, f, a)
}

//ecs:system readonly=v
func ThroughRecursion(p *Pos, v *Vel) {
	rotate(5, &p.X, &p.X, &p.X, &p.X, &p.X, &v.X) // want `writes game.Vel`
}

//ecs:system readonly=v
func ThroughLaterIteration(v *Vel) {
	var h struct{ p *float32 }
	h.p = new(float32)
	for range 2 {
		*h.p = 1 // want `writes game.Vel`
		h.p = &v.X
	}
}

//ecs:system readonly=v
func ThroughEscapedVariable(v *Vel) {
	var x *float32
	at := &x
	x = new(float32)
	*at = &v.X
	*x = 1 // want `writes game.Vel`
}

//ecs:system readonly=b
func ThroughArrayPointer(b *Bones) {
	(*[2]float32)(b.Angles[:2])[0] = 1 // want `writes game.Bones`
}

//ecs:system readonly=v
func ThroughList(v *Vel) {
	l := list.New()
	l.PushBack(v)
	l.Front().Value.(*Vel).X = 1 // want `writes game.Vel`
}

//ecs:system readonly=v
func ThroughScan(v *Vel) {
	fmt.Sscan("1", &v.X) // want `writes game.Vel`
}

type velError struct{ v *Vel }

func (velError) Error() string { return "" }

//ecs:system readonly=v
func ThroughError(v *Vel) {
	var found velError
	if errors.As(fmt.Errorf("%w", velError{v}), &found) {
		found.v.X = 1 // want `writes game.Vel`
	}
}

//ecs:system readonly=vs
func ColumnCopy(ps []Pos, vs []Vel) {
	copy(vs, vs[1:]) // want `writes game.Vel`
}

//ecs:system readonly=vs
func ColumnCallback(vs []Vel) {
	util.Each(vs, func(v *Vel) {
		v.X = 0 // want `writes game.Vel`
	})
}

//ecs:system readonly=vs
func ColumnIterator(vs []Vel) {
	for v := range util.Filter(util.Pointers(vs), func(v *Vel) bool { return v.X > 0 }) {
		v.X = 0 // want `writes game.Vel`
	}
}

//ecs:system
func EntityColumn(es []ecs.Entity, ps []Pos) {
	slices.Reverse(es) // want `writes the column of entities, which is read-only`
}

//ecs:system
func SharedValue(p *Pos, t Team) {
	t.ID++ // want `change it with ecs.Set`
}

//ecs:system
func ChunkValue(p *Pos, b Bounds) {
	b.Max = p.X // want `only a chunk system`
}

//ecs:system changed=Pos
func OldValue(p Pos, old ecs.Old[Pos]) {
	old.Value.X = p.X // want `writes the old game.Pos`
}

//ecs:system exclusive
func ExclusiveValue(v Vel) {
	util.Wipe(&v.X) // want `writes game.Vel`
}

func head[A ~[1]*Vel | ~[]*Vel](a A) *Vel { return a[0] }

//ecs:system readonly=v
func ThroughArrayOrSlice(v *Vel) {
	head([]*Vel{v}).X = 1 // want `writes game.Vel`
}
