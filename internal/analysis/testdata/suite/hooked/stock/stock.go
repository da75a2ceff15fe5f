// Package stock knows of no world.
package stock

var (
	Base, Troll = []float32{1}, []float32{1}
	Makers      = map[string]func() []float32{"troll": func() []float32 { return Troll }}
)
