package worlds

import (
	"fmt"
	"io"
	"log/slog"
	"math/big"
	oldrand "math/rand"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/runtime/ecs"
)

var none ecs.Entity

func get[T any, P ecs.Component[T]](t *testing.T, w *ecs.World, e ecs.Entity) T {
	t.Helper()
	v, ok := ecs.Get[T, P](w, e)
	require.True(t, ok, "%v has no %T", e, v)
	return v
}

func sources[T any, P ecs.Component[T]](w *ecs.World, e ecs.Entity) []ecs.Entity {
	return slices.Collect(ecs.NewRelated[T, P](w).Of(e))
}

func names(t *testing.T, w *ecs.World, list []ecs.Entity) (all []Name) {
	for _, e := range list {
		all = append(all, get[Name](t, w, e))
	}
	return all
}

// used returns a world whose next handles are not those of a new one.
func used() *ecs.World {
	w := ecs.NewWorld()
	var all []ecs.Entity
	for range 7 {
		all = append(all, w.Spawn(Name("resident")))
	}
	w.Despawn(all[4])
	w.Despawn(all[1])
	return w
}

func holds(item, foe ecs.Entity) Holds {
	h := Holds{Item: item, Foe: foe, Seen: []ecs.Entity{foe, item}, Own: []ecs.Entity{item, foe}}
	h.Hands[1].Item, h.Grudges = item, map[ecs.Entity][]ecs.Entity{item: {foe, item}}
	if !foe.IsZero() {
		h.Grudges[foe] = nil
	}
	return h
}

// hero makes a family with every kind of component, which names itself and outsiders.
func hero(w *ecs.World) ecs.Entity {
	foe := w.Spawn(Name("foe"))
	root := w.Spawn(Name("hero"), Health{7}, ecs.ChildOf{Target: w.Spawn(Name("ship"))}, Needs{foe})
	ecs.SetEnabled[Health](w, root, false)
	dog, shield := w.Spawn(Name("dog")), w.Spawn(Name("shield"), Squad{foe}, Hunts{Target: foe})
	sword := w.Spawn(Name("sword"), Squad{root}, ecs.ChildOf{Target: root})
	ecs.Set(w, shield, ecs.ChildOf{Target: root})
	ecs.Set(w, dog, ecs.ChildOf{Target: root})
	flea := w.Spawn(Name("flea"), ecs.ChildOf{Target: dog}, Hunts{root, foe}, Needs{}, Region{3, dog})
	ecs.Set(w, foe, Hunts{Target: root})
	ecs.Set(w, dog, Hunts{root, flea})
	ecs.Set(w, root, holds(sword, foe))
	ecs.Set(w, root, ecs.BufferOf(Waypoint{sword, []ecs.Entity{dog}}, Waypoint{At: foe}))
	ecs.Set(w, dog, Carries{&Bag{Items: []ecs.Entity{foe, sword}}})
	return root
}

// checkHero checks a copy of what hero makes.
func checkHero(t *testing.T, w *ecs.World, root ecs.Entity) {
	t.Helper()
	children := sources[ecs.ChildOf](w, root)
	require.Equal(t, []Name{"sword", "shield", "dog"}, names(t, w, children))
	sword, shield, dog := children[0], children[1], children[2]
	flea := sources[ecs.ChildOf](w, dog)[0]

	assert.Equal(t, Name("hero"), get[Name](t, w, root))
	assert.False(t, ecs.Has[ecs.ChildOf](w, root) || ecs.Has[Needs](w, root) || ecs.Has[Hunts](w, shield), "a relation to an outsider")
	assert.Equal(t, Needs{}, get[Needs](t, w, flea))
	assert.Equal(t, Health{7}, get[Health](t, w, root))
	assert.False(t, ecs.Enabled[Health](w, root))
	assert.Equal(t, holds(sword, none), get[Holds](t, w, root))
	route := get[ecs.Buffer[Waypoint]](t, w, root)
	assert.Equal(t, []Waypoint{{sword, []ecs.Entity{dog}}, {}}, route.Items())
	assert.Equal(t, []Squad{{root}, {}}, []Squad{get[Squad](t, w, sword), get[Squad](t, w, shield)})
	assert.Equal(t, Region{3, dog}, get[Region](t, w, flea))
	assert.Equal(t, []Hunts{{root, flea}, {root, none}}, []Hunts{get[Hunts](t, w, dog), get[Hunts](t, w, flea)})
	assert.Equal(t, []ecs.Entity{flea, dog}, sources[Hunts](w, root))
	assert.Equal(t, []ecs.Entity{none, sword}, get[Carries](t, w, dog).Bag.Items)
}

