package accepted

import (
	"cmp"
	"maps"
	"slices"
	"sort"

	"github.com/ecsgen/ecsgen/runtime/ecs"

	. "suite/game"
	"suite/util"
)

//ecs:system
func LocalCopy(p *Pos, v Vel) {
	u := v
	util.Wipe(&u.X)
	p.X += u.X
}

//ecs:system readonly=v
func CopyOfPointer(p *Pos, v *Vel) {
	u := *v
	v = &u
	v.X = 1
	p.X = v.X
}

//ecs:system
func CopyOfArray(p *Pos, b Bones) {
	a := b.Angles
	slices.Sort(a[:])
	p.X = a[0]
}

//ecs:system
func CloneInCopy(r Route, t *Tally) {
	u := r
	u.Steps = slices.Clone(u.Steps)
	u.Steps[0] = 1
	t.N = u.Steps[1]
}

func sortRoute(r *Route) { slices.Sort(r.Steps) }

//ecs:system
func CloneThenEscape(r Route) {
	u := r
	u.Steps = slices.Clone(r.Steps)
	sortRoute(&u)
}

func median(s []int) int {
	s = append([]int(nil), s...)
	sort.Slice(s, func(i, j int) bool { return s[i] < s[j] })
	return s[len(s)/2]
}

//ecs:system
func CloneOfCapturedParameter(r Route, t *Tally) {
	t.N = median(r.Steps)
}

//ecs:system
func CloneByFullSlice(r Route) {
	s := append(r.Steps[:0:0], r.Steps...)
	s[0] = 1
}

//ecs:system
func AppendToFull(r Route) {
	s := append(r.Steps[:len(r.Steps):len(r.Steps)], 1)
	s[0] = 1
}

//ecs:system
func AppendToClipped(r Route, t *Trail) {
	t.Steps = append(slices.Clip(r.Steps), 1)
}

//ecs:system
func CloneIntoOwn(r Route, t *Trail) {
	*t = Trail{Steps: r.Steps}
	t.Steps = slices.Clone(t.Steps)
	for i := range t.Steps {
		t.Steps[i]++
	}
}

//ecs:system
func CopyIntoOwn(r Route, t *Trail) {
	t.Steps = append(t.Steps[:0], r.Steps...)
	t.Steps[0]++
}

//ecs:system
func ShareWithoutWriting(r Route, s *Stash) {
	s.Steps = r.Steps
}

//ecs:system
func ClonedMap(b Bag) {
	m := maps.Clone(b.Counts)
	m[""]++
}

//ecs:system
func ReorderPointers(b Bag, t *Tally) {
	items := slices.Clone(b.Items)
	slices.SortFunc(items, func(a, b *Item) int { return cmp.Compare(a.Name, b.Name) })
	t.N = items[0].Uses
}

//ecs:system
func CopyOfElement(b Bag, t *Tally) {
	item := *b.Items[0]
	item.Uses++
	t.N = item.Uses
}

//ecs:system readonly=v
func TwoFields(p *Pos, v *Vel) {
	h := &struct{ dst, src *float32 }{&p.X, &v.X}
	*h.dst = *h.src
}

//ecs:system readonly=v
func OneHelperTwice(p *Pos, v *Vel) {
	*util.First(&p.X, &v.X) = *util.First(&v.X, &p.X)
}

//ecs:system readonly=v
func GenericAssign(p *Pos, v *Vel) {
	util.Assign(&p.X, &v.X)
}

//ecs:system readonly=v
func TwoContainers(p *Pos, v *Vel) {
	var in, out util.Stack[*float32]
	in.Push(&v.X)
	out.Push(&p.X)
	*out.Pop() = *in.Pop()
}

//ecs:system readonly=v
func TypeSwitch(p *Pos, v *Vel) {
	for _, x := range []any{p, v} {
		if p, ok := x.(*Pos); ok {
			p.X = 0
		}
	}
}

//ecs:system readonly=v
func KeyAndValue(p *Pos, v *Vel) {
	for k, x := range map[*float32]*float32{&v.X: &p.X} {
		*x = *k
	}
}

//ecs:system readonly=v
func Vectors(p *Pos, v *Vel, t ecs.Time) {
	u := util.Vec(*p).Add(util.Vec(*v).Scale(t.Delta))
	(*util.Vec)(p).Set(&u).X += u.Dot((*util.Vec)(v))
}

//ecs:system readonly=vs
func NestedCallbacks(ps []Pos, vs []Vel) {
	util.Each(ps, func(p *Pos) {
		util.Each(vs, func(v *Vel) { p.X += v.X })
	})
}

//ecs:system readonly=vs
func NestedIterators(ps []Pos, vs []Vel) {
	for v := range util.Pointers(vs) {
		for p := range util.Pointers(ps) {
			p.X += v.X
		}
	}
}

//ecs:system readonly=vs
func Reslice(ps []Pos, vs []Vel) {
	vs = vs[:len(ps)]
	for i := range ps {
		ps[i].X += vs[i].X
	}
}

func length(r *Route) int {
	if r == nil {
		return 0
	}
	return len(r.Steps) + length(r.Next)
}

func deepCopy(r *Route) *Route {
	if r == nil {
		return nil
	}
	return &Route{Steps: slices.Clone(r.Steps), Next: deepCopy(r.Next)}
}

//ecs:system
func Recursion(r Route, t *Tally) {
	t.N = length(&r)
}

//ecs:system
func DeepCopy(r Route) {
	deepCopy(&r).Next.Next.Steps[0] = 1
}

//ecs:system
func RecursiveLiteral(l *Life) {
	var fib func(int) int
	fib = func(n int) int {
		if n < 2 {
			return n
		}
		return fib(n-1) + fib(n-2)
	}
	*l = Life(fib(int(*l)))
}

//ecs:system
func Deferred(p *Pos, v Vel) {
	defer func() {
		if recover() != nil {
			p.X = v.X
		}
	}()
	panic("no")
}

//ecs:system
func MappedSlice(b Bag) {
	names := util.Map(b.Items, func(i *Item) string { return i.Name })
	sort.Strings(names)
}

//ecs:system
func KeepCopy(p Pos, s *Stash) {
	s.Pos = &p
}

//ecs:system
func KeepCopyOfPointer(p *Pos, s *Stash) {
	s.Pos = new(*p)
}

//ecs:system
func KeepColumnCopy(ps []Pos, s *Stash) {
	s.Column = append(s.Column, ps...)
}

//ecs:system
func KeepEntities(es []ecs.Entity, ps []Pos, s *Stash) {
	s.Entities = slices.Clone(es)
}

//ecs:system
func PointIntoOwnResource(l *Level) {
	l.View = l.Window[:2]
}

//ecs:system parallel
func ParallelReslice(t *Trail) {
	t.Steps = t.Steps[1:]
}

//ecs:system parallel
func ParallelReplace(t *Trail) {
	t.Steps = make([]int, 3)
	t.Steps[0] = 1
}

//ecs:system
func WalkUp(e ecs.Entity, p *Pos, parents ecs.Lookup[ecs.ChildOf]) {
	for parents.Has(e) {
		parent, _ := parents.Get(e)
		e = parent.Target
		p.Y++
	}
}
