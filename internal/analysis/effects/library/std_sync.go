package library

import (
	"slices"
	"strings"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
)

const usesAtomics Model = `varies("uses sync/atomic"); `

// A model that has the words of syncWords runs in the order in which it is written.
var stdSync = Table{
	"sync": {
		"Mutex.Lock RWMutex.Lock":                     "atomic(a); lock(a)",
		"RWMutex.RLock":                               "atomic(a); readLock(a)",
		"Mutex.Unlock RWMutex.Unlock RWMutex.RUnlock": "atomic(a); unlock(a)",
		// The branch that follows success takes the lock; package summarize sees to that.
		"Mutex.TryLock RWMutex.TryLock RWMutex.TryRLock": "atomic(a)",

		"OnceFunc OnceValue OnceValues": "p = fresh(); r = func() { x, y = a(); p.first |= x; p.second |= y; r = p.first; r2 = p.second }",
		"Once.Do":                       "atomic(a); begin(a); b(); end(a)",

		"Pool.Get": "atomic(a); r = take(maker(a)())",
		"Pool.Put": "atomic(a); give(b)",

		"Map.Load":  "r = a.val",
		"Map.Range": `unordered("ranges over a map"); b(a.key, a.val)`,

		"Map.Clear Map.CompareAndDelete Map.Delete Map.LoadAndDelete": "atomic(a); r = a.val",
		"Map.CompareAndSwap Map.LoadOrStore Map.Store Map.Swap":       "atomic(a); keep(a, v{key: b, val: c | d}); r = a.val",

		"WaitGroup.Add WaitGroup.Done WaitGroup.Wait": `waits("uses a WaitGroup")`,
		"WaitGroup.Go": `starts("starts a goroutine", b)`,
	},
	"sync/atomic": {
		`AddInt32 AddInt64 AddUint32 AddUint64 AddUintptr AndInt32 AndInt64 AndUint32 AndUint64 AndUintptr Bool.CompareAndSwap
		Bool.Store Bool.Swap CompareAndSwapInt32 CompareAndSwapInt64 CompareAndSwapUint32
		CompareAndSwapUint64 CompareAndSwapUintptr Int32.Add Int32.And Int32.CompareAndSwap Int32.Or Int32.Store Int32.Swap
		Int64.Add Int64.And Int64.CompareAndSwap Int64.Or Int64.Store Int64.Swap OrInt32 OrInt64 OrUint32 OrUint64 OrUintptr
		StoreInt32 StoreInt64 StoreUint32 StoreUint64 StoreUintptr SwapInt32 SwapInt64 SwapUint32
		SwapUint64 SwapUintptr Uint32.Add Uint32.And Uint32.CompareAndSwap Uint32.Or Uint32.Store Uint32.Swap Uint64.Add
		Uint64.And Uint64.CompareAndSwap Uint64.Or Uint64.Store Uint64.Swap Uintptr.Add Uintptr.And Uintptr.CompareAndSwap
		Uintptr.Or Uintptr.Store Uintptr.Swap`: usesAtomics + "atomic(a)",

		`LoadInt32 LoadInt64 LoadUint32 LoadUint64 LoadUintptr
		Bool.Load Int32.Load Int64.Load Uint32.Load Uint64.Load Uintptr.Load`: usesAtomics,

		"LoadPointer Pointer.Load Value.Load": usesAtomics + "r = *a",
		`CompareAndSwapPointer StorePointer SwapPointer Pointer.CompareAndSwap Pointer.Store Pointer.Swap
		Value.CompareAndSwap Value.Store Value.Swap`: usesAtomics + "atomic(a); keep(a, b | c); r = *a",
	},
}

// syncWords are the words of the notation that stand for an [ir.OpSync].
var syncWords = map[string]ir.Sync{
	"lock": ir.Lock, "readLock": ir.ReadLock, "unlock": ir.Unlock, "begin": ir.Begin, "end": ir.End,
	"maker": ir.Maker, "take": ir.Take, "give": ir.Give,
}

// NoMaker stands in for the New of a pool that has none, which still hands out what it was given.
const NoMaker Model = `r = hidden("sync.Item", fresh())`

// inOrder gives f its control flow, if it is a model that synchronises.
func inOrder(f *ir.Func) {
	if !slices.ContainsFunc(f.Ops, func(o ir.Op) bool { return o.Code == ir.OpSync }) {
		return
	}
	for i := range f.Ops {
		f.Ops[i].Point = ir.Point(i + 1)
	}
	f.Blocks = []ir.Block{{Last: ir.Point(len(f.Ops)), Returns: true}}
}

// Locks reports whether fn takes or frees a mutex.
func Locks(fn ir.Name) bool {
	return fn.Pkg == "sync" && strings.Contains(fn.Ident, "Mutex.") && strings.HasSuffix(fn.Ident, "ock")
}

// TriesLock reports whether fn takes a mutex only if it is free, and how.
func TriesLock(fn ir.Name) (how ir.Sync, ok bool) {
	if strings.HasSuffix(fn.Ident, "RLock") {
		how = ir.ReadLock
	}
	return how, Locks(fn) && strings.Contains(fn.Ident, ".Try")
}

// Guards reports whether fn uses its receiver to keep other goroutines out.
func Guards(fn ir.Name) bool { return Locks(fn) || fn == ir.Name{Pkg: "sync", Ident: "Once.Do"} }

// MakesOnce reports whether fn returns a func that calls its argument just once.
func MakesOnce(fn ir.Name) bool {
	return fn.Pkg == "sync" && strings.HasPrefix(fn.Ident, "Once") && !strings.Contains(fn.Ident, ".")
}

// IsAtomic reports whether any number of goroutines may call fn on one receiver.
func IsAtomic(fn ir.Name) bool { return fn.Pkg == "sync/atomic" || fn.Pkg == "sync" }

// ShowsTiming reports whether the results of fn, which is atomic, tell what other goroutines have done so far.
// Those of sync/atomic do too, but its models say so themselves.
func ShowsTiming(fn ir.Name) bool {
	_, tries := TriesLock(fn)
	return tries || fn.Pkg == "sync" && strings.HasPrefix(fn.Ident, "Map.")
}
