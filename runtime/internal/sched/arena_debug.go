//go:build ecsdebug

package sched

import "github.com/ecsgen/ecsgen/runtime/arena"

// retireArena makes an arena that the system may have kept unusable.
func (c *Call) retireArena() {
	c.arena.Expire(c.task.sys.Name)
	c.arena = new(arena.Arena)
}
