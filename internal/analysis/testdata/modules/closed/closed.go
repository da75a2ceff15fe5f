// Package closed has a library close a channel that other systems use through resources.
package closed

import "example.com/engine/cache"

//ecs:resource
type Outbox struct{ Jobs chan int }

//ecs:resource
type Inbox struct{ Done chan int }

var jobs, done = make(chan int, 1), make(chan int)

//ecs:system phase=startup
func Connect(out *Outbox, in *Inbox) { out.Jobs, in.Done = jobs, done }

//ecs:system
func Send(out *Outbox) {
	select {
	case out.Jobs <- 1: // want `system Send sends on a channel while system Stop may close it; order the systems with after=`
	default:
	}
}

//ecs:system
func Receive(in *Inbox) {
	select {
	case <-in.Done:
	default:
	}
}

//ecs:system
func Stop() {
	cache.Shut(jobs)
	cache.Shut(done)
}
