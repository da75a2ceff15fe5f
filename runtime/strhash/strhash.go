// Package strhash turns strings into small numbers that stand for them: cheap to
// compare, free of pointers, and the same in every build and on every platform.
//
// An unsigned type is a namespace. Under //ecs:hash, ecsgen declares constants
// and a [Table] for it; the package also works on its own.
//
// The hash is frozen, so it may be stored. It is the 64-bit FNV-1a of the
// string's bytes. For a narrower type, the high half is XORed into the low half
// until it fits. A result of 0 becomes 1, which leaves 0 free to mean no string.
package strhash

import "math/bits"

// Hash is the set of types that can be a namespace. It leaves out uint and
// uintptr, whose width depends on the platform.
type Hash interface {
	~uint8 | ~uint16 | ~uint32 | ~uint64
}

// Of returns the hash of text. It looks for no collision; [Table.Intern] does.
func Of[H Hash](text string) H {
	const offsetBasis, prime = 14695981039346656037, 1099511628211
	sum := uint64(offsetBasis)
	for i := range len(text) {
		sum = (sum ^ uint64(text[i])) * prime
	}
	for half := 32; half >= width[H](); half /= 2 {
		sum = (sum ^ sum>>half) & (1<<half - 1)
	}
	return H(max(sum, 1))
}

func width[H Hash]() int { return bits.Len64(uint64(^H(0))) }

// Fingerprint returns a second hash of text, unrelated to that of [Of]. It lets
// a [Table] tell a string from one that collides with it, without holding it.
func Fingerprint(text string) uint64 {
	sum := uint64(len(text))
	for i := range len(text) {
		sum = (bits.RotateLeft64(sum, 23) + uint64(text[i]) + 1) * 0x9e3779b97f4a7c15
	}
	return sum
}
