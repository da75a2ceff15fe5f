package analysis_test

import (
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/internal/driver"
	"github.com/ecsgen/ecsgen/internal/model"
)

func TestPooledWorldsAreWarnedOfSharedWrites(t *testing.T) {
	m := newModule(t)
	m.write("room/room.go", `package room

import (
	"sync"
	"sync/atomic"

	"`+model.ECSPath+`"
)

//ecs:component hooks
type Bag struct {
	Items, Kinds []int
	Own          []int `+"`ecs:\"owned\"`"+`
}

var (
	kit          = Bag{[]int{1}, []int{1}, []int{1}}
	plain, taken int
	counted      atomic.Int64
	mu           sync.Mutex
)

func (*Bag) OnAdd(*ecs.World, ecs.Entity) {
	plain++
	plain++
	counted.Add(1)
}

//ecs:system
func Wear(b *Bag) {
	b.Items[0] += b.Kinds[0]
	b.Own[0]++
}

//ecs:system exclusive
func Take() {
	mu.Lock()
	defer mu.Unlock()
	taken++
}

func Fill(w *ecs.World) { w.Spawn(kit) }
`)
	warnings := func() string {
		var out strings.Builder
		require.NoError(t, driver.Generate(driver.Options{Dir: m.dir, Patterns: []string{"./..."}, Vet: true, Warnings: &out}, io.Discard))
		return out.String()
	}
	assert.Empty(t, warnings())

	m.write("server/server.go", "package server\n\nimport (\""+model.ECSPath+"\"; _ \"suite/room\")\n\nvar Option = ecs.Pool(nil)\n")
	const races = `, which races if the apps on an ecs.Pool update at once; .*\n`
	assert.Regexp(t, `^room.room.go:24:2: warning: hook room.Bag.OnAdd writes package variable room.plain`+races+
		`room.room.go:31:2: warning: system room.Wear writes memory that room.Bag shares with package variable room.kit`+races+`$`, warnings())
}
