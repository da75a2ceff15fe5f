package storage

import (
	"reflect"
	"strconv"

	"github.com/ecsgen/ecsgen/runtime/ecs"
)

// A value is what any of the components is made from, and read back as.
type value struct {
	n      int
	target ecs.Entity
}

// garbled is what a component reads as when its parts disagree.
var garbled = value{n: -1}

// A kind is one component type, as the model test drives it.
type kind struct {
	name                        string
	numbers                     int  // how many values of n it can hold
	refers                      bool // it holds target
	relation, cascade, switched bool

	box        func(value) any
	set        func(ecs.Editor, ecs.Entity, value) bool
	remove     func(ecs.Editor, ecs.Entity) bool
	setAll     func(ecs.Editor, ecs.Query, value)
	removeAll  func(ecs.Editor, ecs.Query)
	get        func(*ecs.World, ecs.Entity) (value, bool)
	enabled    func(*ecs.World, ecs.Entity) bool
	setEnabled func(ecs.Editor, ecs.Entity, bool) bool
	sources    func(*ecs.World, ecs.Entity) []ecs.Entity
}

func kindOf[T any, P ecs.Component[T]](k kind, from func(value) T, to func(T) value) *kind {
	k.box = func(v value) any { return from(v) }
	k.set = func(ed ecs.Editor, e ecs.Entity, v value) bool {
		c := from(v)
		defer scribble(c)
		return ecs.Set[T, P](ed, e, c)
	}
	k.setAll = func(ed ecs.Editor, q ecs.Query, v value) {
		c := from(v)
		ecs.SetAll[T, P](ed, q, c)
		scribble(c)
	}
	k.remove, k.removeAll = ecs.Remove[T, P], ecs.RemoveAll[T, P]
	k.enabled, k.setEnabled = ecs.Enabled[T, P], ecs.SetEnabled[T, P]
	k.get = func(w *ecs.World, e ecs.Entity) (value, bool) {
		if c, ok := ecs.Get[T, P](w, e); ok {
			defer scribble(c)
			return to(c), true
		}
		return value{}, false
	}
	k.sources = func(w *ecs.World, e ecs.Entity) (all []ecs.Entity) {
		for source := range ecs.NewRelated[T, P](w).Of(e) {
			all = append(all, source)
		}
		return all
	}
	return &k
}

func agreed(v value, ok bool) value {
	if !ok {
		return garbled
	}
	return v
}

func items(v value) (b ecs.Buffer[Item]) {
	for range v.n + 1 {
		b.Append(Item{new(v.n), v.target})
	}
	return b
}

func ref(v value) Ref { return Ref{new(v.n), strconv.Itoa(v.n)} }

var (
	posKind = kindOf(kind{name: "Pos", numbers: 1000},
		func(v value) Pos { return Pos{int8(v.n), int64(v.n)} },
		func(p Pos) value { return agreed(value{n: int(p.N)}, p.Small == int8(p.N)) })
	refKind = kindOf(kind{name: "Ref", numbers: 1000}, ref,
		func(r Ref) value { return agreed(value{n: *r.N}, r.Text == strconv.Itoa(*r.N)) })
	tagKind = kindOf(kind{name: "Tag", numbers: 1},
		func(value) Tag { return Tag{} }, func(Tag) value { return value{} })
	bigKind = kindOf(kind{name: "Big", numbers: 1000},
		func(v value) Big { return Big{[700]int{0: v.n, 699: v.n}} },
		func(b Big) value { return agreed(value{n: b.N[0]}, b.N[699] == b.N[0]) })
	switchKind = kindOf(kind{name: "Switch", numbers: 3, switched: true},
		func(v value) Switch { return Switch{int32(v.n)} }, func(s Switch) value { return value{n: int(s.N)} })
	muteKind = kindOf(kind{name: "Mute", numbers: 1, switched: true},
		func(value) Mute { return Mute{} }, func(Mute) value { return value{} })
	teamKind = kindOf(kind{name: "Team", numbers: 3},
		func(v value) Team { return Team{v.n} }, func(t Team) value { return value{n: t.N} })
	zoneKind = kindOf(kind{name: "Zone", numbers: 2},
		func(v value) Zone { return Zone("ab"[v.n : v.n+1]) }, func(z Zone) value { return value{n: int(z[0] - 'a')} })
	// The model knows no chunks, so it follows only the presence of Bounds.
	boundsKind = kindOf(kind{name: "Bounds", numbers: 1},
		func(value) Bounds { return Bounds{7} }, func(Bounds) value { return value{} })
	itemsKind = kindOf(kind{name: "Items", numbers: 5, refers: true}, items,
		func(b ecs.Buffer[Item]) value {
			v := value{b.Len() - 1, b.At(0).Owner}
			for _, item := range b.All() {
				v = agreed(v, *item.N == v.n && item.Owner == v.target)
			}
			return v
		})
	packKind    = kindOf(kind{name: "Pack", numbers: 4, refers: true}, pack, unpack)
	pocketsKind = kindOf(kind{name: "Pockets", numbers: 3, refers: true}, pockets,
		func(b ecs.Buffer[Pocket]) value {
			v := value{b.Len() - 1, b.At(0).For}
			return agreed(v, reflect.DeepEqual(b, pockets(v)))
		})
	aimKind = kindOf(kind{name: "Aim", numbers: 1, refers: true},
		func(v value) Aim { return Aim{v.target, [2]ecs.Entity{1: v.target}} },
		func(a Aim) value { return agreed(value{target: a.At}, a.Also == [2]ecs.Entity{1: a.At}) })
	likesKind = kindOf(kind{name: "Likes", numbers: 1000, refers: true, relation: true},
		func(v value) Likes { return Likes{v.n, v.target} }, func(l Likes) value { return value{l.N, l.Target} })
	needsKind = kindOf(kind{name: "Needs", numbers: 1, refers: true, relation: true, cascade: true},
		func(v value) Needs { return Needs{v.target} }, func(n Needs) value { return value{target: n.Target} })
	childKind = kindOf(kind{name: "ChildOf", numbers: 1, refers: true, relation: true, cascade: true},
		func(v value) ecs.ChildOf { return ecs.ChildOf{Target: v.target} },
		func(c ecs.ChildOf) value { return value{target: c.Target} })

	kinds = []*kind{
		posKind, refKind, tagKind, bigKind, switchKind, muteKind, teamKind, zoneKind, boundsKind,
		itemsKind, packKind, pocketsKind, aimKind, likesKind, needsKind, childKind, voiceKind, disabledKind,
	}
)
