package use

import (
	"suite/routes"
	"suite/routes/plugin"
)

var given, taken, result, field, acted, bound, boxed, made, embedded, curved, ramped, thought int

type setter struct{ *routes.Generic }

func (s setter) Give(f func(uint16)) { s.Given = f }

func give[T any](to interface{ Give(T) }, v T) { to.Give(v) }

type cell[T any] struct{ Field T }

func (c *cell[T]) Put(v T) { c.Field = v }
func (c *cell[T]) Get() T  { return c.Field }

func Funcs(g *routes.Generic, p *routes.Plain) any {
	give[func(uint16)](setter{g}, func(uint16) { given++ }) // want `writes package variable given`

	var c cell[func(uint32)]
	interface{ Put(func(uint32)) }(&c).Put(func(uint32) { taken++ }) // want `writes package variable taken`
	g.Taken = c.Field

	g.Result = interface{ Get() func(uint64) }(&cell[func(uint64)]{func(uint64) { result++ }}).Get() // want `writes package variable result`

	*p = routes.Plain(cell[func(complex64)]{func(complex64) { field++ }}) // want `writes package variable field`
	plugin.Each(func(v any) { g.Plugged = v.(func(uintptr)) })
	return routes.Action(func(complex128) { acted++ }) // want `writes package variable acted`
}

type (
	bounder struct{}
	boxer   struct{}
	maker   struct{}
	inner   struct{}
	quiet   struct{}
)

func (bounder) Bound() { bound++ }    // want `writes package variable bound`
func (boxer) Boxed()   { boxed++ }    // want `writes package variable boxed`
func (*maker) Made()   { made++ }     // want `writes package variable made`
func (inner) Apply()   { embedded++ } // want `writes package variable embedded`
func (quiet) Apply()   {}

func bind[T interface{ Bound() }](g *routes.Generic, v T) { g.Bound = v }
func box[T any](g *routes.Generic, v T)                   { g.Boxed = any(v).(interface{ Boxed() }) }
func create[T any]() any                                  { return new(T) }
func install[T any](g *routes.Generic)                    { g.Made = create[T]().(interface{ Made() }) }

type applier interface{ Apply() }

type (
	decorator struct{ applier }
	wrapper   struct{ routes.Layer }
)

func Interfaces(g *routes.Generic) {
	bind(g, bounder{})
	box(g, boxer{})
	install[maker](g)
	g.Embedded = decorator{inner{}}
	g.Harmless = wrapper{quiet{}}
}

type thinker struct{}

func (thinker) Think() { thought++ }

func convert[T ~func(float32)](f func(float32)) T { return T(f) }
func as[T any](v any) T                           { return v.(T) }
func first[T any](all []T) T                      { return all[0] }

func Callbacks(r *routes.Ramp) {
	convert[routes.Curve](func(float32) { curved++ }) // want `callback routes.Curve writes package variable curved`
	as[routes.Brain](thinker{})                       // want `callback routes.Brain writes package variable thought`
	*(*func(float64))(r) = func(float64) { ramped++ } // want `callback routes.Ramp writes package variable ramped`
	first([]routes.Curve{func(float32) {}})
}

var Same routes.Pick = func(p *routes.Pos) *routes.Pos { return p } // want `routes.Choose keeps a pointer into routes.Pos`
