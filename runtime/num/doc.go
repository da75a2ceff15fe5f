// Package num has elementary functions that give the same bits on every platform.
//
// Those of package math differ in their last bits between processors, which
// breaks lockstep and replays. These do not, and no later release changes them.
// Each takes float32 or float64, is within 2 ulp of the true value for every
// argument, and has the special cases of its namesake in math. A result that is
// NaN is always math.NaN(), converted.
//
// Any system may call them, and a simd system inlines them.
package num

import "embed"

// Rules for the code of this package:
//
//   - No result may change, not even to a better one.
//   - Every product is converted explicitly, so that no compiler fuses it with a sum.
//   - Of math it calls only what is exact, and it converts no float to an integer that cannot hold it.
//   - It is all Go that simd accepts: no tables, no math/bits, and loops with a constant bound.
//   - A common case is computed first, from any argument, and a rare one then replaces it.
//     A kernel skips that branch unless one of its lanes takes it.
//
// The polynomials are weighted least-squares fits at Chebyshev nodes, reweighted
// towards minimax, with each coefficient rounded before the later ones were
// fitted again. The error quoted for one is relative to the whole function's value.

// ECSSource is what ecsgen makes vector code of. A system that calls package math has no other way to it.
//
//go:embed arc.go exp.go float.go hypot.go log.go mod.go pow.go reduce.go trig.go
var ECSSource embed.FS
