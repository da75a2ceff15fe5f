package store

import (
	"cmp"
	"math"
	"slices"
	"sync/atomic"
	"unsafe"

	"github.com/ecsgen/ecsgen/runtime/internal/entity"
	"github.com/ecsgen/ecsgen/runtime/internal/shape"
)

// An Image is all of a world's entities and resources that decides its future,
// and nothing that depends on addresses, capacities or type ids.
type Image struct {
	ValueArena
	Tick        uint64
	Dead        []entity.Entity // as from entity.Table.Dead
	Shared      []Value         // in order of first use
	Archetypes  []ArchetypeImage
	Relations   []RelationImage   // those with links, by name
	Resources   []Value           // by name: the resources and states that are not zero, and the states in Transitions
	Transitions []TransitionImage // of the states that have ever been set or entered, by name

	numbers map[*sharedValue]int // in Shared, during Capture
}

// An ArchetypeImage is an archetype, with the chunks that are not empty.
type ArchetypeImage struct {
	Types  []*Type
	Chunks []ChunkImage
}

// A ChunkImage is a chunk.
type ChunkImage struct {
	Entities []entity.Entity
	// Opening ranks the chunks of a group that are not full. New rows go to the highest.
	Opening int
	Columns []ColumnImage // as in ArchetypeImage.Types
}

// A ColumnImage is one component's part of a chunk.
type ColumnImage struct {
	Values        // one a row, one for a chunk component, none for a shared one, or the links of each row in turn
	Shared int    // in Image.Shared
	Stamp  uint64 // the tick at which it was last touched
	// Off has a bit for each disabled row. It is empty if there is none.
	Off []uint64
	// LinkEnds says where each row's links end in Values, for a relation with many targets.
	LinkEnds []int
}

// A RelationImage lists the indices of a relation's sources: by the index of
// their targets, and for each target in its order.
type RelationImage struct {
	Type    *Type
	Sources []uint32
	Targets []uint32 // as in Sources, if a source may have many
}

// AnyTarget stands for a target that a file does not name.
const AnyTarget uint32 = math.MaxUint32

// Target returns the index of the i'th source's target, or AnyTarget.
func (r RelationImage) Target(i int) uint32 {
	if i < len(r.Targets) {
		return r.Targets[i]
	}
	return AnyTarget
}

// Next lengthens *s by one and returns the new element. That may be an old one,
// whose memory the caller can reuse.
func Next[T any](s *[]T) *T {
	*s = slices.Grow(*s, 1)[:len(*s)+1]
	return &(*s)[len(*s)-1]
}

// CompareTypes orders types by name.
func CompareTypes(a, b *Type) int {
	if a == b {
		return 0
	}
	x, y := a.Declared(), b.Declared()
	return cmp.Or(cmp.Compare(x.String(), y.String()), cmp.Compare(x.PkgPath(), y.PkgPath()))
}

func (a *archetype) byName() []*Type {
	if a.named == nil {
		a.named = slices.SortedFunc(slices.Values(a.types), CompareTypes)
	}
	return a.named
}

// saved reports whether h is a resource that an image holds.
func (ts *typeState) saved() bool {
	return ts != nil && ts.typ.Kind.PerWorld() && ts.value != nil && !ts.typ.Shape().IsZero(ts.value)
}

// Check returns an error if the world holds a value that cannot be saved.
func (w *World) Check(use shape.Use) error {
	for a := range w.order.all {
		if len(a.chunks) == 0 || a.chunks[0].Len() == 0 {
			continue
		}
		for _, t := range a.byName() {
			if err := t.Check(use); err != nil {
				return err
			}
		}
	}
	var first *Type
	for _, ts := range w.states {
		if ts != nil && ts.typ.Kind == Resource && ts.typ.Check(use) != nil && ts.saved() && (first == nil || CompareTypes(ts.typ, first) < 0) {
			first = ts.typ
		}
	}
	if first != nil {
		return first.Check(use)
	}
	return nil
}

