package main

import (
	"math"
	"math/rand/v2"
	"reflect"
)

// A filler makes values, of which wild in four are awkward ones.
type filler struct {
	*rand.Rand
	wild int
}

var awkward = []float64{
	math.NaN(), math.Inf(1), math.Inf(-1), 0, math.Copysign(0, -1), 0.5, 1.5, 2.5, 0.49999999999999994,
	math.SmallestNonzeroFloat32, 1e-40, math.SmallestNonzeroFloat64, 1e-310, math.MaxFloat32, math.MaxFloat64,
	1<<31 - 128, 1<<31 - 0.5, 1 << 31, 1<<31 + 0.5, 1<<31 + 1, 1<<32 - 0.5, 1 << 32, 3e9, 1e12, 1<<53 + 2, 1 << 63, 1e19, 1 << 64,
}

// target is what pointers point to: the collector does not see the columns.
var target int

func (f filler) fill(v reflect.Value) {
	wild := f.IntN(4) < f.wild
	switch {
	case v.CanFloat():
		x := float64(f.IntN(161)-80) / []float64{1, 8, 7}[f.IntN(3)]
		if wild {
			x = awkward[f.IntN(len(awkward))]
			if f.IntN(2) == 0 {
				x = -x
			}
		}
		v.SetFloat(x)
	case v.CanInt() || v.CanUint():
		x := int64(f.IntN(24) - 3)
		if top := int64(1) << (v.Type().Bits() - 1); wild {
			x = []int64{top, top - 1, top + 1, -1, f.Int64(), -f.Int64(), 32, 64}[f.IntN(8)]
		}
		if v.CanInt() {
			v.SetInt(x)
		} else {
			v.SetUint(uint64(x))
		}
	}
	switch v.Kind() {
	case reflect.Bool:
		v.SetBool(f.IntN(2) == 0)
	case reflect.String:
		v.SetString("untouched"[f.IntN(8):])
	case reflect.Pointer:
		if v.Type().Elem().Kind() == reflect.Int {
			v.Set(reflect.ValueOf(&target))
			return
		}
		v.Set(reflect.New(v.Type().Elem()))
		f.fill(v.Elem())
	case reflect.Slice:
		n := f.IntN(7)
		v.Set(reflect.MakeSlice(v.Type(), n, n))
		fallthrough
	case reflect.Array:
		for i := range v.Len() {
			f.fill(v.Index(i))
		}
	case reflect.Struct:
		for i := range v.NumField() {
			if field := v.Field(i); field.CanSet() {
				f.fill(field)
			} else if path := v.Type().Field(i).PkgPath; path == "game/opaque" {
				f.fill(reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Elem())
			}
		}
	}
}
