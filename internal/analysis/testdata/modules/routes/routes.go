// Package routes has a harmless target for each call. Package use adds others by roundabout ways.
package routes

//ecs:component transient
type Far struct {
	Asserted func(bool)
	Returned func(int32)
	Valued   func(int64)
	Pushed   func(uint)
	Instance func(uint8)
}

//ecs:component transient
type Preset struct{ Converted func(string) }

//ecs:component transient
type Generic struct {
	Given    func(uint16)
	Taken    func(uint32)
	Result   func(uint64)
	Plugged  func(uintptr)
	Bound    interface{ Bound() }
	Boxed    interface{ Boxed() }
	Made     interface{ Made() }
	Embedded Layer
	Harmless Layer
}

//ecs:component transient
type Plain struct{ Field func(complex64) }

//ecs:component transient
type Action func(complex128)

type Layer interface{ Apply() }

type idle struct{}

func (idle) Bound() {}
func (idle) Boxed() {}
func (idle) Made()  {}
func (idle) Apply() {}

var Defaults = []any{
	Far{func(bool) {}, func(int32) {}, func(int64) {}, func(uint) {}, func(uint8) {}},
	Preset{func(string) {}},
	Generic{func(uint16) {}, func(uint32) {}, func(uint64) {}, func(uintptr) {}, idle{}, idle{}, idle{}, idle{}, idle{}},
	Plain{func(complex64) {}},
	Action(func(complex128) {}),
}

//ecs:system
func Asserted(f Far) { f.Asserted(true) }

//ecs:system
func Converted(p Preset) { p.Converted("") }

//ecs:system
func Returned(f Far) { f.Returned(0) }

//ecs:system
func Valued(f Far) { f.Valued(0) }

//ecs:system
func Pushed(f Far) { f.Pushed(0) }

//ecs:system
func Instance(f Far) { f.Instance(0) }

//ecs:system
func Generics(g Generic, p Plain, act Action) {
	g.Given(0)
	g.Taken(0)
	g.Result(0)
	g.Bound.Bound()
	g.Boxed.Boxed()
	g.Made.Made()
	g.Embedded.Apply()
	p.Field(0)
	act(0)
}

//ecs:system
func Plugged(g Generic) { g.Plugged(0) }

//ecs:system
func Harmless(g Generic) { g.Harmless.Apply() }

//ecs:callback
type Curve func(float32)

//ecs:callback
type Ramp func(float64)

//ecs:callback
type Brain interface{ Think() }

//ecs:component
type Pos struct{ X int }

//ecs:callback
type Pick func(*Pos) *Pos

//ecs:component transient
type Choice struct {
	Pick   Pick
	Picked *Pos
}

//ecs:system
func Choose(p *Pos, c *Choice) { c.Picked = c.Pick(p) }
