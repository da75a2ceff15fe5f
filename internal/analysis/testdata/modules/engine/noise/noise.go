// Package noise only computes, with unsafe.
package noise

import "unsafe"

func At(x float32) float32 { return float32(*(*uint32)(unsafe.Pointer(&x))) }

func Sum(v []float32) float32 { return *unsafe.SliceData(v) }

func Tail(v []float32) []float32 { return unsafe.Slice(&v[1], len(v)-1) }

func Each(v []float32, f func(*float32)) { f(unsafe.SliceData(v)) }

func All(v []float32) func(func(float32) bool) {
	return func(yield func(float32) bool) { yield(*unsafe.SliceData(v)) }
}

func Check(p *float32) error { _ = *(*int32)(unsafe.Pointer(p)); return nil }
