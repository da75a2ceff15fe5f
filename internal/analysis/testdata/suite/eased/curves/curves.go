package curves

import (
	"time"

	"suite/eased"
)

var (
	step   = 2
	jitter = time.Now().Nanosecond()
)

var All = []eased.Ease{
	func(at int) int { return at + step },
	func(at int) int { return at + jitter }, // want `system eased.Slide uses package variable jitter, whose initialiser reads the clock`
}
