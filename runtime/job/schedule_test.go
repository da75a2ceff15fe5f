package job_test

import (
	"bytes"
	"errors"
	"io"
	"log"
	"math/rand/v2"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/runtime/job"
)

// failureOf returns what fn panics with, or nil.
func failureOf(fn func()) (failure *job.Panic) {
	defer func() {
		if r := recover(); r != nil {
			failure = r.(*job.Panic)
		}
	}()
	fn()
	return nil
}

func logTo(t *testing.T, w io.Writer) {
	old := log.Writer()
	log.SetOutput(w)
	t.Cleanup(func() { log.SetOutput(old) })
}

// A node of a random graph. Its plain fields let the race detector check that
// a job sees the writes of all that it depends on or waited for.
type node struct {
	handle      job.Handle
	deps, waits []*node
	nest        int
	panics      bool
	runs        int
	ended       bool
}

func nest(p *job.Pool, depth int) int {
	if depth == 0 {
		return 1
	}
	var a, b int
	left := p.Schedule(func() { a = nest(p, depth-1) })
	right := p.Schedule(func() { b = nest(p, depth-1) })
	left.Wait()
	right.Wait()
	return a + b
}

func (n *node) run(t *testing.T, p *job.Pool) {
	n.runs++
	for _, d := range n.deps {
		assert.True(t, d.ended)
	}
	runtime.Gosched()
	assert.Equal(t, 1<<n.nest, nest(p, n.nest))
	for _, w := range n.waits {
		w.handle.Wait()
		assert.True(t, w.ended)
	}
	if n.panics {
		panic(n)
	}
	n.ended = true
}

func TestRandomGraphs(t *testing.T) {
	logTo(t, io.Discard)
	eachPool(t, func(t *testing.T, p *job.Pool) {
		for seed := range uint64(60) {
			r := rand.New(rand.NewPCG(seed, 0))
			var nodes []*node
			some := func() (picked []*node) {
				for range min(r.IntN(3), len(nodes)) {
					picked = append(picked, nodes[r.IntN(len(nodes))])
				}
				return picked
			}
			for range 60 {
				n := &node{deps: some(), waits: some(), nest: r.IntN(3), panics: r.IntN(30) == 0}
				var deps []job.Handle
				for _, d := range n.deps {
					deps = append(deps, d.handle)
				}
				n.handle = p.ScheduleAt(job.Priority(r.IntN(3)), func() { n.run(t, p) }, deps...)
				nodes = append(nodes, n)
			}
			for _, i := range r.Perm(len(nodes)) {
				failure := failureOf(nodes[i].handle.Wait)
				require.Equal(t, nodes[i].ended, failure == nil, "seed %d", seed)
				require.True(t, failure == nil || failure.Value.(*node).panics, "seed %d", seed)
			}
			for _, n := range nodes {
				wantRuns, wantEnded := 1, !n.panics
				for _, d := range n.deps {
					if !d.ended {
						wantRuns, wantEnded = 0, false
					}
				}
				for _, w := range n.waits {
					wantEnded = wantEnded && w.ended
				}
				require.Equal(t, wantRuns, n.runs, "seed %d", seed)
				require.Equal(t, wantEnded, n.ended, "seed %d", seed)
			}
		}
	})
}

func TestDeepWaitsAndLongChains(t *testing.T) {
	eachPool(t, func(t *testing.T, p *job.Pool) {
		count := 0
		var descend func()
		descend = func() {
			count++
			if count < 3000 {
				p.Schedule(descend).Wait()
			}
		}
		h := p.Schedule(descend)
		for range 3000 {
			h = p.Schedule(func() { count++ }, h)
		}
		h.Wait()
		assert.Equal(t, 6000, count)
	})
}

func TestJobRunsWithoutAWaiter(t *testing.T) {
	eachPool(t, func(t *testing.T, p *job.Pool) {
		ran := make(chan int)
		p.Schedule(func() { ran <- 7 }, p.Schedule(nil), job.Handle{})
		assert.Equal(t, 7, <-ran)
	})
}

