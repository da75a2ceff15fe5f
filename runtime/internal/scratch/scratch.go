// Package scratch lets the scheduler do to its workers' arenas what is no part of package arena's API.
package scratch

// Trim gives back the memory of an *arena.Arena that has been unused since the last call.
// The arena must have been reset. Package arena sets it, and so its type cannot be named here.
var Trim func(arena any)
