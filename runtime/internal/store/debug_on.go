//go:build ecsdebug

package store

// Debug is set by the build tag ecsdebug.
const Debug = true
