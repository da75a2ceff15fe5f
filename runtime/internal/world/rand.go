package world

import (
	"hash/fnv"

	"github.com/ecsgen/ecsgen/runtime/internal/entity"
)

// Rand is the SplitMix64 generator of Steele, Lea and Flood. Seeding it is one
// store, which matters since every entity gets a stream of its own.
//
// Saved games and replays depend on every number in this file. Do not change them.
type Rand struct{ state uint64 }

const golden = 0x9e3779b97f4a7c15

// Mix spreads each bit of z over the whole result.
func Mix(z uint64) uint64 {
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// Seed restarts the stream.
func (r *Rand) Seed(seed uint64) { r.state = seed }

// Next returns 64 random bits.
func (r *Rand) Next() uint64 {
	r.state += golden
	return Mix(r.state)
}

// Fold makes a key depend on one more number.
func Fold(key, n uint64) uint64 { return Mix(Mix(key+golden) ^ n) }

// SystemKey returns what the random numbers of the named system derive from.
func SystemKey(seed uint64, name string) uint64 {
	h := fnv.New64a()
	h.Write([]byte(name))
	return Fold(seed, h.Sum64())
}

// EntitySeed returns where an entity's stream starts, given the key of one run of a system.
func EntitySeed(key uint64, e entity.Entity) uint64 { return Mix(key ^ entity.Bits(e)) }
