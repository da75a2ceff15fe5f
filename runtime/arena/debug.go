//go:build ecsdebug

package arena

import "fmt"

// An expiry records that an arena's system call has returned.
type expiry struct{ system string }

func (e *expiry) check() {
	if e.system != "" {
		panic(fmt.Sprintf("arena: the arena of system %s was used after its call; "+
			"take an *arena.Arena parameter where it is needed, and do not keep it", e.system))
	}
}

// Expire makes every later [Alloc] from a panic, naming the system that it was
// given to. The scheduler calls it; it exists only under the tag ecsdebug.
func (a *Arena) Expire(system string) { a.expiry.system = system }
