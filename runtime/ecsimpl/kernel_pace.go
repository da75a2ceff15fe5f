package ecsimpl

// MostReach is the most rounds that a kernel's loop is ever allowed in one call.
const MostReach = 1 << 24

// Pace returns how many of the rows the next call of a kernel may take, or 0 if one group
// is too many. Go cannot preempt the call, and a group takes this share of what it can wait.
func Pace(rows, lanes int, share float64) int {
	if float64(rows+lanes)*share <= float64(lanes) {
		return rows
	}
	return paceLong(rows, lanes, share)
}

func paceLong(rows, lanes int, share float64) int {
	AllowPreemption()
	if share > 1 {
		return 0
	}
	// What is less than a group goes with the last call, rather than to the twin.
	if most := int(1/share) * lanes; rows >= most+lanes {
		return most
	}
	return rows
}

// AllowPreemption lets the scheduler stop the goroutine, as the start of any function that makes a call does.
//
//go:noinline
func AllowPreemption() { Opaque(0) }

// AtMost is min, which the user's package may have declared otherwise.
func AtMost(x, y int) int { return min(x, y) }
