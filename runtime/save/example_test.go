package save_test

import (
	"bytes"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/save"
	"github.com/ecsgen/ecsgen/runtime/transform"
)

func Example() {
	dir, err := os.MkdirTemp("", "game")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	path := filepath.Join(dir, "quick.sav")

	w := ecs.NewWorld()
	ship := w.Spawn(transform.Local2D{})
	gun := w.Spawn(ecs.ChildOf{Target: ship})
	if err := save.WriteFile(path, w); err != nil {
		log.Fatal(err)
	}
	w.Despawn(ship)
	if err := save.ReadFile(path, w); err != nil {
		log.Fatal(err)
	}
	fmt.Println(ecs.Get[ecs.ChildOf](w, gun))
	// Output: {0v1} true
}

func ExampleReadJSON() {
	const scene = `{"entities": [
		{"id": "ship"},
		{"components": {"ChildOf": {"target": "shop"}}}
	]}`
	w := ecs.NewWorld()
	fmt.Println(save.ReadJSON(strings.NewReader(scene), w))
	fmt.Println(save.ReadJSON(strings.NewReader(strings.Replace(scene, "shop", "ship", 1)), w), w.Len())
	// Output:
	// save: line 3: entities[1].components.ChildOf.target: no entity has the id "shop"; give one that id, or write null for none
	// <nil> 2
}

func ExampleAllowLoss() {
	const scene = `{"entities": [{"components": {"Mana": 5}}]}`
	w := ecs.NewWorld()
	err := save.ReadJSON(strings.NewReader(scene), w)
	if loss, ok := errors.AsType[*save.LossError](err); ok {
		fmt.Println("dropping", loss.Lost)
		err = save.ReadJSON(strings.NewReader(scene), w, save.AllowLoss())
	}
	fmt.Println(err, w.Len())
	// Output:
	// dropping [line 1: entities[0].components.Mana: component Mana, which is not declared]
	// <nil> 1
}

func ExampleInstantiate() {
	lobby, room := ecs.NewWorld(), ecs.NewWorld()
	ship := lobby.Spawn(transform.Local2D{})
	lobby.Spawn(ecs.ChildOf{Target: ship})
	var file bytes.Buffer
	if err := save.WriteEntities(&file, lobby, ship); err != nil {
		log.Fatal(err)
	}
	fmt.Println(save.Instantiate(&file, room))
	fmt.Println(save.Instantiate(strings.NewReader(`{"entities": [{"id": "rock"}, {"id": "tree"}]}`), room))
	fmt.Println(room.Len())
	// Output:
	// [0v1] <nil>
	// [2v1 3v1] <nil>
	// 4
}
