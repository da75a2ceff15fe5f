// Package data knows of no world.
package data

var (
	Base   = []float32{1}
	Tables = map[string][]float32{"goblin": Base}
)
