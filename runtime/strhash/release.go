//go:build ecsrelease

package strhash

// Release reports whether the build has the tag ecsrelease. Being a constant,
// it lets the compiler drop code that holds the declared strings.
const Release = true
