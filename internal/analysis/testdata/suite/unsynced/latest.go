package unsynced

import (
	"sync"
	"sync/atomic"
)

type lastVisit struct {
	mu   sync.Mutex
	uses int
}

//ecs:resource transient
type VisitLog struct{ latest *atomic.Pointer[lastVisit] }

//ecs:component
type Visitor struct{ Seen int }

//ecs:system
func ReadsWhatItLocksElsewhere(v *Visitor, log VisitLog) {
	visit := new(lastVisit)
	log.latest.Store(visit)
	v.Seen = log.latest.Load().uses
	visit.mu.Lock()
	visit.uses++ // want `writes memory behind VisitLog`
	visit.mu.Unlock()
}
