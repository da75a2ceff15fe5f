// This harness runs each simd system in worlds of its own, and prints a digest of what
// becomes of them. That must not depend on the back end, the workers, or -user.
package main

import (
	"errors"
	"flag"
	"fmt"
	"hash/fnv"
	"io"
	"log"
	"math/rand/v2"
	"reflect"
	"slices"

	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/ecsimpl"
)

var (
	user    = flag.Bool("user", false, "run the user's functions in place of the kernels")
	workers = flag.Int("workers", 1, "")
	items   = flag.Int("items", 12, "the length of the long lists")
	show    = flag.String("show", "", "print all that goes into this system's digest")
)

type system struct {
	name string
	user any
}

// A component is a type, and the way to an entity's value of it.
type component struct {
	typ reflect.Type
	get func(*ecs.World, ecs.Entity) (any, bool)
}

func componentOf[T any, P ecs.Component[T]]() component {
	return component{reflect.TypeFor[T](), func(w *ecs.World, e ecs.Entity) (any, bool) { return ecs.Get[T, P](w, e) }}
}

// These are set by list.go.
var (
	systems    []system
	components []component
	guard      *ecsimpl.KernelGuard
)

func main() {
	flag.Parse()
	if *user {
		log.SetOutput(io.Discard)
		guard.Fresh(func() ecsimpl.KernelOrigin { return ecsimpl.KernelOrigin{Constants: make([]ecsimpl.KernelConstant, 1)} })
	}
	for n, s := range systems {
		digest := fnv.New64()
		r := rand.New(rand.NewPCG(uint64(n), 2))
		for _, rows := range []int{3, 21, 50, 1100} {
			outcome := try(s, filler{r, r.IntN(2)}, rows)
			digest.Write([]byte(outcome))
			if s.name == *show {
				fmt.Print(outcome)
			}
		}
		fmt.Printf("%s %x\n", s.name, digest.Sum64())
	}
}

// used returns the common components, and those that s takes.
func used(s system) []component {
	common := []reflect.Type{reflect.TypeFor[Link](), reflect.TypeFor[Peer](), reflect.TypeFor[Extra](), reflect.TypeFor[Mark]()}
	params := slices.Collect(reflect.TypeOf(s.user).Ins())
	return slices.DeleteFunc(slices.Clone(components), func(c component) bool {
		return !slices.Contains(common, c.typ) && !slices.Contains(params, c.typ) && !slices.Contains(params, reflect.PointerTo(c.typ))
	})
}

// populate gives the world so many rows with all the components, and a few that each lack one.
func populate(w *ecs.World, f filler, types []component, rows int) {
	var entities []ecs.Entity
	for row := range rows + 3*min(rows, 13) {
		var values []any
		for i, c := range types {
			v := reflect.New(c.typ).Elem()
			f.fill(v)
			if c.typ == reflect.TypeFor[Team]() {
				v.SetZero()
				if row%500 == 1 { // few, so that the others make long runs
					v.Set(reflect.ValueOf(Team{Bonus: 1}))
				}
			}
			// Few are peers, since a loop over those is inside one over the rows.
			if (row < rows || i != (rows+row%3)%len(types)) && (c.typ != reflect.TypeFor[Peer]() || row%rows < 9) {
				values = append(values, v.Interface())
			}
		}
		entities = append(entities, w.Spawn(append(values, Spawned{})...))
	}
	dead := w.Spawn(Spawned{})
	w.Despawn(dead)
	pick := func() ecs.Entity {
		return []ecs.Entity{{}, dead, entities[f.IntN(len(entities))], entities[f.IntN(3)], entities[f.IntN(min(rows, 9))]}[f.IntN(5)]
	}
	for i, e := range entities {
		if link := ecs.Mut[Link](w, e); link != nil {
			link.To, link.Pair = pick(), [2]ecs.Entity{pick(), pick()}
		}
		ecs.SetEnabled[Extra](w, e, i%400 < 390)
	}
	env := ecs.Resource[Env](w)
	f.fill(reflect.ValueOf(env).Elem())
	if rows < 100 {
		env.Items = make([]Item, *items)
		for i := range env.Items {
			f.fill(reflect.ValueOf(&env.Items[i]).Elem())
		}
	}
	f.fill(reflect.ValueOf(ecs.Resource[Score](w)).Elem())
	ecs.Resource[Focus](w).On = pick()
}

// try returns the world as s leaves it, as text. That shows every bit of a number, but for those of a NaN.
func try(s system, f filler, rows int) (outcome string) {
	w, types := ecs.NewWorld(ecs.Seed(f.Uint64())), used(s)
	populate(w, f, types, rows)
	app, err := ecs.NewApp(w, Schedule, ecs.Workers(*workers))
	if err != nil {
		panic(err)
	}
	defer app.Close()
	notes := ecs.NewEventReader[Note](w)
	for range f.IntN(5) {
		var p Pulse
		f.fill(reflect.ValueOf(&p).Elem())
		ecs.Send(w, p)
	}
	defer func() {
		if r := recover(); r != nil { // what was written until then depends on the workers
			outcome = fmt.Sprintln("panic", errors.Unwrap(r.(error)))
		}
	}()
	if err := app.Run(s.user); err != nil {
		panic(err)
	}
	text := fmt.Appendln(nil, *ecs.Resource[Tally](w), *ecs.Resource[Score](w), w.Len())
	for note := range notes.All() {
		text = fmt.Appendln(text, note)
	}
	for row := range NewEveryQuery(w).All() {
		text = fmt.Appendln(text, row.E, ecs.Enabled[Extra](w, row.E))
		for _, c := range types {
			if v, ok := c.get(w, row.E); ok {
				text = describe(text, reflect.ValueOf(v))
			}
		}
	}
	return string(text)
}

// describe appends v, less its addresses.
func describe(text []byte, v reflect.Value) []byte {
	switch {
	case v.Kind() == reflect.Pointer:
	case v.Kind() == reflect.Struct && v.Type() != reflect.TypeFor[ecs.Entity]():
		for _, field := range v.Fields() {
			text = describe(text, field)
		}
	default:
		text = fmt.Append(text, v, " ")
	}
	return text
}
