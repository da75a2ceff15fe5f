package derive

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"maps"
	"reflect"
	"runtime"
	"slices"
	"sort"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"unique"
	"unsafe"

	"github.com/stretchr/testify/assert"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/library"
)

// A run is a call of a function whose source cannot be followed.
type run struct {
	fn   any
	args func() []any // equal ones each time
	// written names the parameters whose memory the call changes.
	written string
}

func args(first func() any, rest ...any) func() []any {
	return func() []any { return append([]any{first()}, rest...) }
}

func zero[T any]() any { return new(T) }

func atomicRuns[T int32 | int64 | uint32 | uint64 | uintptr](load, compareAndSwap any, others ...any) []run {
	one := func() any { return new(T(1)) }
	runs := []run{{load, args(one), ""}, {compareAndSwap, args(one, T(1), T(2)), "a"}}
	for _, fn := range others {
		runs = append(runs, run{fn, args(one, T(2)), "a"})
	}
	return runs
}

func synchronisationRuns() []run {
	locked := func() any { m := new(sync.Mutex); m.Lock(); return m }
	writeLocked := func() any { m := new(sync.RWMutex); m.Lock(); return m }
	readLocked := func() any { m := new(sync.RWMutex); m.RLock(); return m }
	p := new(int)
	return []run{
		{(*sync.Mutex).Lock, args(zero[sync.Mutex]), "a"},
		{(*sync.Mutex).TryLock, args(zero[sync.Mutex]), "a"},
		{(*sync.Mutex).Unlock, args(locked), "a"},
		{(*sync.RWMutex).Lock, args(zero[sync.RWMutex]), "a"},
		{(*sync.RWMutex).TryLock, args(zero[sync.RWMutex]), "a"},
		{(*sync.RWMutex).Unlock, args(writeLocked), "a"},
		{(*sync.RWMutex).RLock, args(zero[sync.RWMutex]), "a"},
		{(*sync.RWMutex).TryRLock, args(zero[sync.RWMutex]), "a"},
		{(*sync.RWMutex).RUnlock, args(readLocked), "a"},
		{(*sync.Pool).Get, args(zero[sync.Pool]), "a"},
		{(*sync.Map).Clear, args(zero[sync.Map]), "a"},
		{(*sync.Map).CompareAndDelete, args(zero[sync.Map], 1, 2), "a"},
		{(*sync.Map).CompareAndSwap, args(zero[sync.Map], 1, 2, 3), "a"},
		{(*sync.Map).Delete, args(zero[sync.Map], 1), "a"},
		{(*sync.Map).LoadAndDelete, args(zero[sync.Map], 1), "a"},
		{(*sync.Map).LoadOrStore, args(zero[sync.Map], 1, 2), "a"},
		{(*sync.Map).Store, args(zero[sync.Map], 1, 2), "a"},
		{(*sync.Map).Swap, args(zero[sync.Map], 1, 2), "a"},

		{atomic.LoadPointer, args(zero[unsafe.Pointer]), ""},
		{atomic.StorePointer, args(zero[unsafe.Pointer], unsafe.Pointer(p)), "a"},
		{atomic.SwapPointer, args(zero[unsafe.Pointer], unsafe.Pointer(p)), "a"},
		{atomic.CompareAndSwapPointer, args(zero[unsafe.Pointer], unsafe.Pointer(nil), unsafe.Pointer(p)), "a"},
		{(*atomic.Value).Load, args(zero[atomic.Value]), ""},
		{(*atomic.Value).Store, args(zero[atomic.Value], 1), "a"},
		{(*atomic.Value).Swap, args(zero[atomic.Value], 1), "a"},
		{(*atomic.Value).CompareAndSwap, args(func() any { v := new(atomic.Value); v.Store(1); return v }, 1, 2), "a"},
		{(*atomic.Pointer[int]).Load, args(zero[atomic.Pointer[int]]), ""},
		{(*atomic.Pointer[int]).Store, args(zero[atomic.Pointer[int]], p), "a"},
		{(*atomic.Pointer[int]).Swap, args(zero[atomic.Pointer[int]], p), "a"},
		{(*atomic.Pointer[int]).CompareAndSwap, args(zero[atomic.Pointer[int]], (*int)(nil), p), "a"},
	}
}

func reflectionRuns() []run {
	type pair struct{ X, Y uint8 }
	order := binary.LittleEndian
	descending := func() any { return []int{2, 1} }
	less := func(i, j int) bool { return i > j }
	return []run{
		{binary.Size, args(func() any { return &pair{1, 2} }), ""},
		{binary.Append, func() []any { return []any{[]byte(nil), order, &pair{1, 2}} }, ""},
		{binary.Encode, func() []any { return []any{make([]byte, 2), order, &pair{1, 2}} }, "a"},
		{binary.Decode, func() []any { return []any{[]byte{1, 2}, order, new(pair)} }, "c"},
		{binary.Read, func() []any { return []any{bytes.NewReader([]byte{1, 2}), order, make([]pair, 1)} }, "a c"},
		{binary.Write, func() []any { return []any{new(bytes.Buffer), order, &pair{1, 2}} }, "a"},
		{errors.As, func() []any { return []any{&fs.PathError{Op: "open"}, new(*fs.PathError)} }, "b"},
		{fmt.Sscan, func() []any { return []any{"1", new(fs.FileMode)} }, "b"},
		{fmt.Sscanln, func() []any { return []any{"1", new(fs.FileMode)} }, "b"},
		{fmt.Sscanf, func() []any { return []any{"1", "%d", new(fs.FileMode)} }, "c"},
		{sort.Slice, args(descending, less), "a"},
		{sort.SliceStable, args(descending, less), "a"},
		{sort.SliceIsSorted, args(descending, less), ""},
		{slices.Grow[[]int], args(descending, 1), ""},
		{unique.Make[*int], args(zero[int]), ""},
		{iter.Pull[int], args(func() any { return slices.Values([]int(nil)) }), ""},
		{iter.Pull2[int, int], args(func() any { return slices.All([]int(nil)) }), ""},
	}
}

