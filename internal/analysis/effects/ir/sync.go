package ir

// Whether a mutex is held does depend on order. For that alone a function keeps its
// control flow, and each operation its place in it.

// A Point numbers an instruction of a function from 1, block by block. An operation
// at zero may happen anywhere, as a model's do.
type Point int32

// A Block is a basic block. Its points follow those of the one before.
type Block struct {
	Last Point
	Next []int32
	// Flag counts from 1 the parameter, a bool, that it branches on: to the first of Next if that is true.
	Flag int
	// Returns is set if it ends the function, once the calls in Deferred have run in that order.
	Returns  bool
	Deferred []Defer
}

// A Defer is a defer statement on some way to a block.
type Defer struct {
	Point Point
	Sure  bool // it is on every way
}

// A Timing says when a call runs.
type Timing uint8

// The timings.
const (
	Now       Timing = iota
	Deferred         // as the function ends
	Goroutine        // beside the function
)

// A Sync says what an OpSync does.
type Sync uint8

// The steps of synchronisation. Src points to the mutex or the pool, or is the pooled value.
const (
	Lock     Sync = iota
	ReadLock      // as of an RWMutex
	Unlock        // of either
	Begin         // the one call that a Once lets through starts
	End           // that call is over, whoever made it
	Maker         // Dst = the pool's New
	Take          // Dst = Src, which is the caller's own from now on
	Give          // the caller gives Src up
)

func (s Sync) String() string {
	return [...]string{"lock", "read lock", "unlock", "begin", "end", "maker", "take", "give"}[s]
}

// ChannelItem is the part of the memory that a channel points to which holds its values.
const ChannelItem Path = "<-."

// ChannelOpen is the part that a close writes and a send reads. Those two race, though a close and a receive do not.
const ChannelOpen Path = "<-open."

// A Locking holds what it takes to tell which mutexes a function holds where.
type Locking struct {
	Blocks []Block
	// Holders has a list for each struct whose mutex or Once the function uses, of the registers that point to it.
	Holders [][]Reg
	// Carried may hold what an earlier turn of a loop reached, where each turn has a holder of its own.
	Carried []Reg
	// Slices point to elements, and Arrays hold them. A mutex that is found through either is one of many.
	Slices, Arrays []Reg
}

// A PoolMaker is a func that a package makes the New of a sync.Pool. The pool is kept in a field
// of some name, or else in a package variable; with neither it may be any.
type PoolMaker struct {
	Field    Path
	Variable Name
	Func     Name // unset if it cannot be told
}

// The texts of the variations that come of sharing.
const (
	TakesTurns   = "changes shared data in the order in which the calls of a parallel loop come to it"
	PollsChannel = "depends on what a channel holds at the time"
)
