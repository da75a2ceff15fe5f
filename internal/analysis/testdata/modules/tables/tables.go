// Package tables has funcs and interfaces that other packages can set, in every way.
package tables

import (
	"cmp"
	"slices"
)

//ecs:component
type Pos struct{ X float32 }

var Exported = []func(int8){func(int8) {}}

var leaked = map[int]func(int16){0: func(int16) {}}

func Leak() map[int]func(int16) { return leaked }

var hooks = map[int]func(int32){0: func(int32) {}}

func put[M ~map[int]F, F any](m M, f F) { m[0] = f }

func Install(f func(int32)) { put(hooks, f) }

type plugin interface{ Run() }

type builtin struct{}

func (builtin) Run() {}

//ecs:resource
type Plugins struct {
	active plugin
	Filter func(int64)
	Less   func(a, b float32) int
	Order  []float32
}

func (p *Plugins) Load(x any) {
	p.active, p.Filter = builtin{}, func(int64) {}
	if x != nil {
		p.active = x.(plugin)
	}
}

func (p *Plugins) Field() *func(int64) { return &p.Filter }

func New() *Plugins { return &Plugins{Less: cmp.Compare[float32]} }

//ecs:system
func Call(_ Pos, p *Plugins) {
	Exported[0](0)
	leaked[0](0)
	hooks[0](0)
	p.active.Run()
	p.Filter(0)
	slices.SortFunc(p.Order, p.Less)
}
