package user

import "suite/tables"

var a, b, c, d, e, f int

type noisy struct{}

func (noisy) Run() { d++ } // want `system tables.Call writes package variable d`

func identity[T any](x T) T { return x }

func Install(p *tables.Plugins) {
	tables.Exported[0] = func(int8) { a++ }       // want `package variable a`
	tables.Leak()[0] = func(int16) { b++ }        // want `package variable b`
	tables.Install(identity(func(int32) { c++ })) // want `package variable c`
	p.Load(noisy{})
	*p.Field() = func(int64) { e++ }                  // want `package variable e`
	p.Less = func(x, y float32) int { f++; return 0 } // want `package variable f`
}
