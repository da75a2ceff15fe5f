// Package vectors is a library that takes no care over fused products.
package vectors

import (
	"cmp"
	"maps"
	"slices"
)

type Vec struct{ X, Y float32 }

func (v *Vec) Scale(k float32)    { v.X *= k; v.Y *= k }
func (v *Vec) Add(o *Vec)         { v.X += o.X; v.Y += o.Y }
func (v Vec) Times(k float32) Vec { return Vec{v.X * k, v.Y * k} }

type Cell struct{ X, Y int }

func (c Cell) Compare(d Cell) int  { return cmp.Or(cmp.Compare(c.X, d.X), cmp.Compare(c.Y, d.Y)) }
func (c Cell) CompareX(d Cell) int { return cmp.Compare(c.X, d.X) }

func SortedKeys[K comparable, V any](m map[K]V, compare func(a, b K) int) []K {
	return slices.SortedFunc(maps.Keys(m), compare)
}

var Axes = slices.Collect(maps.Keys(map[string]bool{"x": true, "y": true}))

var Registered []string

func Register(name string) { Registered = append(Registered, name) }
