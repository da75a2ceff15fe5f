package solve

import (
	"slices"
	"strings"
)

// InClosure reports whether the trail leads through a variable that a func has captured. Those go by number.
func (t Trail) InClosure() bool {
	return slices.ContainsFunc(strings.Split(string(t), "*"), func(fields string) bool { return strings.IndexAny(fields, "0123456789") == 0 })
}