func TestImportCopiesEveryKind(t *testing.T) {
	src, dst := ecs.NewWorld(), used()
	root := hero(src)
	before := src.Checksum()
	first, second := dst.Import(src, root), dst.Import(src, root)
	checkHero(t, dst, first)
	checkHero(t, dst, second)
	assert.Equal(t, 5+2*5, dst.Len())
	assert.Equal(t, before, src.Checksum())

	checkHero(t, src, src.Import(src, root))
	assert.Equal(t, 7+5, src.Len())
}

func TestImportSharesOnlyWhatHasALifeOfItsOwn(t *testing.T) {
	src, dst := ecs.NewWorld(), used()
	foe, root := src.Spawn(), src.Spawn()
	ring := &Node{Owner: root, Next: &Node{Owner: foe}}
	ring.Next.Next = ring
	was := Tangle{
		List: ring, Any: map[string]any{"self": root, "ring": ring}, Session: &Session{Player: root}, Log: slog.Default(),
		Inbox: make(chan int), Err: io.EOF, When: time.Unix(5, 0), Sprite: &Node{}, Scratch: []ecs.Entity{root, foe},
	}
	mind, material := Mind{Plan{[]ecs.Entity{root}, new([4]int)}, &Species{4}}, Material{new([3]byte)}
	ecs.Set(src, root, was)
	src.Spawn(ecs.ChildOf{Target: root}, Tangle{List: ring}, mind, material)

	twin := dst.Import(src, root)
	child := sources[ecs.ChildOf](dst, twin)[0]
	got := get[Tangle](t, dst, twin)
	assert.Equal(t, []ecs.Entity{twin, none}, []ecs.Entity{got.List.Owner, got.List.Next.Owner})
	assert.Same(t, got.List, got.List.Next.Next)
	assert.Same(t, got.List, get[Tangle](t, dst, child).List)
	assert.Same(t, got.List, got.Any.(map[string]any)["ring"])
	assert.Equal(t, twin, got.Any.(map[string]any)["self"])
	assert.Equal(t, []ecs.Entity{twin, none}, got.Scratch)
	assert.Equal(t, []ecs.Entity{twin}, get[Mind](t, dst, child).Plan.Steps)

	assert.Same(t, was.Session, got.Session)
	assert.Same(t, was.Log, got.Log)
	assert.Same(t, was.Sprite, got.Sprite)
	assert.Same(t, io.EOF, got.Err)
	assert.True(t, was.Inbox == got.Inbox && was.When == got.When)
	assert.Same(t, mind.Plan.Rules, get[Mind](t, dst, child).Plan.Rules)
	assert.Same(t, mind.Species, get[Mind](t, dst, child).Species)
	assert.Same(t, material.Colour, get[Material](t, dst, child).Colour)

	assert.Equal(t, []ecs.Entity{root, foe, root, root, root, root},
		[]ecs.Entity{ring.Owner, ring.Next.Owner, was.Any.(map[string]any)["self"].(ecs.Entity), was.Scratch[0], was.Session.Player, mind.Plan.Steps[0]},
		"the originals")
}

func TestImportTellsTheRuntimesDataFromItsMachinery(t *testing.T) {
	src, dst := ecs.NewWorld(), ecs.NewWorld()
	dice, query := ecs.NewRand(3), NewNamedQuery(src)
	got := get[Tangle](t, dst, dst.Import(src, src.Spawn(Name("a"), Tangle{Any: []any{dice, src, query}}))).Any.([]any)
	assert.Equal(t, dice.Uint64(), got[0].(*ecs.Rand).Uint64(), "each has a stream of its own")
	assert.Same(t, src, got[1])
	assert.True(t, got[2] == any(query))
}

