package derive

import (
	"github.com/ecsgen/ecsgen/internal/analysis/effects/library"
)

// leaves has the models of the functions whose source cannot be followed. A fact that they
// leave out is one that no model is held to, so each is as low in its package as it can be.
var leaves = library.Index(assembly, reflection, synchronisation, system)

// These are assembly on some platform, or are part of the runtime.
var assembly = library.Table{
	"crypto/internal/fips140/sha256": {"block": "write(a)"},
	"crypto/md5":                     {"block": "write(a)"},
	"crypto/sha1":                    {"block": "write(a)"},
	"hash/crc32":                     {"ChecksumIEEE update": library.Pure},
	"hash/maphash":                   {"comparableHash randUint64 rthash rthashString": library.Pure, "writeComparable": "write(a)"},
	"internal/abi":                   {"NoEscape": "r = a", "EscapeNonString": library.Pure},
	"internal/bytealg":               {"Compare Count Index IndexByte": library.Pure, "MakeNoZero": "r = fresh()"},
	"internal/chacha8rand":           {"block": "write(b)"},
	"iter": {
		"Pull Pull2": "p = fresh(); a(func(x, y) { p.first |= x; p.second |= y }); r = func() { r = p.first; r2 = p.second }; r2 = func() {}",
	},
	"maps":    {"clone": "m = unbox(a); r = boxed(fresh(v{key: m.key, val: m.val}), 0)"},
	"runtime": {"Gosched KeepAlive NumCPU NumGoroutine": library.Pure},
	"unique":  {"Make": "r = v{value: fresh(a)}"},
}

// These look through a value of any type.
var reflection = library.Table{
	"encoding/binary":      {"dataSize": library.Pure},
	"encoding/json":        {"encodeState.marshal": "write(a); marshal(b)"},
	"fmt":                  {"pp.doPrint pp.doPrintln": "write(a); format(*b)", "pp.doPrintf": "write(a); format(*c)"},
	"internal/reflectlite": {"TypeOf": library.Pure, "Swapper": "r = func() { write(unbox(a)) }"},
	"reflect":              {"TypeOf": library.Pure},
}

// These change memory in a way that is safe on any goroutine. What a Pool holds belongs
// to no one. An atomic Pointer, a Value and a Map have fields of the models' own making.
var synchronisation = library.Table{
	"": {library.OnceFunc: "r = *self"},
	"sync": {
		`Mutex.Lock Mutex.TryLock Mutex.Unlock RWMutex.Lock RWMutex.RLock RWMutex.RUnlock RWMutex.TryLock RWMutex.TryRLock
		RWMutex.Unlock Pool.Put WaitGroup.Add WaitGroup.Wait`: "atomic(a)",
		`Map.Clear Map.CompareAndDelete Map.CompareAndSwap Map.Delete Map.LoadAndDelete Map.LoadOrStore Map.Store
		Map.Swap`: "atomic(a); a.key |= b; a.val |= c | d; r = a.val",

		"Map.Load":  "r = a.val",
		"Map.Range": "b(a.key, a.val)",
		"Pool.Get":  `atomic(a); r = hidden("sync.Item", fresh())`,
	},
	"sync/atomic": {
		`AddInt32 AddInt64 AddUint32 AddUint64 AddUintptr AndInt32 AndInt64 AndUint32 AndUint64 AndUintptr CompareAndSwapInt32
		CompareAndSwapInt64 CompareAndSwapUint32 CompareAndSwapUint64 CompareAndSwapUintptr OrInt32 OrInt64 OrUint32 OrUint64
		OrUintptr StoreInt32 StoreInt64 StoreUint32 StoreUint64 StoreUintptr SwapInt32 SwapInt64 SwapUint32 SwapUint64
		SwapUintptr`: "atomic(a)",
		`CompareAndSwapPointer StorePointer SwapPointer Pointer.CompareAndSwap Pointer.Store Pointer.Swap
		Value.CompareAndSwap Value.Store Value.Swap`: "atomic(a); keep(a, b | c); r = *a",

		"LoadInt32 LoadInt64 LoadUint32 LoadUint64 LoadUintptr": library.Pure,
		"LoadPointer Pointer.Load Value.Load":                   "r = *a",
	},
}

// These call the operating system, or hooks that the standard library sets for itself.
var system = library.Table{
	"os": {"File.readFrom File.wrapErr File.write ReadFile WriteFile": library.Pure},
	"time": {
		"Location.get":       "r = a",
		"AfterFunc":          "b(); r = fresh()",
		"NewTicker NewTimer": "r = fresh()",
	},
	// The variables of package color hold these functions.
	"image/color": {
		"AlphaModel.Convert":   `r = call("image/color", "alphaModel", b)`,
		"Alpha16Model.Convert": `r = call("image/color", "alpha16Model", b)`,
		"CMYKModel.Convert":    `r = call("image/color", "cmykModel", b)`,
		"GrayModel.Convert":    `r = call("image/color", "grayModel", b)`,
		"Gray16Model.Convert":  `r = call("image/color", "gray16Model", b)`,
		"NRGBAModel.Convert":   `r = call("image/color", "nrgbaModel", b)`,
		"NRGBA64Model.Convert": `r = call("image/color", "nrgba64Model", b)`,
		"RGBAModel.Convert":    `r = call("image/color", "rgbaModel", b)`,
		"RGBA64Model.Convert":  `r = call("image/color", "rgba64Model", b)`,
	},
}

// casts lists the functions that use unsafe only to give memory another type, which a summary follows.
var casts = map[string][]string{
	"errors":               {"joinError.Error"},
	"internal/strconv":     {"float32bits", "float32frombits", "float64bits", "float64frombits"},
	"internal/stringslite": {"Clone"},
	"log/slog":             {"GroupValue", "StringValue", "Value.Group", "Value.group", "Value.str"},
	"math":                 {"Float32bits", "Float32frombits", "Float64bits", "Float64frombits"},
	"os":                   {"File.WriteString"},
	"slices":               {"overlaps"},
	"strings":              {"Builder.String", "Builder.copyCheck"},
}
