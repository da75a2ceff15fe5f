package main

import (
	"cmp"
	"iter"
	"math/bits"
	"slices"

	"github.com/ecsgen/ecsgen/runtime/ecs"
)

//ecs:component
type Unit struct {
	Pos, Vel Vec
	N        int32
	Flags    uint64
	Slots    [4]int32
	Out      [6]int
}

func (a *Vec) Normalize() *Vec {
	n := a.Len()
	if n == 0 {
		return a
	}
	*a = a.Scale(1 / n)
	return a
}

func (e *Env) Item(i int32) *Item {
	if i < 0 || int(i) >= len(e.Items) {
		return nil
	}
	return &e.Items[i]
}

func (e *Env) Find(kind int32) (Item, bool) {
	for _, item := range e.Items {
		if item.Kind == kind {
			return item, true
		}
	}
	return Item{}, false
}

//ecs:system simd readonly=env
func ReturnsReferences(e ecs.Entity, u *Unit, env *Env, out *ecs.EventWriter[Note]) {
	d := u.Vel
	u.Pos = u.Pos.Add(*d.Normalize())
	if item := env.Item(u.N); item != nil && item.On {
		u.Vel = item.At
		out.Send(Note{Who: e, Text: item.Name})
	}
	if item, ok := env.Find(u.Slots[0]); ok {
		for _, step := range item.Path {
			u.Vel = u.Vel.Add(step)
		}
	}
}

//ecs:system simd
func FollowsNil(u *Unit, env Env) { u.Vel = env.Item(u.N & 7).At }

//ecs:system simd readonly=env optional=x
func AssignsReferences(u *Unit, x *Extra, env *Env) {
	axis, list := &u.Pos.X, env.Codes
	if u.Vel.Y > u.Vel.X {
		axis, list = &u.Pos.Y, u.Slots[1:]
	} else if x != nil {
		axis, list = &x.K, nil
	}
	*axis += float32(len(list))
	for i, code := range list {
		u.Out[0] += i * int(code)
	}

	var best, first *Item
	least := float32(900)
	for i := range env.Items {
		if d := env.Items[i].At.Dot(u.Pos); best == nil || d < least {
			best, least = &env.Items[i], d
			if first == nil && d < 0 {
				first = best
			}
		}
	}
	for i, item := range []*Item{best, first} {
		if item != nil {
			u.Out[1+i] = int(item.Kind) + len(item.Path)
		}
	}
	for _, wall := range []struct{ at, speed *float32 }{{&u.Pos.X, &u.Vel.X}, {&u.Pos.Y, &u.Vel.Y}} {
		if *wall.at > 5 {
			*wall.at, *wall.speed = 5, -*wall.speed
		}
	}
}

func heading(v Vec) *Vec {
	if v.X < 0 {
		return nil
	}
	v.Y++
	return &v
}

//ecs:system simd optional=x
func OutlivesItsBlock(u *Unit, x *Extra) {
	if x == nil {
		x = &Extra{K: u.Pos.X}
	}
	x.K *= 2
	u.Pos.Y = x.K
	if h := heading(u.Vel); h != nil {
		u.Vel = *h
	}
}

type Tuning struct {
	Gravity float32
	Drag    []float32
	Table   [4]int32
	Next    *Tuning
}

var (
	tuning   = &Tuning{Gravity: 3, Drag: []float32{1, 0.5, 2}, Next: &Tuning{Table: [4]int32{4, 5, 6, 7}}}
	noTuning *Tuning
)

//ecs:system simd
func FollowsSharedPointers(u *Unit) {
	u.Vel.Y += tuning.Gravity * tuning.Drag[u.N&1]
	u.Slots[0] = tuning.Next.Table[u.N&3]
	if noTuning != nil {
		u.Slots[1] = noTuning.Table[u.N&3]
	}
	if u.Flags == 64 && u.N == 64 {
		u.Slots[2] = tuning.Next.Next.Table[u.Slots[0]&3]
	}
}

func around(n int32, ended *int) iter.Seq2[int32, int32] {
	return func(yield func(int32, int32) bool) {
		for i := int32(-2); i <= 2; i++ {
			if !yield(i, n+i) {
				*ended += int(i)
				return
			}
		}
		yield(9, n)
	}
}

func (u *Unit) filled(yield func(*int32) bool) {
	for i := range u.Slots {
		if u.Slots[i] > 3 && !yield(&u.Slots[i]) {
			break
		}
	}
}

//ecs:system simd
func RangesOverFuncs(u *Unit, env Env) {
	for slot := range u.filled {
		if *slot--; *slot == 9 {
			break
		}
	}
codes:
	for i, code := range slices.Backward(env.Codes) {
		for by, n := range around(u.N, &u.Out[0]) {
			for slot := range slices.Values(u.Slots[:]) {
				switch {
				case n == code:
					continue codes
				case slot == 17 && by == 1:
					return
				case slot == n:
					break codes
				case slot < 0:
					continue
				}
				u.Out[1] += i
			}
			if n == 12 {
				break
			}
		}
		u.Out[2]++
	}
	u.Out[3]++
}

//ecs:system simd
func CountsBits(u *Unit) {
	switch f := u.Flags; u.N & 3 {
	case 0:
		u.Out[0] = bits.OnesCount64(f) + 100*bits.OnesCount8(uint8(f))
		fallthrough
	default:
		if u.Out[1] = bits.TrailingZeros32(uint32(f)) + 100*bits.TrailingZeros16(uint16(f)); f&1 == 0 {
			break
		}
		fallthrough
	case 1:
		u.Out[2] = bits.Len(uint(f)) + 100*bits.LeadingZeros8(uint8(f)) + 10000*bits.TrailingZeros(uint(f))
	}
	u.N = cmp.Or(u.N, u.Slots[0], int32(bits.RotateLeft16(uint16(u.Flags), 3)))
}

type Stage struct {
	Name   string
	Tuning *Tuning
	Waves  []int32
}

var (
	stages   = []Stage{{"first", tuning, []int32{1, 2, 3}}, {"second", nil, []int32{4, 5, 6}}}
	noStages []Stage
)

// No entity has an element of noStages, so none may read one.
//
//ecs:system simd
func ReadsOnlyWhatItPointsTo(e ecs.Entity, u *Unit, out *ecs.EventWriter[Note]) {
	stage, waves, list := &stages[0], stages[0].Waves, stages
	if int(u.Flags&1) < len(noStages) {
		stage, waves = &noStages[u.Flags&1], noStages[u.Flags&1].Waves[1:]
	}
	if stage.Tuning != nil {
		u.Vel.X = stage.Tuning.Gravity
	}
	for _, wave := range waves {
		u.N += wave
	}
	if u.Vel.Y > 0 {
		list = noStages
	}
	if len(list) > 0 {
		out.Send(Note{Who: e, Text: list[u.N&1].Name})
	}
}

func noTable() *[4]int32 {
	if noTuning == nil {
		return nil
	}
	return &noTuning.Table
}

//ecs:system simd
func CountsWithoutFollowing(u *Unit) {
	for i := range noTuning.Table {
		u.Out[i] += len(noTable())
	}
	for i := range noTable() {
		u.Slots[i]++
	}
}

func lengthOf[T ~[4]int32](table *T) int { return len(*table) }

//ecs:system simd
func FollowsNilToCount(u *Unit) {
	if u.N&7 == 7 {
		u.Out[5] = lengthOf(noTable())
	}
}
