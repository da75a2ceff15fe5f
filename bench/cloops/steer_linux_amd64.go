package cloops

/*
// By default gcc fuses products with sums, which a kernel may not.
#cgo CFLAGS: -O3 -march=native
#cgo LDFLAGS: -lm

#include <stddef.h>

// The loop stays scalar if a root may set errno. cgo does not take -fno-math-errno,
// but this declaration makes gcc write the same instructions.
float sqrtf(float) __attribute__((const));

#ifdef __clang__
#define COMPILER __VERSION__
#else
#define COMPILER "gcc " __VERSION__
#endif

typedef struct { float x, y, z; } vec3;

static void steer3(vec3 *restrict v, const vec3 *restrict p, size_t n, vec3 goal, float speed) {
	for (size_t i = 0; i < n; i++) {
		float dx = goal.x - p[i].x, dy = goal.y - p[i].y, dz = goal.z - p[i].z;
		float d = sqrtf(dx*dx + dy*dy + dz*dz);
		if (d > 1) {
			float k = speed / d;
			v[i] = (vec3){dx*k, dy*k, dz*k};
		} else {
			v[i] = (vec3){0, 0, 0};
		}
	}
}
*/
import "C"

import (
	"unsafe"

	"github.com/ecsgen/ecsgen/bench/work"
)

func init() {
	Compiler = C.COMPILER + " -O3 -march=native, no errno, fused"
	Steer3 = func(vs []work.Vel3, ps []work.Pos3, g work.Goal) {
		// All three types are three float32s.
		v, p := (*C.vec3)(unsafe.Pointer(&vs[0])), (*C.vec3)(unsafe.Pointer(&ps[:len(vs)][0]))
		C.steer3(v, p, C.size_t(len(vs)), C.vec3{C.float(g.X), C.float(g.Y), C.float(g.Z)}, C.float(g.Speed))
	}
}
