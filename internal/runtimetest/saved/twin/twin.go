//go:generate go tool ecsgen

// Package values has the name of another package, and of one of its types.
package values

// Twin is told from the other by its import path alone.
//
//ecs:component
type Twin struct{ N int8 }
