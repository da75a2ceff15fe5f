package storage

import (
	"maps"

	"github.com/ecsgen/ecsgen/runtime/ecs"
)

var (
	voiceKind = kindOf(kind{name: "Voice", numbers: 1000, switched: true},
		func(v value) Voice { return Voice{v.n} }, func(v Voice) value { return value{n: v.N} })
	disabledKind = kindOf(kind{name: "Disabled", numbers: 1},
		func(value) ecs.Disabled { return ecs.Disabled{} }, func(ecs.Disabled) value { return value{} })
)

func (r row) asleep() bool { return r.has(disabledKind) }

// checkHooks compares the voices that the hooks have left open with those of the model.
func (h *history) checkHooks() {
	want := Voices{}
	for id, r := range h.model {
		if c, ok := r[voiceKind]; ok {
			want[h.handles[id]] = c.n
		}
	}
	if open := *ecs.Resource[Voices](h.w); !maps.Equal(open, want) {
		h.t.Fatalf("the hooks have left %v open; want %v", open, want)
	}
}
