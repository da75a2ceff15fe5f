// Package vec writes its arguments, with unsafe.
package vec

import "unsafe"

func Zero(v []float32) { *unsafe.SliceData(v) = 0 }

func Add(dst, src []float32) []float32 { *unsafe.SliceData(dst) += src[0]; return dst }

func Double(p *float32) { *(*uint32)(unsafe.Pointer(p)) += 1 << 23 }
