// Package ecs is the runtime of ecsgen: worlds of entities, and apps that run
// systems on them.
//
// Mark types and functions with directives, and run go generate:
//
//	//ecs:component
//	type Position struct{ X, Y float32 }
//
//	//ecs:system
//	func Move(p *Position, v Velocity, t ecs.Time) { p.X += v.X * t.Delta }
//
// A [World] holds entities. [Spawn], [Set] and [Remove] change it at once, or
// later when given a system's [Commands] in its place. [Get], [Mut] and
// [Resource] reach single values, and generated queries walk many. [NewApp]
// joins a world to a generated schedule, and [App.Update] runs a frame.
//
// A system's parameters declare what it touches. Beside components, resources
// and queries they may be [Entity], [Time], [Lookup], [LookupRW], [Related],
// [Links], [Old], [Commands], [EventReader], [EventWriter] and [Rand].
//
// The generic functions have a last type parameter P that admits declared types
// only. It is always inferred: write ecs.Get[Position](w, e).
//
// Outside systems, use a world and its app from one goroutine at a time.
package ecs
