package use // want `plugin.go:6:.*routes.Plugged writes .*plugin.count` `routes.Asserted writes .*parts.Asserted` `routes.Converted writes .*parts.Converted` `routes.Returned writes .*parts.Returned` `routes.Valued writes .*parts.Valued` `routes.Pushed writes .*parts.Pushed` `routes.Instance writes .*parts.Instance`

import (
	"example.com/engine/parts"

	"suite/routes"
)

type taker struct{ *routes.Far }

func (t taker) Take(f func(uint)) { t.Pushed = f }

var (
	factory interface{ Make() func(int32) } = parts.Factory{}
	makeOne                                 = parts.Make
)

func FromAnotherModule(f *routes.Far, p *routes.Preset) {
	f.Asserted = parts.Lookup().(func(bool))
	*p = routes.Preset(parts.Default())
	f.Returned = factory.Make()
	f.Valued = makeOne()
	parts.Offer(taker{f})
	f.Instance = parts.Of[func(uint8)]()
}
