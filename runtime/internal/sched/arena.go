//go:build !ecsdebug

package sched

func (c *Call) retireArena() {}
