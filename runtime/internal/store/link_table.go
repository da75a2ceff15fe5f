package store

import (
	"hash/maphash"
	"math"
	"math/bits"
	"unsafe"
)

// A link is one value of a relation with many targets. It is in three lists: its source's, its
// target's, and that of its hash bucket. Entities and links are named by their index plus one.
type link struct {
	// serial rises along a source's list, and is never used twice. It is zero in a free link.
	serial             uint64
	source, target     uint32
	prevFrom, nextFrom uint32
	prevTo, nextTo     uint32
	chain              uint32 // the next in its bucket, or the next free link
}

// A linkTable holds the links of one relation, and finds one by its two ends in constant time. The
// ends of the lists are in the relation's nodes. It is no Go map, since deletions make one allocate.
// No result depends on where a link lies, or on the hash.
type linkTable struct {
	links   []link
	values  List     // as in links
	buckets []uint32 // a power of two of them, and no fewer than there are links
	free    uint32
	serial  uint64 // the last that was given
	peak    int    // the most links in use since the last trimming
}

// linkSeed keeps a file from choosing links that all fall in one bucket.
var linkSeed = maphash.MakeSeed()

func (x *linkTable) at(id uint32) *link             { return &x.links[id-1] }
func (x *linkTable) value(id uint32) unsafe.Pointer { return x.values.At(int(id - 1)) }

func (x *linkTable) bucket(source, target uint32) *uint32 {
	return &x.buckets[maphash.Comparable(linkSeed, uint64(source)<<32|uint64(target))&uint64(len(x.buckets)-1)]
}

// find returns the link between two entities, or 0.
func (x *linkTable) find(source, target uint32) uint32 {
	if len(x.links) == 0 {
		return 0
	}
	id := *x.bucket(source, target)
	for id != 0 && (x.at(id).source != source || x.at(id).target != target) {
		id = x.at(id).chain
	}
	return id
}

// take returns a link that find will find. The caller must write its value whole.
func (x *linkTable) take(source, target uint32) uint32 {
	id := x.free
	if id != 0 {
		x.free = x.at(id).chain
	} else {
		if uint64(len(x.links)) == math.MaxUint32 {
			panic("ecs: " + x.values.Type.String() + " has all of the 4,294,967,295 links that a relation can have")
		}
		if len(x.links) == len(x.buckets) {
			x.rehash(len(x.links) + 1)
		}
		x.links = append(x.links, link{})
		x.values.Push()
		id = uint32(len(x.links))
	}
	x.serial++
	first := x.bucket(source, target)
	*x.at(id), *first = link{serial: x.serial, source: source, target: target, chain: *first}, id
	return id
}

// release undoes take.
func (x *linkTable) release(id uint32) {
	l := x.at(id)
	place := x.bucket(l.source, l.target)
	for *place != id {
		place = &x.at(*place).chain
	}
	*place = l.chain
	*l, x.free = link{chain: x.free}, id
	x.values.Type.Release(x.value(id), 1)
}

// rehash makes buckets for n > 0 links. None may be free.
func (x *linkTable) rehash(n int) {
	x.buckets = make([]uint32, 1<<bits.Len(uint(n-1)))
	for i := range x.links {
		l := &x.links[i]
		first := x.bucket(l.source, l.target)
		l.chain, *first = *first, uint32(i+1)
	}
}

func (x *linkTable) reset() {
	if len(x.links) > 0 {
		clear(x.buckets)
	}
	x.values.Clear()
	x.links, x.free = x.links[:0], 0
}

// addLink makes a link, which comes last in the lists of both its ends. The caller must write its value whole.
func (r *relation) addLink(source, target uint32) uint32 {
	x := r.many
	r.reach(max(source, target))
	id := x.take(source, target)
	from := &r.nodes[source-1]
	if from.prev == 0 {
		from.next = id
	} else {
		x.at(from.prev).nextFrom = id
	}
	x.at(id).prevFrom, from.prev = from.prev, id
	r.joinTarget(id)
	r.linked++
	r.version++
	x.peak = max(x.peak, r.linked)
	return id
}

func (r *relation) dropLink(id uint32) {
	x := r.many
	l := x.at(id)
	from := &r.nodes[l.source-1]
	if l.prevFrom == 0 {
		from.next = l.nextFrom
	} else {
		x.at(l.prevFrom).nextFrom = l.nextFrom
	}
	if l.nextFrom == 0 {
		from.prev = l.prevFrom
	} else {
		x.at(l.nextFrom).prevFrom = l.prevFrom
	}
	r.leaveTarget(id)
	x.release(id)
	r.linked--
	r.version++
}

// putLast moves the link between the entities at two indices to the end of its target's list.
func (r *relation) putLast(source, target uint32) {
	id := r.many.find(source+1, target+1)
	r.leaveTarget(id)
	r.joinTarget(id)
}

// joinTarget puts a link last in its target's list.
func (r *relation) joinTarget(id uint32) {
	l := r.many.at(id)
	to := &r.nodes[l.target-1]
	if to.last == 0 {
		to.first = id
	} else {
		r.many.at(to.last).nextTo = id
	}
	l.prevTo, l.nextTo, to.last = to.last, 0, id
	to.sources++
}

func (r *relation) leaveTarget(id uint32) {
	l := r.many.at(id)
	to := &r.nodes[l.target-1]
	if l.prevTo == 0 {
		to.first = l.nextTo
	} else {
		r.many.at(l.prevTo).nextTo = l.nextTo
	}
	if l.nextTo == 0 {
		to.last = l.prevTo
	} else {
		r.many.at(l.nextTo).prevTo = l.prevTo
	}
	to.sources--
}

// trimLinks moves the links in use to a table with less room, if that is worth the copy.
func (r *relation) trimLinks(how Trimming) {
	x, t := r.many, r.typ
	room, size := how.needed(r.linked, x.peak), unsafe.Sizeof(link{})+t.Size
	x.peak = r.linked
	if room >= cap(x.links) || !how.frees(uintptr(cap(x.links)-room)*size, uintptr(room)*size) {
		return
	}
	old := *x
	*x = linkTable{links: make([]link, 0, room), values: List{Type: t}, serial: old.serial, peak: old.peak}
	if room > 0 {
		x.values.grow(room)
	}
	moved := make([]uint32, len(old.links)+1) // from old names to new, where 0 stays 0
	for i, l := range old.links {
		if l.serial != 0 {
			x.links = append(x.links, l)
			moved[i+1] = uint32(len(x.links))
			t.Copy(x.values.Push(), old.values.At(i))
		}
	}
	for i := range x.links {
		l := &x.links[i]
		l.prevFrom, l.nextFrom, l.prevTo, l.nextTo = moved[l.prevFrom], moved[l.nextFrom], moved[l.prevTo], moved[l.nextTo]
	}
	for i := range r.nodes {
		n := &r.nodes[i]
		n.prev, n.next, n.first, n.last = moved[n.prev], moved[n.next], moved[n.first], moved[n.last]
	}
	if room > 0 {
		x.rehash(room)
	}
	r.version++
}
