// Package tenancy counts the apps that run on a job.Pool, which is no part of that package's API.
package tenancy

import (
	"sync/atomic"
	"time"
)

// WorthWaking is the least work for which a shared pool's workers are called on. A woken worker
// spins for that long before it parks again, which is time that other apps could have had.
const WorthWaking = 200 * time.Microsecond

// A Count is embedded in a pool, and so makes it a [Host].
type Count struct{ apps atomic.Int32 }

func (c *Count) count() *Count { return c }

// A Host is a *job.Pool.
type Host interface{ count() *Count }

// Join counts another app on the pool.
func Join(h Host) { h.count().apps.Add(1) }

// Leave undoes a Join.
func Leave(h Host) { h.count().apps.Add(-1) }

// Shared reports whether several apps run on the pool.
func Shared(h Host) bool { return h.count().apps.Load() > 1 }
