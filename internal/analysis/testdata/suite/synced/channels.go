package synced

import "github.com/ecsgen/ecsgen/runtime/ecs"

//ecs:event
type Input struct{ Keys []byte }

//ecs:resource transient
type Link struct{ In, Out chan Input }

//ecs:system
func Drain(l *Link, out *ecs.EventWriter[Input]) {
	for range len(l.In) {
		out.Send(<-l.In)
	}
	for len(l.In) > 0 {
		in := <-l.In
		in.Keys[0] = 0
	}
	for i, n := 0, min(len(l.In), 64); i < n; i++ {
		<-l.In
	}
	for {
		select {
		case in := <-l.In:
			out.Send(in)
		default:
			return
		}
	}
}

//ecs:system
func Offer(l *Link) {
	select {
	case l.Out <- Input{}:
	default:
	}
	if len(l.Out) < cap(l.Out) {
		l.Out <- Input{}
	}
}
