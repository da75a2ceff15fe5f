package job_test

import (
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/runtime/job"
)

// eachPool runs test on pools of 1, 2 and 8 workers, with one CPU and with two.
func eachPool(t *testing.T, test func(t *testing.T, p *job.Pool)) {
	for _, procs := range []int{1, 2} {
		for _, workers := range []int{1, 2, 8} {
			t.Run(fmt.Sprintf("procs=%d/workers=%d", procs, workers), func(t *testing.T) {
				defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(procs))
				p := job.NewPool(workers)
				defer p.Close()
				test(t, p)
			})
		}
	}
}

// stages is a source whose pieces become ready a stage at a time.
type stages struct {
	pool         *job.Pool
	width, total int64
	piece        func(worker int)
	next, ended  atomic.Int64
	inside       [8]atomic.Int32
	clashes      atomic.Int32
}

func (s *stages) drive() {
	s.next.Store(0)
	s.ended.Store(0)
	s.pool.Drive(s)
}

func (s *stages) Done() bool { return s.ended.Load() == s.total }

func (s *stages) Work(worker int) bool {
	if s.inside[worker].Add(1) != 1 || worker >= s.pool.Workers() {
		s.clashes.Add(1)
	}
	defer s.inside[worker].Add(-1)
	for {
		i := s.next.Load()
		if i == s.total || i/s.width > s.ended.Load()/s.width {
			return false
		}
		if s.next.CompareAndSwap(i, i+1) {
			break
		}
	}
	s.piece(worker)
	if s.ended.Add(1)%s.width == 0 {
		s.pool.Notify()
	}
	return true
}

func TestDriveRunsEveryPieceAndLeavesNobodyInside(t *testing.T) {
	eachPool(t, func(t *testing.T, p *job.Pool) {
		var counts [8]int
		s := &stages{pool: p, width: 5, total: 20, piece: func(worker int) {
			counts[worker]++
			runtime.Gosched()
		}}
		for range 200 {
			p.Schedule(func() {})
			s.drive()
			for i := range s.inside {
				require.Zero(t, s.inside[i].Load())
			}
		}
		sum := 0
		for _, n := range counts {
			sum += n
		}
		assert.Equal(t, 200*20, sum)
		assert.Zero(t, s.clashes.Load())
	})
}

// synctest.Wait returns only when every worker is parked, and synctest.Test
// only when every goroutine has ended.
func TestIdleWorkersParkAndAllWakeForASource(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := job.NewPool(4)
		defer p.Close()
		var all sync.WaitGroup
		var met [4]bool
		s := &stages{pool: p, width: 4, total: 4, piece: func(worker int) {
			met[worker] = true
			all.Done()
			all.Wait()
		}}
		synctest.Wait()
		all.Add(4)
		s.drive()
		assert.Equal(t, [4]bool{true, true, true, true}, met)
	})
}

func TestDriveFinishesWhileBackgroundJobsHoldTheWorkers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := job.NewPool(3)
		defer p.Close()
		release := make(chan struct{})
		defer close(release)
		var started atomic.Int32
		for range 5 {
			p.ScheduleAt(job.Background, func() { started.Add(1); <-release })
		}
		synctest.Wait()
		s := &stages{pool: p, width: 3, total: 9, piece: func(worker int) { assert.Zero(t, worker) }}
		s.drive()
		assert.EqualValues(t, 2, started.Load())
	})
}

func TestDriveAllocatesNothing(t *testing.T) {
	eachPool(t, func(t *testing.T, p *job.Pool) {
		s := &stages{pool: p, width: 4, total: 16, piece: func(int) {}}
		assert.Zero(t, testing.AllocsPerRun(100, s.drive))
	})
}

func TestPoolOfOneStartsNoGoroutine(t *testing.T) {
	// A goroutine left in the bubble would fail the test, as the pool stays open.
	synctest.Test(t, func(t *testing.T) {
		s := &stages{pool: job.NewPool(1), width: 2, total: 4, piece: func(int) {}}
		s.drive()
		assert.True(t, s.Done())
	})
}

func TestDriveInsideDrive(t *testing.T) {
	p := job.NewPool(1)
	s := &stages{pool: p, width: 1, total: 1}
	s.piece = func(int) { assert.Panics(t, func() { p.Drive(s) }) }
	s.drive()
}

func TestDriveSeveralSourcesAtOnce(t *testing.T) {
	eachPool(t, func(t *testing.T, p *job.Pool) {
		var callers sync.WaitGroup
		for range 12 {
			var pieces atomic.Int64
			s := &stages{pool: p, width: 4, total: 16, piece: func(int) { pieces.Add(1) }}
			callers.Go(func() {
				for range 5 {
					s.drive()
				}
				assert.EqualValues(t, 5*16, pieces.Load())
				assert.Zero(t, s.clashes.Load())
			})
		}
		callers.Wait()
	})
}

// The pieces of the second source wait for each other, so it ends only if a worker joins its caller.
func TestWorkersHelpASourceWhileAnotherIsDriven(t *testing.T) {
	p := job.NewPool(3)
	defer p.Close()
	var pieces sync.WaitGroup
	pieces.Add(2)
	second := &stages{pool: p, width: 2, total: 2, piece: func(int) { pieces.Done(); pieces.Wait() }}
	first := &stages{pool: p, width: 1, total: 1, piece: func(int) { second.drive() }}
	first.drive()
	assert.True(t, second.Done())
}

func BenchmarkDrive(b *testing.B) {
	p := job.NewPool(2)
	defer p.Close()
	s := &stages{pool: p, width: 2, total: 2, piece: func(int) {}}
	for b.Loop() {
		s.drive()
	}
}
