// Package vec writes its arguments, with unsafe.
package vec

import (
	"reflect"
	"unsafe"
)

func Zero(v []float32) { *unsafe.SliceData(v) = 0 }

func Add(dst, src []float32) []float32 { *unsafe.SliceData(dst) += src[0]; return dst }

func Double(p *float32) { *(*uint32)(unsafe.Pointer(p)) += 1 << 23 }

func Decode(data []float32, scale float32, v *float32) { *v = scale * *unsafe.SliceData(data) }

type Mean struct{ sum float32 }

func (m *Mean) AddAll(v []float32) { m.add(*unsafe.SliceData(v)) }

func (m *Mean) add(x float32) { m.sum += x }

func Fill(v any) { reflect.ValueOf(v).Index(0).SetFloat(1) }