// notRun says why each of the other leaves that users call is taken on trust.
var notRun = map[string]string{
	"hash/crc32.ChecksumIEEE": "it hashes its argument",
	"os.ReadFile":             "it is given no reference",
	"os.WriteFile":            "it hands its argument to File.Write",
	"runtime.Gosched":         "it is given nothing",
	"runtime.KeepAlive":       "it does nothing",
	"runtime.NumCPU":          "it is given nothing",
	"runtime.NumGoroutine":    "it is given nothing",
	"sync.Map.Load":           "it may set up the map, but under a lock",
	"sync.Map.Range":          "it may set up the map, but under a lock",
	"sync.Pool.Put":           "it may drop its argument at random, and the model says that it writes",
	"sync.WaitGroup.Add":      "only exclusive systems may call it",
	"sync.WaitGroup.Wait":     "only exclusive systems may call it",
	"time.AfterFunc":          "only exclusive systems may call it",
	"time.NewTicker":          "it is given no reference",
	"time.NewTimer":           "it is given no reference",
}

func (r run) name() ir.Name {
	full := runtime.FuncForPC(reflect.ValueOf(r.fn).Pointer()).Name()
	return parseName(strings.NewReplacer("(*", "", ")", "", "[...]", "").Replace(full))
}

// changed makes the call, and returns the parameters whose memory differs afterwards.
func (r run) changed() (names []string) {
	given, untouched := r.args(), r.args()
	var values []reflect.Value
	for _, arg := range given {
		values = append(values, reflect.ValueOf(arg))
	}
	reflect.ValueOf(r.fn).Call(values)
	for i, v := range values {
		if v.Kind() != reflect.Func && !reflect.DeepEqual(given[i], untouched[i]) {
			names = append(names, parameterNames[i])
		}
	}
	return names
}

// What the source cannot show, a run does: each argument that changes is one that the
// model writes, or whose method it calls.
func TestModelsCoverRuns(t *testing.T) {
	s := modelled(t)
	ran := map[ir.Name]bool{}
	for _, r := range slices.Concat(synchronisationRuns(), reflectionRuns(),
		atomicRuns[int32](atomic.LoadInt32, atomic.CompareAndSwapInt32, atomic.AddInt32, atomic.AndInt32, atomic.OrInt32, atomic.StoreInt32, atomic.SwapInt32),
		atomicRuns[int64](atomic.LoadInt64, atomic.CompareAndSwapInt64, atomic.AddInt64, atomic.AndInt64, atomic.OrInt64, atomic.StoreInt64, atomic.SwapInt64),
		atomicRuns[uint32](atomic.LoadUint32, atomic.CompareAndSwapUint32, atomic.AddUint32, atomic.AndUint32, atomic.OrUint32, atomic.StoreUint32, atomic.SwapUint32),
		atomicRuns[uint64](atomic.LoadUint64, atomic.CompareAndSwapUint64, atomic.AddUint64, atomic.AndUint64, atomic.OrUint64, atomic.StoreUint64, atomic.SwapUint64),
		atomicRuns[uintptr](atomic.LoadUintptr, atomic.CompareAndSwapUintptr, atomic.AddUintptr, atomic.AndUintptr, atomic.OrUintptr, atomic.StoreUintptr, atomic.SwapUintptr),
	) {
		name := r.name()
		ran[name] = true
		changed := r.changed()
		assert.Equal(t, r.written, strings.Join(changed, " "), spell(name))
		facts := slices.Collect(maps.Keys(s.ObserveModel(s.Func(name), library.Find)))
		for _, p := range changed {
			assert.True(t, slices.ContainsFunc(facts, func(fact string) bool {
				return fact == "writes "+p || fact == "writes "+p+"*" || fact == "calls "+p+".Read" || fact == "calls "+p+".Write"
			}), "the model of %s does not write %s", spell(name), p)
		}
	}
	for name := range leaves {
		if _, public := library.Find(name); public && s.Func(name) != nil {
			assert.NotEqual(t, ran[name], notRun[spell(name)] != "", "run %s, or else list it in notRun", spell(name))
		}
	}
	for _, e := range exceptions {
		for _, name := range e.names() {
			assert.True(t, ran[name] || e.reason != runInstead, "%s is not run", spell(name))
		}
	}
}
