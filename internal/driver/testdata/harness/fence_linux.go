package main

import (
	"os"
	"syscall"
)

// fenced returns a copy of data that starts, or ends, at a page that cannot be
// read. Unless it is writable, a store to it faults too.
func fenced(data []byte, atEnd, writable bool) (memory []byte, release func()) {
	must := func(err error) {
		if err != nil {
			panic(err)
		}
	}
	page := os.Getpagesize()
	size := (len(data)/page + 1) * page
	all, err := syscall.Mmap(-1, 0, size+2*page, syscall.PROT_NONE, syscall.MAP_ANON|syscall.MAP_PRIVATE)
	must(err)
	inside := all[page : page+size]
	must(syscall.Mprotect(inside, syscall.PROT_READ|syscall.PROT_WRITE))
	memory = inside[:len(data)]
	if atEnd {
		memory = inside[size-len(data):]
	}
	copy(memory, data)
	if !writable {
		must(syscall.Mprotect(inside, syscall.PROT_READ))
	}
	return memory, func() { must(syscall.Munmap(all)) }
}
