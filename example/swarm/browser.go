//go:build js

package main

import "github.com/ecsgen/ecsgen/runtime/ecs"

// newSlot returns a slot with no file, as a page has no file system.
func newSlot() slot { return slot{} }

// startInspector does nothing: a page cannot listen, and is much smaller without net/http.
func startInspector(*ecs.App) (stop func(), err error) { return func() {}, nil }
