package ecs_test

import (
	"fmt"
	"log"
	"time"

	"github.com/ecsgen/ecsgen/example/tour"
	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/transform"
)

// The types and systems of these examples are in package example/tour.
func Example() {
	w := ecs.NewWorld()
	e := w.Spawn(tour.Position{}, tour.Velocity{X: 4})
	app, err := ecs.NewApp(w, tour.Schedule)
	if err != nil {
		log.Fatal(err)
	}
	defer app.Close()
	if err := app.Update(time.Second / 2); err != nil {
		log.Fatal(err)
	}
	fmt.Println(ecs.Get[tour.Position](w, e))
	// Output: {2 0} true
}

func ExampleQuery() {
	w := ecs.NewWorld()
	ecs.SpawnN(w, 3, func(i int) tour.Ship { return tour.Ship{Velocity: tour.Velocity{X: float32(i)}} })
	q := tour.NewMoversQuery(w)
	for m := range q.All() {
		m.Pos.X += m.Vel.X
	}
	for c := range q.Chunks() {
		fmt.Println(c.Pos())
	}
	w.DespawnAll(q)
	fmt.Println(q.Len())
	// Output:
	// [{0 0} {1 0} {2 0}]
	// 0
}

func ExampleNewLookupRW() {
	w := ecs.NewWorld()
	positions := ecs.NewLookupRW[tour.Position](w)
	e := w.Spawn(tour.Position{})
	positions.Mut(e).X = 3
	ecs.Set(w, e, tour.Velocity{}) // moves the entity
	fmt.Println(positions.Get(e))
	w.Despawn(e)
	fmt.Println(ecs.NewLookup[tour.Position](w).Get(e))
	// Output:
	// {3 0} true
	// {0 0} false
}

func ExampleCommands() {
	w := ecs.NewWorld()
	e := w.Spawn(tour.Gun{}, tour.Position{X: 3})
	app, frame := tour.Start(w)
	defer app.Close()
	frame()
	gun, _ := ecs.Get[tour.Gun](w, e)
	fmt.Println(ecs.Get[tour.Ship](w, gun.Last))
	// Output: {{3 0} {10 0}} true
}

func ExampleLookup() {
	w := ecs.NewWorld()
	e := w.Spawn(tour.Follower{Leader: w.Spawn(tour.Position{X: 7})})
	app, frame := tour.Start(w)
	defer app.Close()
	frame()
	fmt.Println(ecs.Mut[tour.Follower](w, e).At)
	// Output: {7 0}
}

// Move has if=!Paused, and Paused reads the resource.
func ExampleResource_condition() {
	w := ecs.NewWorld()
	e := w.Spawn(tour.Position{}, tour.Velocity{X: 1})
	app, frame := tour.Start(w)
	defer app.Close()
	frame()
	ecs.Resource[tour.Menu](w).Open = true
	frame()
	fmt.Println(ecs.Get[tour.Position](w, e))
	// Output: {1 0} true
}

// Weigh has reduce=cargo.
func ExampleResource_reduce() {
	w := ecs.NewWorld()
	ecs.SpawnN(w, 100_000, func(int) tour.Mass { return 2 })
	app, frame := tour.Start(w)
	defer app.Close()
	frame()
	fmt.Println(ecs.Resource[tour.Cargo](w).Total)
	// Output: 200000
}

func ExampleRand() {
	roll := func(workers int) (sum tour.Die) {
		w := ecs.NewWorld(ecs.Seed(7))
		var dice []ecs.Entity
		for range 10_000 {
			dice = append(dice, ecs.Spawn(w, tour.Die(0)))
		}
		app, frame := tour.Start(w, ecs.Workers(workers))
		defer app.Close()
		frame()
		for _, e := range dice {
			sum += *ecs.Mut[tour.Die](w, e)
		}
		return sum
	}
	fmt.Println(roll(1) == roll(8))
	// Output: true
}

// A frame of one second holds two steps of 0.4, and is half-way to the third.
func ExampleTime_alpha() {
	w := ecs.NewWorld()
	e := w.Spawn(tour.Body{})
	app, frame := tour.Start(w, ecs.FixedStep(400*time.Millisecond))
	defer app.Close()
	frame()
	fmt.Printf("%+v\n", *ecs.Mut[tour.Body](w, e))
	// Output: {Before:0.4 Now:0.8 Shown:0.6}
}

func ExampleApp_Step() {
	w := ecs.NewWorld()
	e := w.Spawn(tour.Body{})
	app, _ := tour.Start(w, ecs.FixedStep(time.Second/4))
	defer app.Close()
	for range 3 {
		if err := app.Step(); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println(ecs.Mut[tour.Body](w, e).Now)
	// Output: 0.75
}

func ExampleApp_Run() {
	w := ecs.NewWorld()
	w.Spawn(tour.Gun{}, tour.Position{})
	app, _ := tour.Start(w)
	defer app.Close()
	fmt.Println(app.Run(tour.Fire), w.Len())
	// Output: <nil> 2
}

func ExampleWorld_Reset() {
	w := ecs.NewWorld()
	old := w.Spawn(tour.Position{})
	w.Reset()
	w.Spawn(tour.Position{})
	fmt.Println(w.Len(), w.Alive(old))
	// Output: 1 false
}

func ExampleWorld_Shrink() {
	w := ecs.NewWorld()
	player := w.Spawn(tour.Position{X: 5})
	ecs.SpawnN(w, 100_000, func(int) tour.Ship { return tour.Ship{} })
	w.DespawnAll(tour.NewMoversQuery(w))
	w.Shrink() // the ships' pages go back to the collector
	fmt.Println(ecs.Get[tour.Position](w, player))
	// Output: {5 0} true
}

// Drift has the option simd.
func Example_kernel() {
	w := ecs.NewWorld()
	var last ecs.Entity
	for i := range 16 {
		last = w.Spawn(transform.Local2D{}, tour.Wind{Vec2: transform.Vec2{X: float32(i), Y: 1}})
	}
	app, frame := tour.Start(w)
	defer app.Close()
	frame()
	fmt.Println(ecs.Mut[transform.Local2D](w, last).Position)
	// Output: {15 1}
}
