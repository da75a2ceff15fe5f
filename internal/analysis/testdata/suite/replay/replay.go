// Package replay has what differs between two runs on one machine, and what does not.
//
//ecs:schedule Replay deterministic=machine
package replay

import (
	"cmp"
	crand "crypto/rand"
	"fmt"
	"hash/maphash"
	"log"
	"maps"
	"math"
	"os"
	"runtime"
	"slices"
	"sort"
	"strings"
	"time"

	"github.com/ecsgen/ecsgen/runtime/ecs"

	"suite/vectors"
)

//ecs:resource
type State struct {
	Score, Other map[int32]int
	Names        map[string]int
	Cells        map[vectors.Cell]int
	Owners       map[ecs.Entity]int
	Slots        map[slot]int
	Timers       map[int32]*vectors.Cell
	Order        []int32
	N            int
	X            float64
	Text         string
	Seed         maphash.Seed
}

type slot struct {
	boss bool
	row  [2]uint8
}

func (s slot) less(t slot) bool {
	if s.boss != t.boss {
		return s.boss
	}
	return s.row[0] < t.row[0] || s.row[0] == t.row[0] && s.row[1] < t.row[1]
}

func (s *State) record(id int32) { s.Order = append(s.Order, id) }

func (s *State) enough() bool { return s.N > 3 }
func (s *State) crowded(int32, int) bool {
	return len(s.Score) > 3
}

func descending(a, b int32) int {
	switch {
	case a > b:
		return -1
	case a < b:
		return 1
	}
	return 0
}

//ecs:system
func Elsewhere(s *State) {
	s.X = math.Sin(s.X)*s.X + float64(time.Unix(0, 0).Hour()+runtime.NumCPU()+len(runtime.GOOS))
}

//ecs:system
func Clock(s *State) {
	s.N = time.Now().Second() // want `reads the clock`
}

//ecs:system
func Hash(s *State) {
	s.N = int(maphash.String(s.Seed, s.Text)) // want `hashes with a random seed.*use hash/fnv`
}

//ecs:system exclusive
func Process(s *State) {
	s.N = os.Getpid() // want `process id`
}

//ecs:system exclusive
func Entropy(s *State) {
	s.Text = crand.Text() // want `the system's random numbers`
}

//ecs:system
func Address(s *State) {
	s.Text = fmt.Sprintf("%d %p", s.N, s.Score) // want `turns an address into text`
}

//ecs:system
func InnerAddress(s *State) {
	s.Text = fmt.Sprint(struct{ p *int }{&s.N}) // want `turns an address into text`
}

//ecs:system
func BuiltAddress(s *State) {
	var b strings.Builder
	fmt.Fprint(&b, &s.N) // want `turns an address into text`
	s.Text = b.String()
}

//ecs:system
func NoAddress(s *State) {
	s.Text = fmt.Sprintf("%T %v %v %v", &s.N, &vectors.Cell{}, s.Score, time.Unix(0, 0).UTC())
	log.Print(fmt.Sprintf("%p", s.Score))
}

//ecs:system
func ByScore(s *State) {
	var ids []int32
	for id := range s.Score { // want `may leave ties`
		ids = append(ids, id)
	}
	sort.Slice(ids, func(i, j int) bool { return s.Score[ids[i]] > s.Score[ids[j]] })
	s.Order = ids
}

//ecs:system
func ByScoreFunc(s *State) {
	var ids []int32
	for id := range s.Score { // want `may leave ties`
		ids = append(ids, id)
	}
	slices.SortFunc(ids, func(a, b int32) int { return s.Score[a] - s.Score[b] })
	s.Order = ids
}

//ecs:system
func ByLength(s *State) {
	s.Text = slices.SortedStableFunc(maps.Keys(s.Names), func(a, b string) int { return len(a) - len(b) })[0] // want `may leave ties`
}

//ecs:system
func ByLowerCase(s *State) {
	s.Text = slices.SortedFunc(maps.Keys(s.Names), func(a, b string) int { return strings.Compare(strings.ToLower(a), strings.ToLower(b)) })[0] // want `may leave ties`
}

//ecs:system
func ByLowByte(s *State) {
	s.Order = slices.SortedFunc(maps.Keys(s.Score), func(a, b int32) int { return cmp.Compare(int8(a), int8(b)) }) // want `may leave ties`
}

//ecs:system
func ByOneField(s *State) {
	s.N = vectors.SortedKeys(s.Cells, vectors.Cell.CompareX)[0].Y // want `may leave ties`
}

//ecs:system
func ByAllFields(s *State) {
	s.N = vectors.SortedKeys(s.Cells, vectors.Cell.Compare)[0].Y
}

//ecs:system
func ByScoreThenKey(s *State) {
	var ids []int32
	for id := range s.Score {
		ids = append(ids, id)
	}
	sort.Slice(ids, func(i, j int) bool {
		if a, b := s.Score[ids[i]], s.Score[ids[j]]; a != b {
			return a > b
		}
		return ids[i] < ids[j]
	})
	s.Order = ids
}