// Clear empties img, and keeps its memory.
func (img *Image) Clear() {
	img.rewind()
	img.Dead, img.Shared, img.Archetypes = img.Dead[:0], img.Shared[:0], img.Archetypes[:0]
	img.Relations, img.Resources = img.Relations[:0], img.Resources[:0]
	img.Transitions = img.Transitions[:0]
}

// Capture makes img an image of w. It may shape.Fail.
func (w *World) Capture(img *Image) {
	img.Clear()
	defer func() { clear(img.numbers) }()
	img.Tick, img.Dead = w.lease.Tick, w.entities.Dead(img.Dead)
	for _, r := range w.order.ranks {
		to := Next(&img.Archetypes)
		to.Types, to.Chunks = w.appendTypes(to.Types[:0], r), to.Chunks[:0]
		if r.live == nil {
			continue
		}
		for _, c := range r.live.chunks {
			if c.Len() > 0 {
				img.captureChunk(Next(&to.Chunks), c)
			}
		}
	}
	for _, r := range w.relations {
		if r.linked > 0 {
			r.capture(Next(&img.Relations))
		}
	}
	slices.SortFunc(img.Relations, func(a, b RelationImage) int { return CompareTypes(a.Type, b.Type) })
	for _, ts := range w.states {
		if ts.saved() {
			img.Resources = append(img.Resources, img.CaptureValue(ts.typ, ts.value))
		}
	}
	w.captureTransitions(img)
	slices.SortFunc(img.Resources, func(a, b Value) int { return CompareTypes(a.Type, b.Type) })
}

func (img *Image) captureChunk(to *ChunkImage, c *Chunk) {
	n := c.Len()
	to.Entities = unsafe.Slice((*entity.Entity)(img.CaptureValues(entityType, unsafe.Pointer(&c.entities[0]), n).First), n)
	to.Opening, to.Columns = max(int(c.opening), 0), to.Columns[:0]
	for _, t := range c.arch.byName() {
		col, out := c.column(t), Next(&to.Columns)
		*out = ColumnImage{Stamp: atomic.LoadUint64(&col.version), Off: out.Off[:0], LinkEnds: out.LinkEnds[:0]}
		if t.Many {
			img.captureLinks(out, col.state.relation, c.entities)
		} else {
			out.Values = img.CaptureValues(t, col.data, t.PerRows(n))
		}
		if later(c.arrived, out.Stamp) {
			out.Stamp = c.arrived
		}
		if col.disabled > 0 {
			out.Off = append(out.Off, col.off[:(n+63)/64]...)
		}
		if t.Kind == Shared {
			out.Shared = img.number(t, col.shared)
		}
	}
}

// PerRows returns how many values a [ColumnImage] of n rows holds, where a row's links count as one.
func (t *Type) PerRows(n int) int {
	switch {
	case t.Interned:
		return 0
	case t.Uniform:
		return 1
	}
	return n
}

func (img *Image) number(t *Type, s *sharedValue) int {
	n, ok := img.numbers[s]
	if !ok {
		if img.numbers == nil {
			img.numbers = map[*sharedValue]int{}
		}
		n = len(img.Shared)
		img.numbers[s], img.Shared = n, append(img.Shared, img.CaptureValue(t, s.ptr))
	}
	return n
}

func (r *relation) capture(to *RelationImage) {
	to.Type, to.Sources, to.Targets = r.typ, to.Sources[:0], to.Targets[:0]
	if r.many != nil {
		r.captureLinkOrder(to)
		return
	}
	for i := range r.nodes {
		for s := r.nodes[i].first; s != 0; s = r.nodes[s-1].next {
			to.Sources = append(to.Sources, s-1)
		}
	}
}

