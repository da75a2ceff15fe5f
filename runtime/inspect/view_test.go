package inspect

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/internal/runtimetest/watched"
	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/internal/store"
)

func TestSchedule(t *testing.T) {
	s := get[schedule](newRig(t, 1), "schedule")
	assert.Equal(t, "watched.Schedule", s.Name)
	assert.Equal(t, 3, s.Workers)
	got := s.Systems[3]
	got.Package = ""
	traits := []string{"split", "interleaved"}
	if store.Debug {
		traits = traits[:1]
	}
	assert.Equal(t, system{
		Name: "watched.bounce", Phase: "update", Traits: traits,
		Reads: []string{"watched.Position"}, Writes: []string{"watched.Velocity"},
		After: []edge{{From: 2, Reason: "move writes Position and bounce reads it"}},
	}, got)
}

func TestTimelineHasEverySystemInOrder(t *testing.T) {
	r := newRig(t, 30000)
	ecs.Resource[watched.Script](r.w).Spawns = 1
	r.loop(func() error { return errors.Join(r.app.Update(frame), r.app.Draw()) })
	lines := r.until("view=timeline", func(s state) bool { return len(s.Reading.Timelines) == 2 }).Reading.Timelines
	systems, seen := get[schedule](r, "schedule").Systems, map[string]bool{}
	for _, line := range lines {
		require.Len(t, line.Workers, 3)
		for _, lane := range line.Workers {
			var at int64
			for _, s := range lane {
				seen[fmt.Sprint(line.Call, " ", systems[s[0]].Name[len("watched."):], " ", s[1])] = true
				assert.True(t, at <= s[2] && s[2] <= s[3] && s[3] <= int64(line.Took), "%v after %d in %d", s, at, line.Took)
				at = s[3]
			}
		}
	}
	assert.Subset(t, slices.Collect(maps.Keys(seen)), []string{
		"Update tick 0", "Update move 0", "Update bounce 0", "Update drag 0", "Update wounded 1", "Update direct 2", "Draw paint 0",
	})
	r.until("view=systems", func(s state) bool { return s.Reading.Loads[3].Mean > 0 && len(s.Reading.History) == 120 })
}

func TestAMillionEntities(t *testing.T) {
	r := newRig(t, 1_000_000)
	r.still()
	all := r.read("view=archetypes").Archetypes
	require.Len(t, all.Rows, 2)
	movers := all.Rows[0]
	assert.Equal(t, []string{"watched.Health", "watched.Position", "watched.Velocity"}, movers.Components)
	assert.Equal(t, []int{1_000_000, 245, 245 * 4096, 245 * 4096 * 28}, []int{movers.Entities, movers.Chunks, movers.Capacity, int(movers.Bytes)})
	assert.Equal(t, append(slices.Repeat([]int{100}, 40), 82), movers.Fill)

	found := r.read("view=entities&q=Health&page=81").Found // it spans two chunks
	assert.Equal(t, pager{Total: 1_000_000, Page: 81, Size: 50}, found.pager)
	require.Len(t, found.Rows, 50)
	for i, row := range found.Rows {
		assert.Equal(t, fmt.Sprintf("%dv1 {HP:%[1]d}", 4050+i), row.Handle+" "+flat(row.Components[0]))
	}
	last := r.read("view=entities&page=999999").Found
	assert.Equal(t, 20000, last.Page)
	assert.Equal(t, r.hero.String(), last.Rows[0].Handle)
	assert.Equal(t, 10, r.find("Health.HP>=999990").Total)
}

func TestEntityValues(t *testing.T) {
	r := newRig(t, 1)
	r.still()
	hero := r.read("view=entities&entity=" + r.hero.String()).Selected
	assert.Equal(t, map[string]string{
		"ecs.Buffer[watched.Waypoint]": "{{X:1 Y:2} {X:3 Y:4} {X:5 Y:6}}",
		"watched.Frozen":               "{}",
		"watched.Label":                strconv.Quote(watched.Markup),
		"watched.Position":             "{X:1.5 Y:0.1}",
		"watched.Shield":               "{Up:true}",
		"watched.Team":                 "2",
	}, byNames(hero.Components))
	for _, c := range hero.Components {
		assert.Equal(t, c.Name == "watched.Shield", c.Off, c.Name)
	}
	assert.Nil(t, r.read("view=entities&entity=1v2").Selected)
}

func size(v value) int {
	n := 1
	for _, p := range v.Parts {
		n += size(p)
	}
	return n
}

func TestAwkwardValuesAreBounded(t *testing.T) {
	r := newRig(t, 1)
	ecs.Resource[watched.Tangle](r.w).Text = strings.Repeat("é\xff", 1<<20)
	require.NoError(t, r.app.Step())
	r.still()
	all := r.read("view=resources").Resources
	tangle := all[len(all)-1]
	assert.Equal(t, 1+inFull.parts, size(tangle))
	got := byNames(tangle.Parts)
	assert.True(t, strings.HasPrefix(got["Huge"], "{{0 0 0"))
	delete(got, "Huge")
	assert.Equal(t, map[string]string{
		"Self": "*watched.Tangle", "Table": "map[int]int", "List": "[]int, len 7", "Any": "*watched.Tangle", "Func": "nil",
		"Text": `"` + strings.Repeat(`é\xff`, 500) + `"… 3145728 bytes`, "Wait": "1.5s", "When": "1970-01-02T00:00:00Z",
		"Hero": r.hero.String(), "private": "(0+1i)", "Hits": "5", "Ready": "true",
		"Inbox": "struct { sync.Mutex; Letters int }, behind its lock",
	}, got)
}

func TestLocksAreNotRead(t *testing.T) {
	type lock sync.RWMutex
	var v struct {
		Pool  sync.Pool
		Group sync.WaitGroup
		Own   lock
	}
	b := inFull
	assert.Equal(t, "{Pool:sync.Pool Group:sync.WaitGroup Own:inspect.lock}", flat(b.value(reflect.ValueOf(&v).Elem())))
}

// Under the race detector, this holds that the inspector keeps out of the way of
// systems, of code between frames, and of goroutines that own what a value refers to.
func TestReadingWhileAllElseWrites(t *testing.T) {
	r := newRig(t, 20000)
	tangle := ecs.Resource[watched.Tangle](r.w)
	table, list := tangle.Table, tangle.List
	r.loop(func() error {
		table[len(table)%8]++
		list[0]++
		tangle.Hits.Add(1)
		tangle.Inbox.Lock()
		tangle.Inbox.Letters++
		tangle.Inbox.Unlock()
		time.Sleep(50 * time.Microsecond)
		return nil
	})
	frames := 0
	stop := r.loop(func() error {
		// Between two calls there is an entity more, which no reading may count.
		r.w.Despawn(r.w.Spawn(watched.Position{}, watched.Team(frames)))
		ecs.Mut[watched.Position](r.w, r.hero).X++
		frames++
		r.app.Measure(frames%3 == 0)
		return r.app.Update(frame)
	})
	var readers sync.WaitGroup
	for _, view := range []string{"systems", "timeline", "archetypes", "entities&q=Position.X>5&entity=20000", "resources"} {
		readers.Go(func() {
			for i := range 15 {
				assert.Equal(t, 20001, r.read("view="+view).Entities)
				r.post([]string{"pause", "step", "resume"}[i%3])
			}
		})
	}
	readers.Wait()
	stop()
	score := ecs.Resource[watched.Score](r.w)
	assert.Equal(t, frames, score.Updates)
	assert.Zero(t, score.Wounds, "reading counted as a change")
}
