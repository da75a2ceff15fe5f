package sched

import (
	"errors"
	"fmt"
	"runtime"
	"testing"
	"time"
	"unsafe"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/runtime/internal/store"
	"github.com/ecsgen/ecsgen/runtime/internal/world"
)

var note = func() *store.Type {
	t := new(store.Type)
	store.Declare[*int](t, store.Event, store.References)
	return t
}()

var errInjected = errors.New("injected")

// ways are those in which a system's function can fail.
var ways = map[string]func() error{
	"error":  func() error { return errInjected },
	"panic":  func() error { panic(errInjected) },
	"Goexit": func() error { runtime.Goexit(); return nil },
}

func newApp(t *testing.T, w *world.World, s *Schedule, workers int) *App {
	app, err := NewApp(w, s, Config{Workers: workers, FixedStep: time.Second, MaxSteps: 4, EventBacklog: 100})
	require.NoError(t, err)
	t.Cleanup(app.Close)
	return app
}

// outcome returns the error or panic of call, which may also end its goroutine.
func outcome(call func() error) error {
	result := make(chan error)
	go func() {
		err := errors.New("exited")
		defer func() {
			if r := recover(); r != nil {
				err = r.(error)
			}
			result <- err
		}()
		err = call()
	}()
	return <-result
}

func frameOf(app *App, dt time.Duration) error {
	return outcome(func() error { return app.Update(dt) })
}

// inEachWay runs a test for each way and worker count. The system fails for as long as *on is set.
func inEachWay(t *testing.T, test func(t *testing.T, faulty *System, on *bool, workers int)) {
	for name, fail := range ways {
		for _, workers := range []int{1, 4} {
			t.Run(fmt.Sprint(name, " on ", workers), func(t *testing.T) {
				on := true
				test(t, &System{Name: "faulty", Run: func(*Call) error {
					if on {
						return fail()
					}
					return nil
				}}, &on, workers)
			})
		}
	}
}

func once(name string, run func(*Call)) *System {
	return &System{Name: name, Run: func(c *Call) error {
		run(c)
		return nil
	}}
}

func spawnTag(c *Call) { c.Commands().Spawn(store.Value{Type: tag, Ptr: c.Commands().Place(tag)}) }
func sendNote(c *Call) { *(**int)(c.Outbox(0).Push()) = new(7) }

func sender(name string) *System {
	s := once(name, sendNote)
	s.Sends = []*store.Type{note}
	return s
}

func reader(name string, read func(c *Call, notes []*int)) *System {
	s := once(name, func(c *Call) {
		first, n := c.Inbox(0)
		read(c, unsafe.Slice((**int)(first), n))
	})
	s.Reads = []*store.Type{note}
	return s
}

func TestWhatASystemConsumedAndProducedStandTogether(t *testing.T) {
	for _, faultyFirst := range []bool{false, true} {
		inEachWay(t, func(t *testing.T, faulty *System, on *bool, workers int) {
			const n = 5000
			w, heard := counts(n, 0), 0
			greet := once("greet", func(c *Call) {
				for c.Next() {
					for range c.Rows.Len() {
						sendNote(c)
						spawnTag(c)
					}
				}
			})
			greet.Rows, greet.Added = &store.Filter{With: []*store.Type{count}}, []*store.Type{count}
			greet.Split, greet.PerEntity, greet.Commands, greet.Sends = true, true, true, []*store.Type{note}
			nodes := []Node{{System: greet}, {System: faulty}}
			if faultyFirst {
				nodes[0], nodes[1] = nodes[1], nodes[0]
			}
			hear := reader("hear", func(_ *Call, notes []*int) { heard += len(notes) })
			app := newApp(t, w, &Schedule{Update: append(nodes, Node{hear, []Edge{{From: 0}, {From: 1}}})}, workers)

			require.Error(t, frameOf(app, 0))
			assert.Equal(t, [2]int{2 * n, 0}, [2]int{w.Store().Len(), heard}, "the reader waits for the faulty system")
			*on = false
			for range 2 {
				require.NoError(t, frameOf(app, 0))
				assert.Equal(t, [2]int{2 * n, n}, [2]int{w.Store().Len(), heard})
			}
		})
	}
}

