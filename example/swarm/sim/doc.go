//go:generate go tool ecsgen

// Package sim is the rules of Swarm. It imports no engine: a schedule adds
// package transform, something that writes [Input], and perhaps a view.
//
// A frame has three phases:
//
//   - pre takes the input, sends in enemies and sorts them into the [Grid];
//   - update steers and moves everything, and sends [Damage] for each hit;
//   - post applies the damage, and deals with deaths, loot and the game's end.
//
// Systems run only while the [Mode] is Running, unless they say otherwise.
// The schedule Rules runs it with no player, for tests.
//
//ecs:schedule Rules uses=transform strict
//ecs:defaults package in=Running
package sim

import _ "github.com/ecsgen/ecsgen/runtime/transform"
