package ecs_test

import (
	"fmt"
	"log"

	"github.com/ecsgen/ecsgen/runtime/ecs"
)

func ExampleSnapshot() {
	w := ecs.NewWorld()
	parent := w.Spawn()
	var s ecs.Snapshot
	if err := w.Save(&s); err != nil {
		log.Fatal(err)
	}
	child := w.Spawn(ecs.ChildOf{Target: parent})
	sum := w.Checksum()

	if err := w.Restore(&s); err != nil {
		log.Fatal(err)
	}
	fmt.Println("alive:", w.Alive(child))
	fmt.Println("same handle:", w.Spawn(ecs.ChildOf{Target: parent}) == child)
	fmt.Println("same checksum:", w.Checksum() == sum)
	// Output:
	// alive: false
	// same handle: true
	// same checksum: true
}