func TestImportCopiesBigNumbersAndGenerators(t *testing.T) {
	src, dst := ecs.NewWorld(), ecs.NewWorld()
	gold, share := big.NewInt(7), big.NewRat(1, 3)
	dice, oldDice := rand.New(rand.NewChaCha8([32]byte{})), oldrand.New(oldrand.NewSource(1))
	got := get[Tangle](t, dst, dst.Import(src, src.Spawn(Tangle{Any: []any{gold, share, dice, oldDice}}))).Any.([]any)
	gold.SetInt64(8)
	share.SetFrac64(2, 5)
	assert.Equal(t, "7 1/3", fmt.Sprint(got[0], got[1]))
	assert.Equal(t, dice.Uint64(), got[2].(*rand.Rand).Uint64(), "each has a stream of its own")
	assert.Equal(t, oldDice.Int63(), got[3].(*oldrand.Rand).Int63())
	assert.Equal(t, oldDice.Uint64(), got[3].(*oldrand.Rand).Uint64())
}

// A purse marshals what it keeps behind a lock.
type purse struct{ bag *Bag }

func (p purse) MarshalBinary() ([]byte, error) { return p.bag.MarshalBinary() }

func (p *purse) UnmarshalBinary(data []byte) error {
	p.bag = new(Bag)
	return p.bag.UnmarshalBinary(data)
}

// A seat has a Clone method that keeps its session.
type seat struct {
	session *Session
	next    ecs.Entity
}

func (s seat) Clone() seat { return s }

func TestImportOfLocksThatMethodsLookAfter(t *testing.T) {
	src, dst := ecs.NewWorld(), used()
	root := src.Spawn()
	session := &Session{Player: root}
	ecs.Set(src, root, Tangle{Any: []any{purse{&Bag{Items: []ecs.Entity{root}}}, seat{session, root}}})
	twin := dst.Import(src, root)
	got := get[Tangle](t, dst, twin).Any.([]any)
	assert.Equal(t, []ecs.Entity{twin}, got[0].(purse).bag.Items)
	assert.True(t, got[1] == seat{session, twin})
}

func TestImportFollowsALongChain(t *testing.T) {
	src, dst := ecs.NewWorld(), used()
	root := src.Spawn()
	list := &Node{Owner: root}
	for range 50_000 {
		list = &Node{Next: list}
	}
	ecs.Set(src, root, Tangle{List: list})
	twin := dst.Import(src, root)
	last := get[Tangle](t, dst, twin).List
	for last.Next != nil {
		last = last.Next
	}
	assert.Equal(t, twin, last.Owner)
}

// The race detector judges this too.
func TestWorldsImportAtOnceAndThenWrite(t *testing.T) {
	src := ecs.NewWorld()
	root := hero(src)
	before := src.Checksum()
	var wg sync.WaitGroup
	for range 3 {
		wg.Go(func() {
			dst := used()
			twin := dst.Import(src, root)
			h := ecs.Mut[Holds](dst, twin)
			clear(h.Grudges[h.Item])
			clear(h.Grudges)
			clear(h.Seen)
			clear(h.Own)
			clear(ecs.Mut[ecs.Buffer[Waypoint]](dst, twin).At(0).Via)
			assert.Len(t, slices.Collect(src.Components(root)), 6)
		})
	}
	wg.Wait()
	assert.Equal(t, before, src.Checksum())
}

func TestImportLeavesOtherChunkValuesAlone(t *testing.T) {
	src, dst := ecs.NewWorld(), ecs.NewWorld()
	resident, root := dst.Spawn(Name("a"), Region{Number: 1}), src.Spawn(Name("b"), Region{Number: 2})
	for range 20 {
		assert.Equal(t, 2, get[Region](t, dst, dst.Import(src, root)).Number)
	}
	assert.Equal(t, 1, get[Region](t, dst, resident).Number)
	assert.Len(t, slices.Collect(NewNamedQuery(dst).Chunks()), 2, "equal values have one chunk")
}