func TestOnlyTheCommandsOfARunThatCannotBeRepeatedStand(t *testing.T) {
	for name, c := range map[string]struct {
		system *System
		want   int
	}{
		"plain":  {once("s", spawnTag), 0},
		"reader": {reader("s", func(c *Call, _ []*int) { spawnTag(c) }), 1},
		"sender": {&System{Name: "s", Run: once("", spawnTag).Run, Sends: []*store.Type{note}}, 1},
		"failing": {&System{Name: "s", Sends: []*store.Type{note}, Run: func(c *Call) error {
			spawnTag(c)
			return errInjected
		}}, 0},
	} {
		c.system.Commands = true
		w, faulty := world.New(0), &System{Name: "faulty", Run: func(*Call) error { return errInjected }}
		require.Error(t, frameOf(newApp(t, w, &Schedule{Update: []Node{{System: c.system}, {System: faulty}}}, 1), 0))
		assert.Equal(t, c.want, w.Store().Len(), name)
	}
}

func TestAStartupSystemThatHasCompletedDoesNotRunAgain(t *testing.T) {
	inEachWay(t, func(t *testing.T, faulty *System, on *bool, workers int) {
		w, builds, lates := world.New(0), 0, 0
		build := once("build", func(c *Call) {
			builds++
			spawnTag(c)
		})
		build.Commands = true
		late := once("late", func(*Call) { lates++ })
		app := newApp(t, w, &Schedule{Startup: []Node{{System: build}, {System: faulty}, {late, []Edge{{From: 1}}}}}, workers)
		require.Error(t, frameOf(app, 0))
		require.Error(t, frameOf(app, 0))
		assert.Zero(t, lates)
		*on = false
		require.NoError(t, frameOf(app, 0))
		assert.Equal(t, []int{1, 1, 1}, []int{builds, w.Store().Len(), lates})
	})
}

func TestEventsAreDroppedWhileFramesFail(t *testing.T) {
	inEachWay(t, func(t *testing.T, faulty *System, _ *bool, workers int) {
		w := world.New(0)
		app := newApp(t, w, &Schedule{Fixed: []Node{
			{System: sender("send")}, {reader("read", func(*Call, []*int) {}), []Edge{{From: 0}}}, {System: faulty},
		}}, workers)
		for _, call := range []func() error{app.Step, func() error { return app.Update(time.Second) }} {
			require.Error(t, outcome(call))
			late := w.Follow(note, "late")
			assert.Zero(t, late.Len())
			late.Close()
		}
	})
}

func TestAReaderThatFailuresKeepFromRunningIsNamed(t *testing.T) {
	faulty := &System{Name: "faulty", Run: func(*Call) error { return errInjected }}
	app := newApp(t, world.New(0), &Schedule{
		Update: []Node{{System: sender("send")}, {System: faulty}},
		Post:   []Node{{System: reader("starved", func(*Call, []*int) {})}},
	}, 1)
	for range 101 {
		require.EqualError(t, app.Update(0), "system faulty: injected")
	}
	err := app.Update(0)
	assert.ErrorIs(t, err, errInjected)
	assert.ErrorContains(t, err, "system starved has left 101")
}

func TestFixedStepsAfterAFailedOneStayDue(t *testing.T) {
	inEachWay(t, func(t *testing.T, faulty *System, on *bool, workers int) {
		w := world.New(0)
		app := newApp(t, w, &Schedule{Fixed: []Node{{System: faulty}}}, workers)
		require.Error(t, frameOf(app, 3*time.Second))
		*on = false
		require.NoError(t, frameOf(app, 0))
		assert.Equal(t, 3*time.Second, w.Clock().FixedElapsed)
	})
}

