//go:build !js

package main

import (
	"flag"
	"log"

	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/inspect"
)

var (
	saveTo    = flag.String("save", "swarm.save", "the `file` of the quick save")
	inspectAt = flag.String("inspect", "", "serve the inspector on this `address`, such as :7070")
)

func newSlot() slot { return slot{path: *saveTo} }

// startInspector starts the inspector, if the flag asks for it.
func startInspector(app *ecs.App) (stop func(), err error) {
	if *inspectAt == "" {
		return func() {}, nil
	}
	server, err := inspect.Listen(app, *inspectAt)
	if err != nil {
		return nil, err
	}
	log.Print("the inspector is at ", server.URL())
	return func() { server.Close() }, nil
}
