package rejected

import (
	"bytes"
	"fmt"
	"log"
	"log/slog"
	"math/rand/v2"
	"os"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/ecsgen/ecsgen/runtime/ecs"

	. "suite/game"
	"suite/util"
)

var (
	total    int
	names    = map[int]string{}
	scratch  []int
	settings = &struct{ Gravity float32 }{}
	mu       sync.Mutex
	dice     = rand.New(rand.NewPCG(1, 2))
	buf      bytes.Buffer
	latest   atomic.Pointer[Route]
	patrol   = []int{1, 2}
	guards   = []int{3, 4}
)

//ecs:system
func GlobalMap(l Life) {
	names[int(l)] = "" // want `memory behind package variable names`
}

//ecs:system
func GlobalScratch(l Life) {
	_ = append(scratch[:0], int(l)) // want `package variable scratch`
}

//ecs:system
func GlobalPointer(l Life) {
	s := settings
	s.Gravity++ // want `package variable settings`
}

//ecs:system
func GlobalTwice(l Life) {
	util.Count() // want `(?s)package variable deep.calls.*likewise, system GlobalTwice writes`
	util.Count()
}

//ecs:system
func GlobalReturned(l Life) {
	util.Counter().Bump() // want `package variable deep.shared`
}

//ecs:system
func GlobalMutex(l Life) {
	mu.Lock() // want `package variable mu and never unlocks it`
}

//ecs:system
func GlobalBuffer(l Life) {
	buf.WriteByte(0) // want `package variable buf`
}

//ecs:system
func GlobalRandom(l *Life) {
	*l = Life(dice.IntN(3)) // want `memory behind package variable dice`
}

//ecs:system
func GlobalOfStandard(l Life) {
	os.Args[0] = "" // want `package variable os.Args`
}

//ecs:system
func GlobalThroughAtomic(l Life) {
	latest.Load().Steps = nil // want `package variable latest`
}

//ecs:system
func GlobalGivenReferences(r Route) {
	latest.Store(&Route{Steps: r.Steps}) // want `shares memory behind game.Route with package variable latest`
}

//ecs:system
func GlobalInComparison(r Route) {
	slices.SortFunc(slices.Clone(r.Steps), func(a, b int) int {
		total++ // want `package variable total`
		return a - b
	})
}

type noisy int

func (noisy) String() string { total++; return "" }

type noisyError struct{}

func (*noisyError) Error() string { total++; return "" }

type noisyValue struct{}

func (noisyValue) LogValue() slog.Value { total++; return slog.Value{} }

var errNoisy error = &noisyError{}

//ecs:system
func PrintedField(l Life) {
	log.Println([]struct{ N noisy }{{1}}) // want `package variable total`
}

//ecs:system
func PrintedGeneric(l Life) {
	util.Describe(noisy(1), func(x any) string {
		return fmt.Sprint(x) // want `package variable total`
	})
}

//ecs:system
func PrintedError(l Life) error {
	return fmt.Errorf("life: %w", errNoisy) // want `package variable total`
}

//ecs:system
func PrintedUnknown(b Bag) {
	fmt.Println(b.Extra) // want `package variable total`
}

//ecs:system
func Logged(l Life) {
	slog.Info("", slog.Any("", noisyValue{})) // want `package variable total`
}

//ecs:component
type Beat struct{ Stops []int }

//ecs:bundle
type Guard struct{ Beat Beat }

//ecs:system
func SharesGlobal(b *Beat) {
	b.Stops = patrol // want `system SharesGlobal shares package variable patrol with Beat, where system WalksBeat writes it`
}

//ecs:system
func SpawnsGlobal(cmd *ecs.Commands) {
	ecs.Spawn(cmd, Guard{Beat{guards}}) // want `shares package variable guards with Beat`
}

//ecs:system
func WalksBeat(b *Beat) {
	b.Stops[0]++
}

func counting(t Tally) bool {
	total++ // want `run condition counting writes package variable total`
	return true
}

func draining(s Stash) bool {
	s.Steps[0]-- // want `run condition draining writes memory behind game.Stash`
	return true
}

//ecs:system if=counting,!draining
func Conditional(l Life) {

}

//ecs:resource
type Sum struct{ N int }

func (s *Sum) Merge(part Sum) {
	total += part.N // want `system Reduces writes package variable total`
}

//ecs:system reduce=s
func Reduces(l Life, s *Sum) {
	s.N += int(l)
}

//ecs:system readonly=s
func (s *Sum) Method() {
	s.N++ // want `system Sum.Method writes Sum`
}

//ecs:system
func ChangedAfterPublishing(l Life) {
	r := new(Route)
	latest.Store(r)
	r.Next = nil // want `memory behind package variable latest`
}

//ecs:system
func LoggerOverGlobal(l Life) {
	log.New(&buf, "", 0).Print(l) // want `package variable buf`
}