func TestAConditionOrAMergeThatFailsLeavesTheAppUsable(t *testing.T) {
	inEachWay(t, func(t *testing.T, faulty *System, on *bool, workers int) {
		fail := func() {
			if err := faulty.Run(nil); err != nil {
				panic(err)
			}
		}
		heard, others := 0, 0
		gated := reader("gated", func(_ *Call, notes []*int) { heard += len(notes) })
		gated.IfTakesTime, gated.If = true, func(*Call) bool {
			fail()
			return true
		}
		sum := once("sum", func(c *Call) {
			for c.Next() {
				c.Partial(0)
			}
		})
		sum.Rows, sum.Split = &store.Filter{With: []*store.Type{count}}, true
		sum.Reduce = []Reduction{{Type: count, Merge: func(_, _ unsafe.Pointer) { fail() }}}
		w := counts(3*store.ChunkRows, 0)
		app := newApp(t, w, &Schedule{Update: []Node{{System: gated}, {System: sum}, {System: once("other", func(*Call) { others++ })}}}, workers)
		*(**int)(w.Send(note)) = nil
		require.Error(t, frameOf(app, 0))
		*on = false
		require.NoError(t, frameOf(app, 0))
		assert.Equal(t, [2]int{1, 2}, [2]int{heard, others})
	})
}

func TestAGatesPanicNamesItsSystem(t *testing.T) {
	gated := reader("gated", func(*Call, []*int) {})
	gated.If = func(*Call) bool { panic(errInjected) }
	assert.ErrorContains(t, frameOf(newApp(t, world.New(0), &Schedule{Update: []Node{{System: gated}}}, 1), 0), "system gated panicked")
}

func TestACommandThatPanicsDoesNotStopTheRest(t *testing.T) {
	w := world.New(0)
	foreign := world.New(0).Store().View(0, func() store.Filter { return store.Filter{} })
	s := once("s", func(c *Call) {
		spawnTag(c)
		c.Commands().DespawnAll(foreign)
		spawnTag(c)
	})
	s.Commands = true
	app := newApp(t, w, &Schedule{Update: []Node{{System: s}}}, 1)
	for i := range 2 {
		assert.ErrorContains(t, frameOf(app, 0), "system s panicked: ecs: the query belongs to another world")
		assert.Equal(t, 2+2*i, w.Store().Len())
	}
}

func TestResetInASystemEndsTheFrame(t *testing.T) {
	for _, phase := range []int{startup, pre, fixed, update, post, draw} {
		w, log, wish := world.New(0), "", true
		logs := func(word string) Node { return Node{System: once(word, func(*Call) { log += word + " " })} }
		stale := once("stale", spawnTag)
		stale.Commands = true
		reset := reader("reset", func(c *Call, notes []*int) {
			if wish || phase == startup {
				wish, log = false, ""
				w.Reset()
				assert.Equal(t, 7, *notes[0], "the events that it is reading")
			}
		})
		reset.Exclusive = true
		s := &Schedule{Startup: []Node{logs("init")}}
		nodes := [...]*[]Node{startup: &s.Startup, pre: &s.Pre, fixed: &s.Fixed, update: &s.Update, post: &s.Post, draw: &s.Draw}[phase]
		*nodes = append(*nodes, Node{System: stale}, Node{System: reset}, logs("later"))
		app := newApp(t, w, s, 1)
		*(**int)(w.Send(note)) = new(7)
		frame := func() error { return app.Update(2 * time.Second) }
		if phase == draw {
			frame = app.Draw
		}

		require.NoError(t, frame())
		if phase == startup {
			assert.Equal(t, "init later ", log)
			assert.Equal(t, 1, w.Store().Len())
			continue
		}
		assert.Empty(t, log)
		assert.Zero(t, w.Store().Len(), "commands for the old world")
		assert.Zero(t, *w.Clock())
		require.NoError(t, frame())
		assert.Regexp(t, "^init later ", log)
	}
}
