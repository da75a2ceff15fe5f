//go:build !wasm

package lockstep

func stride() int { return 2 }
