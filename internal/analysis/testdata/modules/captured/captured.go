// Package captured gets a finding about the whole program from a library's insides.
package captured

import "example.com/engine/cache"

//ecs:component
type Brain struct{ State *cache.Cell }

//ecs:system
func Think(b Brain) {
	b.State.Get() // want `calls cache.Cell.Get, which seems to read Brain without sync/atomic .* concurrent=cache.Cell.Get //`
}
