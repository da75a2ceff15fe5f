package library

import (
	"strings"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
)

const usesAtomics Model = `varies("uses sync/atomic"); `

var stdSync = Table{
	"sync": {
		`Mutex.Lock Mutex.TryLock Mutex.Unlock RWMutex.Lock RWMutex.RLock RWMutex.RUnlock RWMutex.TryLock RWMutex.TryRLock
		RWMutex.Unlock`: writesA,

		"OnceFunc OnceValue OnceValues": "p = fresh(); r = func() { x, y = a(); p.first |= x; p.second |= y; r = p.first; r2 = p.second }",
		"Once.Do":                       "write(a); b()",
		"Pool.Get":                      "write(a); r = a.item | (a.New)()",
		"Pool.Put":                      "a.item = b",
		"Map.Load":                      "r = a.val",
		"Map.Range":                     `unordered("ranges over a map"); b(a.key, a.val)`,
		"Map.Clear Map.CompareAndDelete Map.CompareAndSwap Map.Delete Map.LoadAndDelete Map.LoadOrStore Map.Store Map.Swap": "a.key = b; a.val = c | d; r = a.val",
		"WaitGroup.Add WaitGroup.Done WaitGroup.Wait": `waits("uses a WaitGroup")`,
		"WaitGroup.Go": `waits("starts a goroutine"); b()`,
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

// PoolField leads from a sync.Pool to what it holds.
const PoolField ir.Path = "item."

// Locks reports whether fn takes a mutex.
func Locks(fn ir.Name) bool { return fn.Pkg == "sync" && strings.HasSuffix(fn.Ident, "Lock") }
