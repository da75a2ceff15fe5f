package store

import "sync"

// A Registered is a type that the program declares, with its earlier names.
type Registered struct {
	Type func() *Type
	Was  []string
}

var registry struct {
	sync.Mutex
	all []Registered
}

// Register lets files name a type. The type is not described until one is read.
func Register(r Registered) {
	registry.Lock()
	defer registry.Unlock()
	registry.all = append(registry.all, r)
}

// Registry returns all that has been registered. The caller must not change it.
func Registry() []Registered {
	registry.Lock()
	defer registry.Unlock()
	return registry.all
}
