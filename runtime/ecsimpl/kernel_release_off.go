//go:build !ecsrelease

package ecsimpl

// GuardSources says whether kernels are checked against their source. When it is
// false nothing refers to the embedded files, and the linker leaves them out.
const GuardSources = true
