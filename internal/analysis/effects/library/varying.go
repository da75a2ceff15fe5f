package library

import (
	"slices"
	"strings"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
	"github.com/ecsgen/ecsgen/internal/model"
)

// This file says which of the standard library's results differ between runs or
// machines. It also covers functions that have no model, as an exclusive system or
// an initialiser may call those.

// NumPath is the package whose functions give the same bits everywhere.
const NumPath = model.Module + "/runtime/num"

// A Variance says how a function's result varies.
type Variance struct {
	Kind   ir.Kind // Varying or Platform
	Text   string  // as a verb phrase
	Remedy string
	// Tolerated is set if a schedule that is deterministic with no level only warns of it.
	Tolerated bool
	// Replacement is the function of [NumPath] that takes its place, if there is one.
	Replacement string
}

const (
	useWorld    = "use ecs.Time, *ecs.Rand or a resource"
	gonum       = "gonum.org/v1/gonum"
	useResource = "have main put what is needed in a resource"
)

func betweenRuns(text, remedy string) Variance {
	return Variance{Kind: ir.Varying, Text: text, Remedy: remedy}
}

func betweenMachines(text, remedy string) Variance {
	return Variance{Kind: ir.Platform, Text: text, Remedy: remedy, Tolerated: true}
}

var (
	hashesAtRandom = betweenRuns("hashes with a random seed", "use hash/fnv")
	runsAssembly   = betweenMachines("runs assembly, whose last bits differ between machines", "write the loop in Go")
	asksProcess    = betweenRuns("asks about the process", useResource)
	asksMachine    = betweenMachines("asks about the machine", useResource)
	refusedMachine = Variance{Kind: ir.Platform, Text: "asks the operating system", Remedy: useResource}
)

// variances has lists of names as its inner keys, in which "*" stands for a whole package.
var variances = map[string]map[string]Variance{
	gonum + "/graph/iterator":    {"mapIter.next": betweenRuns("ranges over a map", "sort the nodes or edges first")},
	gonum + "/internal/asm/f64":  {"*": runsAssembly},
	gonum + "/internal/asm/f32":  {"*": runsAssembly},
	gonum + "/internal/asm/c128": {"*": runsAssembly},
	gonum + "/internal/asm/c64":  {"*": runsAssembly},

	"hash/maphash": {
		"MakeSeed": betweenRuns("makes a random seed", "use hash/fnv"),
		"Bytes Comparable String Hash.Seed Hash.Sum Hash.Sum64": hashesAtRandom,
	},
	"crypto/rand":  {"*": betweenRuns("uses the system's random numbers", useWorld)},
	"math/rand":    {"Rand.ExpFloat64 Rand.NormFloat64 NewZipf Zipf.Uint64": drawsWithMath},
	"math/rand/v2": {"Rand.ExpFloat64 Rand.NormFloat64 NewZipf Zipf.Uint64": drawsWithMath},
	"os": {
		"Getpid Getppid":          betweenRuns("asks for the process id", useResource),
		"Environ ExpandEnv Getwd": asksProcess,
		"Executable Getegid Geteuid Getgid Getpagesize Getuid Hostname": asksMachine,
	},
	"expvar":  {"Do Get": asksProcess},
	"os/user": {"Current": asksMachine},
	"net":     {"InterfaceAddrs Interfaces": asksMachine},
	"syscall": {
		"Getpid Getppid Gettid":  betweenRuns("asks for the process id", useResource),
		"Getrusage Gettimeofday": betweenRuns("reads the clock", useWorld),
	},
	"runtime": {
		"GOMAXPROCS ReadMemStats Stack": asksProcess,
		"NumCPU":                        refusedMachine,
		"Version":                       asksMachine,
	},
	"runtime/debug":   {"ReadGCStats Stack": asksProcess},
	"runtime/metrics": {"Read": asksProcess},
	"reflect": {
		"Value.MapKeys Value.MapRange":   betweenRuns("ranges over a map", "range over slices.Sorted(maps.Keys(m))"),
		"Value.Pointer Value.UnsafeAddr": betweenRuns("takes an address as a number", "use an ecs.Entity or an index"),
	},
	"weak": {"Pointer.Value": betweenRuns("asks whether memory has been collected", "keep an ordinary pointer")},
	"time": {"LoadLocation": refusedMachine},
	"path/filepath": {
		"Clean Dir FromSlash IsAbs Join Rel": betweenMachines("handles paths as the operating system does", "use package path"),
	},
}

var drawsWithMath = betweenMachines("draws numbers whose last bits differ between machines", "use the methods of *ecs.Rand")

