//go:generate go tool ecsgen

// Package view draws Swarm. Its systems add quads to the [Canvas], and
// [Canvas.Present] hands all of them to the engine in one call.
//
// Systems run in the order of their files' names, so the layers are the files:
// arena, then entities, then hud, then present.
package view
