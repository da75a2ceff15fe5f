// Package spared has sharing that does no harm, each kind beside its harmful twin.
package spared

import (
	"bytes"
	"slices"

	"github.com/ecsgen/ecsgen/runtime/ecs"
)

//ecs:component
type Bag struct {
	Grown   []int16 // is only appended to
	Changed []int16 // has its elements written too
	Refill  []int16 // is cut short and appended to
	Dropped []int16 // loses elements in another phase
	Text    []byte
}

var (
	none     = []int16{}
	unset    []int16
	madeNone = make([]int16, 0)
	starter  = Bag{Grown: []int16{1, 2}, Changed: []int16{}, Refill: []int16{}}
	kinds    = map[string]*Bag{"elf": {Grown: []int16{1}}}
	sized    = make([]int16, len(kinds))

	roomy     = make([]int16, 0, 8)
	cut       = []int16{1, 2}[:1]
	cutLater  = []int16{1, 2}
	written   = []int16{1}
	refilled  = []int16{1}
	dropped   = []int16{1, 2}
	cloned    = slices.Clone([]int16{1})
	grown     = []int16{1}
	trimmed   = []byte{'a', ' '}
	loaded    = Bag{Grown: []int16{}}
	reassigns = []int16{}
)

// decode stands for a decoder, which fills its argument by reflection.
func decode(any) {}

func Equip(w *ecs.World) {
	w.Spawn(Bag{Grown: none, Changed: none, Refill: madeNone, Dropped: none})
	w.Spawn(Bag{Grown: unset})
	w.Spawn(Bag{Grown: sized})
	w.Spawn(starter)
	w.Spawn(*kinds["elf"])

	w.Spawn(Bag{Grown: roomy})                   // want `shares package variable roomy with Bag`
	w.Spawn(Bag{Grown: cut})                     // want `shares package variable cut with Bag`
	w.Spawn(Bag{Grown: cutLater[:1]})            // want `shares package variable cutLater with Bag`
	w.Spawn(Bag{Changed: written})               // want `shares package variable written with Bag`
	w.Spawn(Bag{Refill: refilled})               // want `shares package variable refilled with Bag`
	w.Spawn(Bag{Dropped: dropped})               // want `shares package variable dropped with Bag`
	w.Spawn(Bag{Grown: cloned})                  // want `shares package variable cloned with Bag`
	w.Spawn(Bag{Grown: grown})                   // want `shares package variable grown with Bag`
	w.Spawn(Bag{Text: bytes.TrimSpace(trimmed)}) // want `shares package variable trimmed with Bag`
	w.Spawn(loaded)                              // want `shares package variable loaded with Bag`
	w.Spawn(Bag{Grown: reassigns})               // want `shares package variable reassigns with Bag`
}

func init() {
	grown = append(grown, 2)
	reassigns = make([]int16, 1, 4)
	decode(&loaded)
}

//ecs:system phase=pre
func Empty(b *Bag) { b.Changed = none }

//ecs:system
func Loot(b *Bag) {
	b.Grown = append(b.Grown, 1)
	b.Changed = append(b.Changed, 1)
	b.Changed[0]++
	b.Refill = append(b.Refill[:0], 1)
	b.Dropped = append(b.Dropped, 1)
	b.Text = append(b.Text, 'a')
}

//ecs:system phase=post
func Drop(b *Bag) { b.Dropped = slices.Delete(b.Dropped, 0, 1) }

//ecs:system
func Count() {
	_ = slices.Concat(none, unset, madeNone, starter.Grown, starter.Changed, starter.Refill, kinds["elf"].Grown, sized)
	_ = roomy[:1][0] + cut[:2][1] + cutLater[1] + written[0] + refilled[0] + dropped[1] + cloned[0] + grown[0] + loaded.Grown[0] + reassigns[0]
	_ = trimmed[1]
}
