//go:build !purego

package job

// pause tells the CPU that the caller is spinning, so that another thread of
// the same core gets its execution units.
func pause()