func TestImportOfALargeFamily(t *testing.T) {
	w := ecs.NewWorld()
	root := w.Spawn()
	for i := range 5000 {
		w.Spawn(ecs.ChildOf{Target: root}, Health{int64(i)}, Region{Number: i / 4096}, Holds{Seen: []ecs.Entity{root}})
	}
	twin := w.Import(w, root)
	children := sources[ecs.ChildOf](w, twin)
	require.Len(t, children, 5000)
	for i, e := range children {
		if get[Health](t, w, e).Points != int64(i) || get[Region](t, w, e).Number != i/4096 || get[Holds](t, w, e).Seen[0] != twin {
			t.Fatalf("child %d is %v", i, slices.Collect(w.Components(e)))
		}
	}
}

func TestImportThatCannotBeDone(t *testing.T) {
	src, dst := ecs.NewWorld(), used()
	dead, jammed := src.Spawn(), src.Spawn(Name("jammed"))
	src.Spawn(ecs.ChildOf{Target: jammed}, Carries{&Bag{Jam: true}})
	src.Despawn(dead)
	assert.Zero(t, dst.Import(src, dead))
	assert.PanicsWithError(t, "ecs: importing entity 1v1: MarshalBinary of *worlds.Bag: jammed", func() { dst.Import(src, jammed) })
	assert.PanicsWithValue(t, "ecs: Import was given a nil or zero World; pass the world that has the entity", func() { dst.Import(nil, jammed) })
	assert.Equal(t, used().Checksum(), dst.Checksum())

	src.Despawn(jammed)
	root := hero(src)
	assert.Panics(t, func() {
		for range NewNamedQuery(dst).All() {
			dst.Import(src, root)
		}
	}, "a structural change in a loop")
	n := 0
	for r := range NewNamedQuery(src).All() {
		assert.True(t, dst.Alive(dst.Import(src, r.Entity)))
		n++
	}
	assert.Equal(t, 7, n)
}

func start(t *testing.T, w *ecs.World) *ecs.App {
	app, err := ecs.NewApp(w, Schedule, ecs.Workers(1))
	require.NoError(t, err)
	t.Cleanup(app.Close)
	require.NoError(t, app.Update(time.Second))
	*ecs.Resource[Arrivals](w) = nil
	return app
}

func TestImportInAnExclusiveSystemLooksAdded(t *testing.T) {
	src, dst := ecs.NewWorld(), used()
	root, app := hero(src), start(t, dst)
	ecs.Resource[Script](dst).Run = func(w *ecs.World) { checkHero(t, w, w.Import(src, root)) }
	require.NoError(t, app.Update(0))
	assert.ElementsMatch(t, Arrivals{"hero", "sword", "shield", "dog", "flea"}, *ecs.Resource[Arrivals](dst))
}

func TestComponents(t *testing.T) {
	w := ecs.NewWorld()
	parent := w.Spawn()
	want := []any{ecs.ChildOf{Target: parent}, Health{3}, Holds{Own: []ecs.Entity{parent}}, Name("x"), Region{Number: 2}, Squad{parent}, ecs.BufferOf(Waypoint{At: parent})}
	e := w.Spawn(want[6], want[3], want[5], want[0], want[4], want[2], want[1])
	ecs.SetEnabled[Health](w, e, false)

	got := slices.Collect(w.Components(e))
	require.Equal(t, want, got)
	assert.Equal(t, want, slices.Collect(w.Components(w.Spawn(got...))))
	route := got[6].(ecs.Buffer[Waypoint])
	route.Set(0, Waypoint{})
	clear(got[2].(Holds).Own)

	got = nil
	for v := range w.Components(e) {
		w.Despawn(e)
		got = append(got, v)
	}
	assert.Equal(t, want, got)
	assert.Empty(t, slices.Collect(w.Components(e)))
}
