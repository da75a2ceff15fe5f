//go:build !linux

package main

// fenced returns data as it is: only the canaries watch over it here.
func fenced(data []byte, atEnd, writable bool) (memory []byte, release func()) {
	return data, func() {}
}
