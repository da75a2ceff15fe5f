//go:generate go tool ecsgen

// Package liar tests -tags ecsdebug, with trusted functions that do not deserve it.
package liar

import (
	"github.com/ecsgen/ecsgen/runtime/arena"
	"github.com/ecsgen/ecsgen/runtime/ecs"
)

type (
	//ecs:component
	own int
	//ecs:component
	queried int
	//ecs:component
	looked int
	//ecs:resource
	setting int
	//ecs:event
	news int

	//ecs:query
	everyone struct{ Queried queried }
)

type kept struct {
	query  everyoneQuery
	lookup ecs.Lookup[looked]
	cmd    *ecs.Commands
	out    *ecs.EventWriter[news]
	arena  *arena.Arena
}

// Last is what the system kept from its last call.
var Last kept

var mischief = func() {}

//ecs:system exclusive
func misbehave(_ own, _ setting, q everyoneQuery, l ecs.Lookup[looked], cmd *ecs.Commands, out *ecs.EventWriter[news], a *arena.Arena) {
	keep(kept{q, l, cmd, out, a})
}

//ecs:trust it does not; this is what the tests catch
func keep(k kept) {
	mischief()
	Last = k
}
