// Package tween keeps the pointers that it is given, and has code that cannot be followed.
package tween

import "unsafe"

type Group struct {
	targets []*float32
	bits    uint32
}

func (g *Group) Add(target *float32) {
	g.targets, g.bits = append(g.targets, target), *(*uint32)(unsafe.Pointer(target))
}
