package replay

import (
	"log"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"sort"
	"sync/atomic"
	"time"

	"suite/vectors"
)

var prices = map[string]int{"axe": 3, "bow": 3, "cap": 1}
var codes = map[string]int{"axe": 1, "bow": 2}

var (
	collected = slices.Collect(maps.Keys(prices))
	derived   = len(collected[0])
	started   = time.Now()
	salt      = rand.Int()
	process   = os.Getpid()
	built     = keysOf(prices)

	sorted         = slices.Sorted(maps.Keys(prices))
	sortedInHelper = sortedKeysOf(prices)
	sortedLater    = slices.Collect(maps.Keys(prices))
	setting        = len(os.Getenv("LEVEL"))
	counter        atomic.Int32
	serial         = int(counter.Add(1))
	seeded         = rand.New(rand.NewPCG(1, 2)).Int()

	appended, cheap                      []string
	numbered, doubled, tickets           = map[string]int{}, map[string]int{}, map[string]int{}
	byPrice, byCode                      = map[int]string{}, map[int]string{}
	lucky, total, dearest, timed, issued int
)

func keysOf(m map[string]int) (keys []string) {
	for k := range m {
		keys = append(keys, k)
	}
	return keys
}

func sortedKeysOf(m map[string]int) []string {
	keys := slices.Collect(maps.Keys(m))
	slices.Sort(keys)
	return keys
}

func issue() int {
	issued++
	return issued
}

func twice(n int) int { return 2 * n }

func init() {
	for name := range prices {
		appended = append(appended, name)
	}
	for name := range prices {
		numbered[name] = len(numbered)
	}
	for name := range prices {
		tickets[name] = issue()
	}
	for name, price := range prices {
		byPrice[price] = name
	}
	for name := range prices {
		vectors.Register(name)
	}
	now := time.Now()
	lucky = now.Nanosecond()
}

func init() {
	start := time.Now()
	timed = twice(21)
	log.Print(time.Since(start))

	slices.Sort(sortedLater)
	for name, code := range codes {
		byCode[code] = name
	}
	for name, price := range maps.All(prices) {
		doubled[name] = twice(price)
	}
	for name, price := range prices {
		total += price
		if price > dearest {
			dearest = price
		}
		if price < 3 {
			cheap = append(cheap, name)
		}
	}
	sort.Strings(cheap)
}

//ecs:system
func ReadCollected(s *State) {
	s.N = len(collected[0]) // want `package variable [a-z.]*collected, whose initialiser ranges over a map`
}

//ecs:system
func ReadDerived(s *State) {
	s.N = derived // want `package variable [a-z.]*derived, whose initialiser ranges over a map`
}

//ecs:system
func ReadStarted(s *State) {
	s.N = started.Second() // want `package variable [a-z.]*started, whose initialiser reads the clock`
}

//ecs:system
func ReadSalt(s *State) {
	s.N = salt // want `package variable [a-z.]*salt, whose initialiser uses the global random`
}

//ecs:system
func ReadProcess(s *State) {
	s.N = process // want `package variable [a-z.]*process, whose initialiser asks for the process id`
}

//ecs:system
func ReadBuilt(s *State) {
	s.N = len(built[0]) // want `package variable [a-z.]*built, whose initialiser ranges over a map`
}

//ecs:system
func ReadAppended(s *State) {
	s.N = len(appended[0]) // want `package variable [a-z.]*appended, whose initialiser ranges over a map`
}

//ecs:system
func ReadNumbered(s *State) {
	s.N = numbered["axe"] // want `package variable [a-z.]*numbered, whose initialiser ranges over a map`
}

//ecs:system
func ReadTickets(s *State) {
	s.N = tickets["axe"] // want `package variable [a-z.]*tickets, whose initialiser makes changes in the order`
}

//ecs:system
func ReadByPrice(s *State) {
	s.N = len(byPrice[3]) // want `package variable [a-z.]*byPrice, whose initialiser ranges over a map`
}

//ecs:system
func ReadLucky(s *State) {
	s.N = lucky // want `package variable [a-z.]*lucky, whose initialiser reads the clock`
}

//ecs:system
func ReadAxes(s *State) {
	s.N = len(vectors.Axes[0]) // want `package variable [a-z.]*Axes, whose initialiser ranges over a map`
}

//ecs:system
func ReadRegistered(s *State) {
	s.N = len(vectors.Registered[0]) // want `package variable [a-z.]*Registered, whose initialiser makes changes in the order`
}

//ecs:system
func ReadSorted(s *State) {
	s.N = len(sorted[0] + sortedInHelper[0] + sortedLater[0] + cheap[0])
}

//ecs:system
func ReadInputs(s *State) {
	s.N = setting + serial + seeded + timed
}

//ecs:system
func ReadFolded(s *State) {
	s.N = total + dearest + doubled["axe"] + len(byCode[1]) + prices["axe"]
}

var (
	inverted = invert(codes)
	registry = map[string]int{}
)

func invert[K, V comparable](m map[K]V) map[V]K {
	inverse := map[V]K{}
	for k, v := range m {
		inverse[v] = k
	}
	return inverse
}

func register(name string, price int) { registry[name] = price }

func init() {
	for name, price := range prices {
		register(name, price)
	}
}

//ecs:system
func ReadThroughHelpers(s *State) {
	s.N = len(inverted[1]) + registry["axe"]
}
