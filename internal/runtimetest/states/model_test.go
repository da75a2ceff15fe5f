package states

import (
	"bytes"
	"flag"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/internal/runtimetest/states/weather"
	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/save"
)

var seeds = flag.Int("seeds", 30, "how many histories TestAgainstModel tries")

// A position is a value of each of the two states.
type position struct {
	screen screen
	sky    weather.Sky
}

// A model is the manual's rules, for the scripted systems. A change is a list of what remains to be done.
type model struct {
	now, target, wanted position
	booted, begun       bool
	todo                []string
	overruled           [2]bool
	entities            []scopes

	elapsed, fixed, owed time.Duration
	reached              [3]time.Duration // of tock, chime and blink
}

// scopes are those of an entity that has a prop; nil is none.
type scopes struct {
	screen *screen
	sky    *weather.Sky
}

func (m model) clone() model {
	m.todo, m.entities = slices.Clone(m.todo), slices.Clone(m.entities)
	return m
}

// A run is one call of an app, as the model makes it. Its methods return false if a system fails.
type run struct {
	*model
	*script
}

// system makes a system's commands count at once, unless it fails.
func (r run) system(name string) bool {
	if r.fail[name] > 0 {
		r.fail[name]--
		r.log = append(r.log, name+"!")
		return false
	}
	r.log = append(r.log, name)
	if next, ok := r.ask[name]; ok {
		r.wanted.screen, r.overruled[0] = next, false
	}
	if name == "build" {
		r.entities = append(r.entities, scopes{screen: new(level)}, scopes{screen: new(level)})
	}
	return true
}

func (r run) startup() bool {
	r.booted = r.booted || r.system("boot")
	return r.booted
}

func (r run) plan(first bool) {
	add := func(when bool, steps ...string) {
		if when {
			r.todo = append(r.todo, steps...)
		}
	}
	moves := r.target.screen != r.now.screen
	add(moves && r.now.screen == level, "tally")
	add(moves && r.now.screen != over && r.now.sky == weather.Calm, "fade")
	add(true, "leave")
	add(first || moves && r.target.screen == menu, "greet")
	add(moves && r.target.screen == level, "build", "dress")
	add(moves && r.target.screen == over || r.target.sky != r.now.sky && r.target.sky == weather.Storm, "mourn")
	add(first || moves, "end screen")
	add(first || r.target.sky != r.now.sky, "end sky")
}

func (r run) changeStates() bool {
	var entered []any
	for {
		if len(r.todo) == 0 {
			if r.begun && !slices.Contains(entered, any(r.wanted.screen)) {
				r.target.screen = r.wanted.screen
			}
			if r.begun && !slices.Contains(entered, any(r.wanted.sky)) {
				r.target.sky = r.wanted.sky
			}
			if r.begun && r.target == r.now {
				return true
			}
			r.plan(!r.begun)
			r.begun = true
		}
		switch step := r.todo[0]; step {
		case "leave":
			r.entities = slices.DeleteFunc(r.entities, func(s scopes) bool {
				return s.screen != nil && *s.screen == r.now.screen && *s.screen != r.target.screen ||
					s.sky != nil && *s.sky == r.now.sky && *s.sky != r.target.sky
			})
			r.now = r.target
		case "end screen":
			entered, r.overruled[0] = append(entered, r.now.screen), false
		case "end sky":
			entered, r.overruled[1] = append(entered, r.now.sky), false
		default:
			if r.system(step) {
				break
			}
			if r.overruled != [2]bool{} && !slices.Contains(r.todo, "leave") {
				r.todo, r.overruled = nil, [2]bool{}
			}
			return false
		}
		r.todo = r.todo[1:]
	}
}

func (r run) reaches(i int, elapsed, period time.Duration) bool {
	before := r.reached[i]
	r.reached[i] = elapsed / period
	return r.reached[i] > before
}

func (r run) step() bool {
	r.fixed += time.Second
	return (r.now.screen != level || r.system("play")) && (!r.reaches(0, r.fixed, 2500*time.Millisecond) || r.system("tock"))
}

func (r run) update(dt time.Duration) bool {
	if !r.startup() {
		return false
	}
	r.elapsed, r.owed = r.elapsed+dt, r.owed+dt
	if !r.changeStates() || r.now.screen != menu && r.now.sky == weather.Storm && !r.system("shelter") {
		return false
	}
	for r.owed >= time.Second {
		if !r.changeStates() {
			return false
		}
		r.owed -= time.Second
		if !r.step() {
			return false
		}
	}
	return !r.reaches(1, r.elapsed, 2*time.Second) || r.now.screen == over || r.system("chime")
}

