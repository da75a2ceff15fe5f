//go:generate go tool ecsgen

// Package weather declares a state for another package's systems.
package weather

// A Sky has a negative value, whose bits must not be mistaken.
//
//ecs:state was=Climate
type Sky int8

// The skies.
const (
	Calm  Sky = 0
	Storm Sky = -1
)
