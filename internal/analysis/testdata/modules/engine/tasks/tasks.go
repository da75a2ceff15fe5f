// Package tasks runs funcs on other goroutines.
package tasks

func Go(f func()) { go f() }