//ecs:system
func ByScoreOrKey(s *State) {
	s.Order = slices.SortedFunc(maps.Keys(s.Score), func(a, b int32) int {
		if c := -cmp.Compare(s.Score[a], s.Score[b]); c != 0 {
			return c
		}
		return int(a - b)
	})
}

//ecs:system
func ByNamedFunc(s *State) {
	s.Order = slices.SortedFunc(maps.Keys(s.Score), descending)
	s.Text = slices.SortedFunc(maps.Keys(s.Names), strings.Compare)[0]
}

//ecs:system
func ByMethod(s *State) {
	var slots []slot
	for k := range s.Slots {
		slots = append(slots, k)
	}
	sort.Slice(slots, func(i, j int) bool { return slots[i].less(slots[j]) })
	s.N = s.Slots[slots[0]]
}

//ecs:system
func ByHandle(s *State) {
	s.N = s.Owners[slices.SortedFunc(maps.Keys(s.Owners), func(a, b ecs.Entity) int { return cmp.Compare(a.String(), b.String()) })[0]]
}

//ecs:system
func SortedTwice(s *State) {
	s.Order = slices.Sorted(maps.Keys(s.Score))
	slices.SortStableFunc(s.Order, func(a, b int32) int { return s.Score[a] - s.Score[b] })
}

//ecs:system
func DeleteRecords(s *State) {
	maps.DeleteFunc(s.Score, func(id int32, _ int) bool {
		s.record(id) // want `makes changes in the order of a map`
		return true
	})
}

//ecs:system
func DeleteAtRandom(s *State, r *ecs.Rand) {
	maps.DeleteFunc(s.Score, func(int32, int) bool { return r.IntN(2) == 0 }) // want `makes changes in the order of a map`
}

//ecs:system
func DeleteDespawns(s *State, cmd *ecs.Commands) {
	maps.DeleteFunc(s.Owners, func(e ecs.Entity, _ int) bool {
		cmd.Despawn(e) // want `makes changes in the order of a map`
		return true
	})
}

//ecs:system
func DeleteFirstFew(s *State) {
	n := 0
	maps.DeleteFunc(s.Score, func(int32, int) bool {
		n++ // want `makes changes in the order of a map`
		return n < 3
	})
}

//ecs:system
func DeleteDownTo(s *State) {
	maps.DeleteFunc(s.Score, func(int32, int) bool { return len(s.Score) > 3 }) // want `reads a map that it is deleting from`
}

//ecs:system
func EqualRecords(s *State) {
	maps.EqualFunc(s.Score, s.Other, func(a, b int) bool {
		s.N = a // want `makes changes in the order of a map`
		return a == b
	})
}

//ecs:system
func DeleteExpired(s *State) {
	maps.DeleteFunc(s.Score, func(id int32, left int) bool { return left <= s.N || len(fmt.Sprint(id)) > 3 })
}

//ecs:system
func DeleteAndCount(s *State) {
	maps.DeleteFunc(s.Score, func(id int32, left int) bool {
		if left > 0 {
			return false
		}
		s.N++
		delete(s.Other, id)
		return true
	})
}

//ecs:system
func NeverZero(s *State) {
	s.Order = slices.SortedFunc(maps.Keys(s.Score), func(a, b int32) int { // want `may leave ties`
		if s.Score[a] < s.Score[b] {
			return -1
		}
		return 1
	})
}

//ecs:system
func ByPosition(s *State) {
	var ids []int32
	for id := range s.Score { // want `may leave ties`
		ids = append(ids, id)
	}
	sort.Slice(ids, func(i, j int) bool { return i < j })
	s.Order = ids
}

//ecs:system
func ByFuncVariable(s *State) {
	var ids []int32
	less := func(i, j int) bool { return ids[i] > ids[j] }
	for id := range s.Score {
		ids = append(ids, id)
	}
	sort.Slice(ids, less)
	s.Order = ids
}

//ecs:system
func DeleteCrowded(s *State) {
	maps.DeleteFunc(s.Score, s.crowded) // want `reads a map that it is deleting from`
}

//ecs:system
func DeleteUntil(s *State) {
	maps.DeleteFunc(s.Score, func(int32, int) bool {
		s.N++ // want `makes changes in the order of a map`
		return s.enough()
	})
}

//ecs:system
func DeleteCountsDown(s *State) {
	maps.DeleteFunc(s.Timers, func(_ int32, c *vectors.Cell) bool {
		c.X--
		return c.X <= 0
	})
}

//ecs:system
func DeleteThenSort(s *State) {
	maps.DeleteFunc(s.Score, func(id int32, _ int) bool {
		s.Order = append(s.Order, id)
		return true
	})
	slices.Sort(s.Order)
}
