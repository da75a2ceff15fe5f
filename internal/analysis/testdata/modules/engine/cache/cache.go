// Package cache has containers that are hard to follow.
package cache

import (
	"runtime"
	"sync"
	"sync/atomic"
	"unsafe"
)

// A Table uses unsafe before it is seen to synchronise.
type Table struct {
	size  atomic.Int64
	slots unsafe.Pointer
}

func (t *Table) LoadOrStore(v int) int { return *(*int)(t.slots) }

// A Cell's two funcs capture different things in the same place.
type Cell struct{ get func() int }

func NewCell() *Cell {
	var mu sync.Mutex
	return &Cell{func() int { mu.Lock(); defer mu.Unlock(); return 0 }}
}

func NewFixedCell(n int) *Cell { return &Cell{func() int { return n }} }

func (c *Cell) Get() int { return c.get() }

// A Tree reads and writes by the same funcs, and tells them which to do.
type Tree struct {
	mu      sync.RWMutex
	root    *node
	changed chan struct{}
}

type node struct {
	next        *node
	value, uses int
}

func (t *Tree) Get() int      { return t.find(false).value }
func (t *Tree) Own() int      { return t.find(true).value }
func (t *Tree) Toggle() int   { return t.root.toggle(false) }
func (t *Tree) Ask(b bool)    { t.find(b) }
func (t *Tree) Recover()      { t.root.recovering(false) }
func (t *Tree) Peek() int     { return t.locked(false, true) }
func (t *Tree) Count() int    { return t.locked(true, true) }
func (t *Tree) Careless() int { return t.locked(true, false) }
func (t *Tree) Notify()       { close(t.changed) }
func (t *Tree) Wait()         { <-t.changed }

// OnWindows writes in some builds only.
func (t *Tree) OnWindows() {
	mutable := runtime.GOOS == "windows"
	t.find(mutable)
}

// Shut closes a channel for its caller.
func Shut(c chan int) { close(c) }

func (t *Tree) find(mutable bool) *node { return load(&t.root, mutable) }

func load(n **node, mutable bool) *node {
	if mutable && (*n).value > 0 {
		*n = new(**n)
	}
	if (*n).next != nil {
		return load(&(*n).next, mutable)
	}
	return *n
}

func (n *node) toggle(write bool) int {
	if !write {
		return n.toggle(true)
	}
	n.value++
	return n.value
}

func (n *node) recovering(write bool) {
	defer func() { recover(); n.value++ }()
	if write {
		n.value = 0
	}
}

func (t *Tree) locked(write, lock bool) int {
	if lock {
		if write {
			t.mu.Lock()
			defer t.mu.Unlock()
		} else {
			t.mu.RLock()
			defer t.mu.RUnlock()
		}
	}
	if write {
		t.root.uses++
	}
	return t.root.uses
}
