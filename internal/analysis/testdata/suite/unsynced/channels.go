package unsynced

//ecs:resource transient
type Link struct {
	In    chan int
	Out   chan *int
	Frame int
}

//ecs:system
func Blocks(l *Link) {
	<-l.In // want `receives from a channel.*select with a default`
	for range len(l.In) {
		for range 2 {
			<-l.In // want `receives from a channel`
		}
	}
	if len(l.In) > 0 {
		<-l.In
		<-l.In // want `receives from a channel`
	}
	for range cap(l.In) {
		<-l.In // want `receives from a channel`
	}
	l.In <- 1 // want `sends on a channel`
	select {  // want `selects on channels`
	case <-l.In:
	case <-l.Out:
	}
}

//ecs:system
func OnlyReads(p Pos, l Link) {
	select { // want `keep the channel in a resource that the system writes`
	case <-l.In:
	default:
	}
}

//ecs:system
func SendsStorage(p *Pos, l *Link) {
	select {
	case l.Out <- &p.X: // want `keeps a pointer into Pos`
	default:
	}
	select {
	case l.Out <- &l.Frame: // want `sends a pointer into Link on a channel`
	default:
	}
}