func (r run) draw() bool {
	return r.startup() && (!r.reaches(2, r.elapsed, 3*time.Second) || r.system("blink"))
}

// TestAgainstModel applies one random history to a world and to a model. Between calls the
// world is rolled back, reset, or moved to another by a snapshot or a file, with a new app.
func TestAgainstModel(t *testing.T) {
	for seed := range uint64(*seeds) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			h := &history{t: t, rng: rand.New(rand.NewPCG(seed, 4))}
			h.adopt(ecs.NewWorld())
			for range 120 {
				h.edit()
				h.call()
				h.move()
			}
		})
	}
}

type history struct {
	t     *testing.T
	rng   *rand.Rand
	w     *ecs.World
	app   *ecs.App
	model model

	saved      *ecs.Snapshot
	savedModel model
}

func (h *history) adopt(w *ecs.World) {
	if h.app != nil {
		h.app.Close()
	}
	h.w, h.app = w, start(h.t, w, ecs.Workers(1+h.rng.IntN(3)), ecs.MaxSteps(1000))
}

func (h *history) edit() {
	m, someScreen, someSky := &h.model, screen(h.rng.IntN(3)), weather.Sky(-h.rng.IntN(2))
	switch h.rng.IntN(9) {
	case 0, 1:
		ecs.SetState(h.w, someScreen)
		m.wanted.screen, m.overruled[0] = someScreen, someScreen != m.target.screen && slices.Contains(m.todo, "end screen")
	case 2:
		ecs.SetState(h.w, someSky)
		m.wanted.sky, m.overruled[1] = someSky, someSky != m.target.sky && slices.Contains(m.todo, "end sky")
	case 3:
		h.w.Clone(h.w.Spawn(prop{}, ecs.ScopedTo(someScreen)))
		m.entities = append(m.entities, scopes{screen: &someScreen}, scopes{screen: &someScreen})
	case 4:
		h.w.Spawn(prop{}, ecs.ScopedTo(someScreen), ecs.ScopedTo(someSky))
		m.entities = append(m.entities, scopes{&someScreen, &someSky})
	}
}

func (h *history) call() {
	// Those that ask have commands that stand in a failed frame.
	askers := []string{"boot", "greet", "build", "dress", "mourn", "tally", "fade", "tock", "chime"}
	all := append([]string{"play", "shelter"}, askers...)
	want := &script{fail: map[string]int{}, ask: map[string]screen{}}
	for range h.rng.IntN(4) {
		want.fail[all[h.rng.IntN(len(all))]]++
		want.ask[askers[h.rng.IntN(len(askers))]] = screen(h.rng.IntN(3))
	}
	got := ecs.Resource[script](h.w)
	*got = script{fail: maps.Clone(want.fail), ask: want.ask}

	var err error
	var ok bool
	switch r, dt := (run{&h.model, want}), time.Duration(h.rng.IntN(12))*time.Second/4; h.rng.IntN(8) {
	case 0:
		err, ok = h.app.Draw(), r.draw()
	case 1:
		err, ok = h.app.Step(), r.startup() && r.changeStates() && r.step()
	case 2:
		err, ok = h.app.ApplyStates(), r.startup() && r.changeStates()
	default:
		err, ok = h.app.Update(dt), r.update(dt)
	}
	require.Equal(h.t, want.log, got.log)
	require.Equal(h.t, ok, err == nil, "%v", err)
	require.Equal(h.t, h.model.now, position{ecs.State[screen](h.w), ecs.State[weather.Sky](h.w)})
	require.Equal(h.t, len(h.model.entities), h.w.Len())
}

func (h *history) move() {
	sum, other := h.w.Checksum(), ecs.NewWorld()
	through := func(write func(io.Writer, *ecs.World) error, read func(io.Reader, *ecs.World, ...save.Option) error) {
		var file bytes.Buffer
		require.NoError(h.t, write(&file, h.w))
		require.NoError(h.t, read(&file, other))
		h.adopt(other)
	}
	switch h.rng.IntN(20) {
	case 0, 1:
		through(save.Write, save.Read)
	case 2, 3:
		through(save.WriteJSON, save.ReadJSON)
	case 4:
		h.adopt(h.w)
	case 5, 6:
		h.saved, h.savedModel = new(ecs.Snapshot), h.model.clone()
		require.NoError(h.t, h.w.Save(h.saved))
	case 7:
		if h.saved != nil {
			require.NoError(h.t, h.w.Restore(h.saved))
			h.model = h.savedModel.clone()
		}
		return
	case 8:
		h.w.Reset()
		h.model = model{}
		return
	}
	require.Equal(h.t, sum, h.w.Checksum())
}
