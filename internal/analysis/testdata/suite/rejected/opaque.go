package rejected

import (
	"fmt"
	"io"
	"reflect"
	"runtime"
	"sync"
	"time"
	"unsafe"

	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/job"

	. "suite/game"
	"suite/util"
)

var (
	signals = make(chan int)
	world   = ecs.NewWorld()
	movers  = NewMoversQuery(world)
	onDeath func()
)

// OnDeath lets any package choose the target.
func OnDeath(f func()) { onDeath = f }

func background() { go func() {}() }

//ecs:system
func GoroutineInHelper(l Life) {
	background() // want `starts a goroutine in background`
}

//ecs:system
func Send(l Life) {
	signals <- 1 // want `sends on a channel`
}

//ecs:system
func Receive(l *Life) {
	*l = Life(<-signals) // want `receives from a channel`
}

//ecs:system
func Close(l Life) {
	close(signals) // want `closes a channel`
}

//ecs:system
func Select(l Life) {
	select { // want `selects on channels`
	case <-signals:
	default:
	}
}

//ecs:system
func Timer(l Life) {
	time.AfterFunc(0, func() {}) // want `starts a goroutine in time.AfterFunc`
}

//ecs:system
func RawJob(pool *job.Pool) {
	pool.Schedule(func() {}) // want `schedules a job`
}

//ecs:system
func WorldRead(e ecs.Entity, p *Pos) {
	*p, _ = ecs.Get[Pos](world, e) // want `reaches a World through package variable world`
}

//ecs:system
func WorldInResource(s *Stash) {
	s.World.Spawn() // want `reaches a World through game.Stash`
}

//ecs:system
func WorldThroughQuery(t *Tally) {
	t.N = movers.Len() // want `reaches a World through package variable movers`
}

//ecs:system
func WorldThroughLookup(e ecs.Entity, s Stash) {
	s.Lookup.Has(e) // want `reaches a World`
}

//ecs:system
func WorldAsEditor(l Life) {
	build(world) // want `reaches a World`
}

//ecs:system
func Reflection(p *Pos) {
	reflect.ValueOf(p).SetZero() // want `calls reflect.Value.SetZero, which runs code that the analyzer cannot see into`
}

//ecs:system
func UnsafeSlice(p *Pos) {
	_ = unsafe.Slice(&p.X, 2) // want `uses unsafe.Slice`
}

//ecs:system
func Unmodelled(l Life) {
	runtime.Breakpoint() // want `calls runtime.Breakpoint`
}

//ecs:system
func FuncInResource(s Stash) {
	s.Func() // want `memory behind game.Stash`
}

//ecs:system
func FuncWithSetter(l Life) {
	onDeath() // want `cannot tell`
}

//ecs:system
func InterfaceInComponent(b Bag) {
	b.Extra.(util.Resetter).Reset() // want `memory behind game.Bag`
}

//ecs:system
func WriterInResource(s Stash) {
	fmt.Fprint(s.Any.(io.Writer)) // want `cannot tell`
}

var steering = map[int]func(*Vel){0: func(*Vel) {}}

func init() { register(1, func(v *Vel) { v.X = 0 }) }

func register(n int, f func(*Vel)) {
	table := steering
	table[n] = f
}

//ecs:system readonly=v
func TableWithWriter(v *Vel) {
	steering[0](v) // want `writes game.Vel`
}

var nextID = func() func() int {
	n := 0
	return func() int { n++; return n }
}()

//ecs:system
func ClosureWithState(l *Life) {
	*l = Life(nextID()) // want `memory behind package variable nextID`
}

type mood interface{ feel(*Vel) }

type calm struct{}

type angry struct{}

func (calm) feel(*Vel)     {}
func (*angry) feel(v *Vel) { v.X *= 2 }

//ecs:component
type Mind struct{ Mood mood }

//ecs:system readonly=v
func SealedWithWriter(m Mind, v *Vel) {
	m.Mood.feel(v) // want `writes game.Vel`
}

//ecs:query
type Others struct{ Life *Life }

//ecs:system
func ConvertedQuery(q MoversQuery) {
	OthersQuery(q).Len() // want `converting game.MoversQuery to OthersQuery`
}

//ecs:system
func ConvertedLookup(l ecs.Lookup[Pos]) {
	_ = ecs.LookupRW[Pos](l) // want `access that no system declares`
}

var lazy = sync.OnceValue(func() []int { return make([]int, 1) })

//ecs:system
func LazyTable(l Life) {
	lazy()[0]++ // want `memory behind package variable lazy`
}
