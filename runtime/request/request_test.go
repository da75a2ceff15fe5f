package request

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func negate(n int) (int, int) { return -n, 1 }

func negateAll(batch []Item[int, int]) {
	for i := range batch {
		batch[i].Result = -batch[i].Request
	}
}

// The model keeps every request ever made; request i asks for i and costs i%4.
func TestQueueMatchesAModel(t *testing.T) {
	type record struct {
		ticket Ticket
		status Status
		age    int
	}
	rapid.Check(t, func(t *rapid.T) {
		q := Queue[int, int]{Keep: rapid.IntRange(0, 3).Draw(t, "keep")}
		all := []*record{{}}
		pick := func(t *rapid.T) *record { return rapid.SampledFrom(all).Draw(t, "record") }
		round := func(budget int, cost func(int) int) (served []int) {
			for i, r := range all {
				r.age++
				if r.status == Ready && q.Keep > 0 && r.age > q.Keep {
					r.status = Stale
				} else if r.status == Pending && budget > 0 {
					r.status, r.age = Ready, 0
					budget -= cost(i)
					served = append(served, i)
				}
			}
			return served
		}
		submit := func(*rapid.T) { all = append(all, &record{ticket: q.Submit(len(all)), status: Pending}) }
		t.Repeat(map[string]func(*rapid.T){
			"submit":     submit,
			"submit two": func(t *rapid.T) { submit(t); submit(t) },
			"cancel": func(t *rapid.T) {
				r := pick(t)
				require.Equal(t, r.status != Stale, q.Cancel(r.ticket))
				r.status = Stale
			},
			"take": func(t *rapid.T) {
				r := pick(t)
				result, status := q.Take(r.ticket)
				require.Equal(t, r.status, status)
				if status == Ready {
					require.Equal(t, -slices.Index(all, r), result)
					r.status = Stale
				}
			},
			"serve": func(t *rapid.T) {
				budget := rapid.IntRange(-1, 5).Draw(t, "budget")
				var got []int
				n := q.Serve(budget, func(i int) (int, int) { got = append(got, i); return -i, i % 4 })
				require.Equal(t, round(budget, func(i int) int { return max(i%4, 1) }), got)
				require.Len(t, got, n)
			},
			"serve batch": func(t *rapid.T) {
				limit := rapid.IntRange(-1, 3).Draw(t, "limit")
				n := q.ServeBatch(limit, func(batch []Item[int, int]) { slices.Reverse(batch); negateAll(batch) })
				require.Len(t, round(limit, func(int) int { return 1 }), n)
			},
			"": func(t *rapid.T) {
				pending := 0
				for i, r := range all {
					want := 0
					switch r.status {
					case Ready:
						want = -i
					case Pending:
						pending++
					}
					result, status := q.Poll(r.ticket)
					require.Equal(t, r.status, status)
					require.Equal(t, want, result)
				}
				require.Equal(t, pending, q.Len())
			},
		})
	})
}

func TestRequestReplacedWhileServed(t *testing.T) {
	var q Queue[int, int]
	old := q.Submit(1)
	var replacement Ticket
	q.Serve(1, func(n int) (int, int) {
		q.Cancel(old)
		replacement = q.Submit(2)
		return negate(n)
	})
	assert.Equal(t, Stale, q.status(old))
	assert.Equal(t, Pending, q.status(replacement))
}

func TestPanicLeavesTheRequestPending(t *testing.T) {
	var q Queue[int, int]
	ticket := q.Submit(1)
	assert.Panics(t, func() { q.Serve(1, func(int) (int, int) { panic("no map") }) })
	assert.Panics(t, func() { q.ServeBatch(1, func([]Item[int, int]) { panic("no map") }) })
	assert.Equal(t, Pending, q.status(ticket))
}

func TestTicketFromBeforeAReset(t *testing.T) {
	assert.False(t, new(Queue[int, int]).Cancel(Ticket{slot: 9}))
}

func TestWornOutSlotIsRetired(t *testing.T) {
	var q Queue[int, int]
	q.Cancel(q.Submit(1))
	q.slots[0].generation = math.MaxUint32 - 1
	q.Cancel(q.Submit(2))
	assert.EqualValues(t, 2, q.Submit(3).slot)
}

func TestSteadyUseAllocatesNothing(t *testing.T) {
	q := Queue[int, int]{Keep: 1}
	assert.Zero(t, testing.AllocsPerRun(100, func() {
		for i := range 20 {
			q.Submit(i)
		}
		q.Serve(10, negate)
		q.ServeBatch(10, negateAll)
	}))
	assert.LessOrEqual(t, len(q.slots), 40)
}
