//go:build js

package main

import "github.com/ecsgen/ecsgen/runtime/ecs"

// watch does nothing: a page cannot listen, and is much smaller without net/http.
func watch(*ecs.App) (stop func(), err error) { return func() {}, nil }
