package main

import (
	"fmt"
	"runtime/debug"
)

// tracedEntities is one full chunk. An emulator that logs each instruction is slow to set up more.
const tracedEntities = 4096

// trace runs a row's subject once between two calls of mark, for instructions.sh to count what lies between.
func trace(r row) {
	debug.SetGCPercent(-1)
	n := min(r.entities, tracedEntities)
	s := r.subject(n)
	defer s.finish()
	s.run() // the first run also checks that the kernels are current
	mark()
	s.run()
	mark()
	fmt.Printf("%s\t%d\n", r.name, n)
}

//go:noinline
func mark() {}