func TestBlockedWaiterKeepsItsCoreBusy(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := job.NewPool(2)
		defer p.Close()
		meet := make(chan struct{})
		first := p.Schedule(func() { <-meet })
		synctest.Wait()
		background := p.ScheduleAt(job.Background, func() { <-meet })
		p.Schedule(func() { meet <- struct{}{} })
		first.Wait()
		assert.False(t, background.Done())
		close(meet)
	})
}

func TestOrderOfQueuedJobs(t *testing.T) {
	// The jobs go to worker 0's queue. In a pool of one its owner runs them, and
	// in a pool of two a thief.
	for workers, want := range map[int]string{1: "HhNnBb", 2: "hHnNbB"} {
		synctest.Test(t, func(t *testing.T) {
			p := job.NewPool(workers)
			defer p.Close()
			release := make(chan struct{})
			p.Schedule(func() { <-release })
			synctest.Wait()
			runtime.GC() // two collections make the pool forget which worker had this CPU
			runtime.GC()
			got := ""
			for i, name := range "bnhBNH" {
				p.ScheduleAt(job.Background-job.Priority(i%3), func() { got += string(name) })
			}
			close(release)
			synctest.Wait()
			assert.Equal(t, want, got)
		})
	}
}

var errBoom = errors.New("boom")

func explode() { panic(errBoom) }

func TestPanicKeepsItsStackThroughWaitersAndDependents(t *testing.T) {
	eachPool(t, func(t *testing.T, p *job.Pool) {
		outer := p.Schedule(func() { p.Schedule(explode).Wait() })
		after := p.Schedule(func() { t.Error("a dependent ran") }, outer)
		failure := failureOf(after.Wait)
		require.ErrorIs(t, failure, errBoom)
		assert.Contains(t, failure.Error(), "job_test.explode")
		assert.Same(t, failure, failureOf(outer.Wait))
	})
}

func TestGoexitFailsTheJobAndSparesTheWorker(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := job.NewPool(2)
		defer p.Close()
		h := p.Schedule(runtime.Goexit)
		synctest.Wait()
		assert.ErrorContains(t, failureOf(h.Wait), "Goexit")
		h = p.Schedule(func() {})
		synctest.Wait()
		assert.True(t, h.Done())
	})
}

func TestDependencyOnAnotherPool(t *testing.T) {
	big, small := job.NewPool(8), job.NewPool(1)
	n := 0
	var h job.Handle
	for range 100 {
		h = small.Schedule(func() { n++ }, big.Schedule(func() { n++ }, h))
	}
	small.Close()
	big.Close()
	assert.Equal(t, 200, n)
}

func TestCloseFinishesJobsAndLogsUnseenPanics(t *testing.T) {
	var logged bytes.Buffer
	logTo(t, &logged)
	for _, workers := range []int{1, 2, 8} {
		logged.Reset()
		synctest.Test(t, func(t *testing.T) {
			p := job.NewPool(workers)
			var ran atomic.Int32
			for range 50 {
				p.Schedule(func() { p.ScheduleAt(job.Background, func() { ran.Add(1) }) })
			}
			p.Schedule(func() { panic("overlooked") })
			require.NotNil(t, failureOf(p.Schedule(explode).Wait))
			var closers sync.WaitGroup
			closers.Go(p.Close)
			p.Close()
			closers.Wait()
			assert.EqualValues(t, 50, ran.Load())
			assert.Contains(t, logged.String(), "overlooked")
			assert.NotContains(t, logged.String(), "boom")
			assert.Panics(t, func() { p.Schedule(nil) })
			p.Close()
		})
	}
}

func TestUnknownPriority(t *testing.T) {
	assert.PanicsWithValue(t, "job: there is no priority 3; use High, Normal or Background", func() {
		job.NewPool(1).ScheduleAt(3, nil)
	})
}

func BenchmarkScheduleAndWait(b *testing.B) {
	p := job.NewPool(2)
	defer p.Close()
	for b.Loop() {
		p.Schedule(func() {}).Wait()
	}
}