// A BaselineImage is a [Baseline].
type BaselineImage struct {
	Type       *Type
	Primed     bool
	Since      uint64
	Remembered []entity.Entity // by index
	HasValues  bool
	Values     Values // as in Remembered
	Lost       []entity.Entity
	// Where changed= follows a relation with many targets, these are the links that the lost had, and sleeping entities that have been lost.
	HasLinks bool
	Sources  []entity.Entity // one for each link
	Links    Values
}

// Check returns an error if b holds a value that cannot be saved.
func (b *Baseline) Check(use shape.Use) error {
	switch err := b.typ.Check(use); {
	case b.former != nil && b.former.kept > 0:
		return err
	case err != nil && b.values:
		for range b.remembered {
			return err
		}
	}
	return nil
}

func (b *Baseline) remembered(yield func(entity.Entity) bool) {
	for n, s := range b.sheets {
		for i := 0; s != nil && i < sheetSize; i++ {
			if gen := s.gens[i] &^ listed; gen != 0 && !yield(entity.FromBits(uint64(gen)<<32|uint64(n*sheetSize+i))) {
				return
			}
		}
	}
}

// Capture makes img an image of b, with its values in arena.
func (b *Baseline) Capture(img *BaselineImage, arena *ValueArena) {
	*img = BaselineImage{
		Type: b.typ, Primed: b.primed, Since: b.since, HasValues: b.values,
		Remembered: img.Remembered[:0], Lost: append(img.Lost[:0], b.lost...), Sources: img.Sources[:0],
	}
	if b.former != nil {
		b.former.capture(img, arena)
	}
	for e := range b.remembered {
		img.Remembered = append(img.Remembered, e)
	}
	if !b.values {
		return
	}
	img.Values = arena.take(b.typ, len(img.Remembered))
	for i, e := range img.Remembered {
		arena.copy(b.typ, b.typ.At(img.Values.First, i), b.Old(e), 1)
	}
}

// Restore makes b what img was, or as good as new if img is nil. The world's
// entities must have been restored.
func (b *Baseline) Restore(img *BaselineImage, arena *ValueArena) {
	for _, s := range b.sheets {
		if s != nil {
			clear(s.gens[:])
			s.taken = 0
			b.typ.Release(s.values, int(s.room))
		}
	}
	b.lost, b.primed, b.trimsDue = b.lost[:0], false, trimsToFree
	if b.former != nil {
		b.former.reset()
	}
	if img == nil {
		return
	}
	b.since, b.primed = img.Since, img.Primed
	for i, e := range img.Remembered {
		switch {
		case !b.values:
			b.remember(e, nil)
		case img.HasValues:
			b.remember(e, b.zero)
			arena.RestoreValues(b.typ, b.Old(e), Values{b.typ.At(img.Values.First, i), 1})
		default: // the system has taken up changed= since, and starts from the present
			b.remember(e, cmp.Or(b.world.Get(e, b.typ), b.zero))
		}
	}
	for _, e := range img.Lost {
		b.lose(e)
	}
	for i := 0; b.typ.Many && i < len(img.Remembered); i++ {
		if e := img.Remembered[i]; !b.world.Has(e, b.typ) && !b.skips(e) { // a file may have given it no link
			b.lose(e)
		}
	}
	if b.former == nil || !img.HasLinks { // then the system starts from the present ones, which lose has copied
		return
	}
	b.former.restore(img, arena, b.remembers)
	for e := range b.former.all {
		if !b.skips(e) { // a file may have been edited to wake it
			b.lose(e)
		}
	}
}

// Close makes the world forget b.
func (b *Baseline) Close() {
	for _, ts := range []*typeState{b.world.stateOf(b.typ), b.world.disabled} {
		if ts != nil {
			ts.baselines = slices.DeleteFunc(ts.baselines, func(o *Baseline) bool { return o == b })
		}
	}
}

// Target returns the target of the i'th of the relations in v.
func (t *Type) Target(v Values, i int) entity.Entity { return Value{t, t.At(v.First, i)}.target() }
