package store

import "fmt"

// A Lease is the right of one system, or of code outside systems, to use the world.
type Lease struct {
	// Tick is what its writes are stamped with.
	Tick uint64
	// Frame is the one in which a system runs.
	Frame uint64
	// Expired names the system once its call has ended. Only debug builds set it.
	Expired string
}

// Check panics in a debug build if what is being used has outlived its call.
func (l *Lease) Check(what string) {
	if Debug && l.Expired != "" {
		panic(fmt.Sprintf("ecs: %s of system %s was used after its call; do not keep it", what, l.Expired))
	}
}
