package library

const (
	readsClock  Model = `varies("reads the clock")`
	usesAtomics Model = `varies("uses sync/atomic"); `
	readsOS     Model = `varies("asks the operating system"); r = fresh()`
)

var stdSystem = Table{
	"time": {
		`Date FixedZone Parse ParseDuration ParseInLocation Unix UnixMicro UnixMilli
		Duration.Abs Duration.Hours Duration.Microseconds Duration.Milliseconds Duration.Minutes Duration.Nanoseconds
		Duration.Round Duration.Seconds Duration.String Duration.Truncate Location.String Month.String ParseError.Error
		Time.Add Time.AddDate Time.After Time.Before Time.Clock Time.Compare Time.Date Time.Day Time.Equal Time.Format
		Time.GoString Time.GobEncode Time.Hour Time.ISOWeek Time.In Time.IsDST Time.IsZero Time.Local Time.Location
		Time.MarshalBinary Time.MarshalJSON Time.MarshalText Time.Minute Time.Month Time.Nanosecond Time.Round Time.Second
		Time.String Time.Sub Time.Truncate Time.UTC Time.Unix Time.UnixMicro Time.UnixMilli Time.UnixNano Time.Weekday
		Time.Year Time.YearDay Time.Zone Time.ZoneBounds Weekday.String Sleep`: Pure,

		"Now Since Until": readsClock,
		"LoadLocation":    readsOS,
		"Time.AppendBinary Time.AppendFormat Time.AppendText":                       appendsB,
		"Time.GobDecode Time.UnmarshalBinary Time.UnmarshalJSON Time.UnmarshalText": writesA,

		"After NewTicker NewTimer Tick": `waits("starts a timer"); r = fresh()`,
		"AfterFunc":                     `waits("starts a goroutine"); b(); r = fresh()`,
	},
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
	"context": {"Background TODO": Pure},
	"os": {
		"Exit File.Write File.WriteString WriteFile": Pure,
		"Getenv LookupEnv ReadFile":                  readsOS,
		"File.ReadFrom":                              `n, r2 = call("io", "Copy", hidden("io.Discard", nil), b)`,
	},
	"runtime": {
		"Gosched KeepAlive":   Pure,
		"NumCPU NumGoroutine": readsOS,
	},
}
