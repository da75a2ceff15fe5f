package library

const (
	readsClock  Model = `varies("reads the clock")`
	usesAtomics Model = `varies("uses sync/atomic"); `
	readsOS     Model = `varies("asks the operating system"); r = fresh()`
)

var stdSystem = table{
	"time": {
		`Date FixedZone Parse ParseDuration ParseInLocation Unix UnixMicro UnixMilli
		Duration.* Location.* Month.* ParseError.* Time.* Weekday.* Sleep`: Pure,

		"Now Since Until": readsClock,
		"LoadLocation":    readsOS,
		"Time.AppendBinary Time.AppendFormat Time.AppendText":                       appendsB,
		"Time.GobDecode Time.UnmarshalBinary Time.UnmarshalJSON Time.UnmarshalText": writesA,

		"After NewTicker NewTimer Tick": `waits("starts a timer"); r = fresh()`,
		"AfterFunc":                     `waits("starts a goroutine"); b(); r = fresh()`,
	},
	"sync": {
		"Mutex.* RWMutex.Lock RWMutex.RLock RWMutex.RUnlock RWMutex.TryLock RWMutex.TryRLock RWMutex.Unlock": writesA,

		"OnceFunc OnceValue OnceValues": "r = a",
		"Once.Do":                       "write(a); b()",
		"Pool.Get":                      "write(a); r = a.item | (a.New)()",
		"Pool.Put":                      "a.item = b",
		"Map.Load":                      "r = a.val",
		"Map.Range":                     `unordered("ranges over a map"); b(a.key, a.val)`,
		"Map.*":                         "a.key = b; a.val = c | d; r = a.val",
		"WaitGroup.*":                   `waits("uses a WaitGroup")`,
		"WaitGroup.Go":                  `waits("starts a goroutine"); b()`,
	},
	"sync/atomic": {
		"*": usesAtomics + "atomic(a)",

		`LoadInt32 LoadInt64 LoadUint32 LoadUint64 LoadUintptr LoadPointer
		Bool.Load Int32.Load Int64.Load Uint32.Load Uint64.Load Uintptr.Load`: usesAtomics,

		"Pointer.Load Value.Load": usesAtomics + "r = *a",
		"Pointer.* Value.*":       usesAtomics + "atomic(a); keep(a, b | c); r = *a",
	},
	"context": {"Background TODO": Pure},
	"os": {
		"Exit File.Write File.WriteString WriteFile": Pure,
		"Getenv LookupEnv ReadFile":                  readsOS,
	},
	"runtime": {
		"Gosched KeepAlive":   Pure,
		"NumCPU NumGoroutine": readsOS,
	},
}
