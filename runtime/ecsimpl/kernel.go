package ecsimpl

import (
	"math"
	"runtime"

	"golang.org/x/sys/cpu"
)

// X86 and ARM64 say which instructions the processor and the system can run. They
// spare the user's module an import of its own.
var X86, ARM64 = cpu.X86, cpu.ARM64

// GOARCH lets the compiler drop the calls of another architecture's assembly, before it decides what to inline.
const GOARCH = runtime.GOARCH

// AVX512 says whether it can run the parts of AVX-512 that kernels use. It needs AVX2
// too, so that GODEBUG=cpu.avx2=off alone leaves no assembly running.
var AVX512 = X86.HasAVX2 && X86.HasAVX512F && X86.HasAVX512DQ && X86.HasAVX512BW && X86.HasAVX512VL

// HasAVX2 serves the output of the first release, which other modules may hold.
func HasAVX2() bool { return X86.HasAVX2 }

// Inline calls f. The compiler inlines a func literal that is called once up to ten
// times the size of a named function, so a kernel's entry whose body is passed here
// becomes part of its caller. On a run of a few rows, the call would be most of the work.
func Inline(f func()) { f() }

// ToInt32 converts x as a kernel does. Go leaves it open what becomes of NaN
// and of numbers that do not fit; here it is the least int32 on every machine.
func ToInt32(x float64) int32 {
	if x >= math.MinInt32 && x < -math.MinInt32 {
		return int32(x)
	}
	return math.MinInt32
}

// ToInt64 is [ToInt32] for int64.
func ToInt64(x float64) int64 {
	if x >= math.MinInt64 && x < -math.MinInt64 {
		return int64(x)
	}
	return math.MinInt64
}

// KernelPanic follows a call of the user's function for a row that the kernel
// found to panic. It is reached where the function, which this machine's compiler
// may fuse and convert in its own way, did not: the kernel's verdict stands.
func KernelPanic(system string) {
	panic("ecs: simd system " + system + " reaches a bad index, divisor or shift count, or a panic, for this entity; " +
		"its function escapes that only by how this machine rounds or converts floats, so check the value before using it")
}

// Variable returns x, which is then no constant: arithmetic on it rounds and
// wraps around as it would at run time.
func Variable[T any](x T) T { return x }

// Opaque returns x, as a value that the compiler cannot tell is any other.
//
//go:noinline
func Opaque[T any](x T) T { return x }

// Len is len, which the user's package may have declared otherwise.
func Len[S ~[]E, E any](s S) int { return len(s) }

// Min is min, which the user's package may have declared otherwise.
func Min[T float32 | float64](x, y T) T { return min(x, y) }

// Max is max, which the user's package may have declared otherwise.
func Max[T float32 | float64](x, y T) T { return max(x, y) }