// Any function of these packages that is not listed has assembly for some processors,
// or multiplies and adds, or calls one that does.
var exactFunctions = map[string][]string{
	"math": strings.Fields(`Abs Ceil Copysign Dim FMA Float32bits Float32frombits Float64bits Float64frombits Floor Frexp Ilogb
		Inf IsInf IsNaN Ldexp Logb Max Min Mod Modf NaN Nextafter Nextafter32 Pow10 Remainder Round RoundToEven Signbit Sqrt Trunc`),
	"math/cmplx": strings.Fields("Conj Inf IsInf IsNaN NaN"),
}

var numFunctions = strings.Fields("Sin Cos Sincos Tan Asin Acos Atan Atan2 Exp Exp2 Log Log2 Pow Hypot Tanh")

// VarianceOf says how the result of fn varies, if this file knows that it does.
// It then overrides what fn's model says of that.
func VarianceOf(fn ir.Name) (Variance, bool) {
	if exact, ok := exactFunctions[fn.Pkg]; ok && !slices.Contains(exact, fn.Ident) {
		v := betweenMachines("computes a result whose last bits differ between machines", "build it from the functions of runtime/num")
		if fn.Pkg == "math" && slices.Contains(numFunctions, fn.Ident) {
			v.Remedy, v.Replacement = "use num."+fn.Ident+", from runtime/num", fn.Ident
		}
		return v, true
	}
	for idents, v := range variances[fn.Pkg] {
		if idents == "*" || slices.Contains(strings.Fields(idents), fn.Ident) {
			return v, true
		}
	}
	return Variance{}, false
}

// SteadyAtStart reports whether fn, though a system may not call it, gives an
// initialiser only the program's inputs: nothing races with its atomics yet,
// and files and the environment are the user's to keep the same.
func SteadyAtStart(fn ir.Name) bool {
	return fn.Pkg == "sync/atomic" || fn.Pkg == "os" && !strings.HasSuffix(fn.Ident, "pid")
}

// IsPlatformValue reports whether a constant or variable differs between 64-bit platforms.
func IsPlatformValue(name ir.Name) bool {
	idents := map[string]string{
		"runtime": "GOARCH GOOS", "os": "DevNull PathListSeparator PathSeparator",
		"path/filepath": "ListSeparator Separator", "encoding/binary": "NativeEndian",
	}[name.Pkg]
	return name.Pkg == "golang.org/x/sys/cpu" || slices.Contains(strings.Fields(idents), name.Ident)
}

// A ZoneRole says what a function of package time has to do with the local time zone.
type ZoneRole uint8

// The roles.
const (
	MayShowZone ZoneRole = iota // its result may depend on the zone of a time that it is given
	SetsZone                    // it returns a time in the local zone
	KeepsZone                   // it returns a time in its receiver's zone, and does not look at that
	IgnoresZone
)

// ZoneRoleOf returns the role of any function.
func ZoneRoleOf(fn ir.Name) ZoneRole {
	if fn.Pkg != "time" {
		return MayShowZone
	}
	switch strings.TrimPrefix(fn.Ident, "Time") {
	case "Unix", "UnixMicro", "UnixMilli", ".Local":
		return SetsZone
	case ".Add", ".Round", ".Truncate":
		return KeepsZone
	case ".After", ".Before", ".Compare", ".Equal", ".In", ".IsZero", ".Nanosecond", ".Sub", ".UTC", ".Unix", ".UnixMicro", ".UnixMilli", ".UnixNano":
		return IgnoresZone
	}
	return MayShowZone
}

// A FloatRole says what a function that the compiler inlines does with products.
type FloatRole uint8

// The roles.
const (
	Rounds     FloatRole = iota
	Adds                 // it adds or subtracts its two arguments
	Multiplies           // it returns a product
	Passes               // it returns its argument, signs aside
	Picks                // it returns an element of its argument
)

// FloatRoleOf returns the role of a library function.
func FloatRoleOf(fn ir.Name) FloatRole {
	switch fn {
	case ir.Name{Pkg: "math", Ident: "Dim"}:
		return Adds
	case ir.Name{Pkg: "math", Ident: "Pow10"}:
		return Multiplies
	case ir.Name{Pkg: "math/cmplx", Ident: "Conj"}:
		return Passes
	case ir.Name{Pkg: "slices", Ident: "Max"}, ir.Name{Pkg: "slices", Ident: "Min"}:
		return Picks
	}
	return Rounds
}

// ComparesTotally reports whether fn is a three-way comparison that orders any two values that differ.
func ComparesTotally(fn ir.Name) bool {
	return fn.Ident == "Compare" && slices.Contains([]string{"bytes", "cmp", "slices", "strings"}, fn.Pkg) ||
		fn == ir.Name{Pkg: model.EntityPath, Ident: "Entity.Compare"}
}

// CallsPerEntry reports whether fn calls a func for each entry of a map, in no
// order, and does nothing else that could show the order.
func CallsPerEntry(fn ir.Name) bool {
	return fn.Pkg == "maps" && (fn.Ident == "DeleteFunc" || fn.Ident == "EqualFunc")
}
