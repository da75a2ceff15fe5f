package ecs_test

import (
	"fmt"
	"slices"

	"github.com/ecsgen/ecsgen/example/tour"
	"github.com/ecsgen/ecsgen/runtime/ecs"
)

// Move has without=Stunned, and a disabled component counts as absent.
func ExampleSetEnabled() {
	w := ecs.NewWorld()
	e := w.Spawn(tour.Position{}, tour.Velocity{X: 1}, tour.Stunned{})
	app, frame := tour.Start(w)
	defer app.Close()
	frame()
	ecs.SetEnabled[tour.Stunned](w, e, false)
	frame()
	fmt.Println(ecs.Get[tour.Position](w, e))
	// Output: {1 0} true
}

func Example_sharedComponent() {
	w := ecs.NewWorld()
	for i, name := range []string{"red", "blue", "red"} {
		w.Spawn(tour.Team{Name: name}, tour.Position{X: float32(i)})
	}
	for c := range tour.NewMembersQuery(w).WhereTeam(tour.Team{Name: "red"}).Chunks() {
		fmt.Println(c.Team(), c.Pos())
	}
	// Output: {red} [{0 0} {2 0}]
}

func Example_chunkComponent() {
	w := ecs.NewWorld()
	e := w.Spawn(tour.Position{X: 1}, tour.Reach{})
	w.Spawn(tour.Position{X: 9}, tour.Reach{})
	app, frame := tour.Start(w)
	defer app.Close()
	frame()
	fmt.Println(ecs.Get[tour.Reach](w, e))
	// Output: {9} true
}

func ExampleBuffer() {
	w := ecs.NewWorld()
	e := w.Spawn(tour.Position{}, ecs.BufferOf(tour.Waypoint{X: 1}, tour.Waypoint{X: 2}))
	app, frame := tour.Start(w)
	defer app.Close()
	frame()
	fmt.Println(*ecs.Mut[tour.Position](w, e), ecs.Mut[ecs.Buffer[tour.Waypoint]](w, e).Items())
	// Output: {1 0} [{2 0}]
}

func ExampleRelated() {
	w := ecs.NewWorld()
	deer := w.Spawn(tour.Fear(0))
	wolf := w.Spawn(tour.Hunts{Target: deer})
	w.Spawn(tour.Hunts{Target: deer})
	app, frame := tour.Start(w)
	defer app.Close()
	frame()
	fmt.Println(*ecs.Mut[tour.Fear](w, deer))
	w.Despawn(deer)
	fmt.Println(w.Alive(wolf), ecs.Has[tour.Hunts](w, wolf))
	// Output:
	// 2
	// true false
}

func ExampleLink() {
	w := ecs.NewWorld()
	ann, bob, cy := w.Spawn(), w.Spawn(), w.Spawn()
	ecs.Link(w, ann, tour.Likes{Target: bob, Much: 1})
	ecs.Link(w, ann, tour.Likes{Target: cy, Much: 2})
	likes := ecs.NewLinks[tour.Likes](w)
	for l := range likes.From(ann) {
		fmt.Println(l.Target, l.Much)
	}
	ecs.Unlink[tour.Likes](w, ann, bob)
	fmt.Println(likes.Get(ann, cy))
	w.Despawn(cy)
	fmt.Println(ecs.Has[tour.Likes](w, ann))
	// Output:
	// 1v1 1
	// 2v1 2
	// {2v1 2} true
	// false
}

func ExampleChildOf() {
	w := ecs.NewWorld()
	ship := w.Spawn(tour.Position{})
	turret := w.Spawn(ecs.ChildOf{Target: ship})
	w.Spawn(ecs.ChildOf{Target: turret})
	w.Despawn(ship)
	fmt.Println(w.Len())
	// Output: 0
}

func ExampleWorld_Clone() {
	w := ecs.NewWorld()
	prey, leader := w.Spawn(), w.Spawn()
	w.Spawn(ecs.ChildOf{Target: leader}, tour.Follower{Leader: leader}, tour.Hunts{Target: prey})

	twin := w.Clone(leader)
	for child := range ecs.NewRelated[ecs.ChildOf](w).Of(twin) {
		follower, _ := ecs.Get[tour.Follower](w, child)
		hunts, _ := ecs.Get[tour.Hunts](w, child)
		fmt.Println(follower.Leader == twin, hunts.Target == prey)
	}
	// Output: true true
}

func ExampleEventReader() {
	w := ecs.NewWorld()
	orc := w.Spawn(tour.Health(5))
	deaths := ecs.NewEventReader[tour.Died](w)
	app, frame := tour.Start(w)
	defer app.Close()
	for range 3 {
		ecs.Send(w, tour.Hit{Target: orc, Damage: 3})
		frame()
		fmt.Println(slices.Collect(deaths.All()))
	}
	// Output:
	// []
	// [{0v1}]
	// []
}

// Instances is a resource whose methods are systems with added=, changed= and removed=.
func ExampleOld_index() {
	w := ecs.NewWorld()
	a, b := w.Spawn(tour.Mesh("oak")), w.Spawn(tour.Mesh("oak"))
	w.Spawn(tour.Mesh("rock"))
	app, frame := tour.Start(w)
	defer app.Close()
	frame()
	fmt.Println(*ecs.Resource[tour.Instances](w))

	ecs.Set(w, a, tour.Mesh("rock"))
	w.Despawn(b)
	frame()
	fmt.Println(*ecs.Resource[tour.Instances](w))
	// Output:
	// map[oak:[0v1 1v1] rock:[2v1]]
	// map[oak:[] rock:[2v1 0v1]]
}

// Resize has touched=Radius.
func Example_touched() {
	w := ecs.NewWorld()
	e := w.Spawn(tour.Radius(1), tour.Area{})
	app, frame := tour.Start(w)
	defer app.Close()
	frame()
	frame()
	ecs.Set(w, e, tour.Radius(10))
	frame()
	frame()
	fmt.Printf("%+v\n", *ecs.Mut[tour.Area](w, e))
	// Output: {Value:314 Updates:2}
}
