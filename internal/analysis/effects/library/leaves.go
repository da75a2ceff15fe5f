package library

import (
	"maps"
	"slices"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
)

// The leaves are where the standard library's source cannot be followed. Like that source, they
// serve only the code of systems that are not exclusive. Most are exported, as those do not
// change from one Go to the next.
var leaves = Index(reflectionLeaves, numberLeaves, systemLeaves, runtimeLeaves, contractModels)

// FindLeaf returns the model of a leaf.
func FindLeaf(name ir.Name) (Model, bool) {
	m, ok := leaves[name]
	return m, ok
}

// LeafNames returns the names of the leaves, in order.
func LeafNames() []ir.Name { return slices.SortedFunc(maps.Keys(leaves), ir.Name.Compare) }

// OwnPool stands for a sync.Pool of the standard library's, which leaves nothing of its caller's in one.
var OwnPool = ir.Name{Ident: "pool"}

// NeverWritten reports whether a variable of the standard library only seems to be written: it
// has no elements, or is never the buffered stream that package bufio asserts that it may be.
func NeverWritten(variable ir.Name) bool {
	ident, ok := map[string]string{"crypto/rand": "Reader", "io": "Discard", "regexp": "arrayNoInts"}[variable.Pkg]
	return ok && ident == variable.Ident
}

// HidesMapOrder reports whether fn, though it ranges over a map, gives the same result in any order.
func HidesMapOrder(fn ir.Name) bool {
	return map[string]string{"encoding/pem": "Encode", "flag": "sortFlags", "mime": "ParseMediaType", "net/url": "Values.Encode"}[fn.Pkg] == fn.Ident
}

const (
	systemRandom = `varies("uses the system's random numbers"); `
	asksRuntime  = `varies("asks about the process"); r = fresh(); `
	childContext = `hidden("context.Context", v{parent: a})`
	valueContext = `r = hidden("context.Context", v{parent: a, val: c})`
	network      = `waits("uses the network")`
)

// These are assembly, or are part of the runtime, or talk to it.
var runtimeLeaves = Table{
	"": {"pool.Get": `r = hidden("item", fresh())`, "pool.Put": Pure},

	"crypto/internal/boring/sig":     {"BoringCrypto FIPSOnly StandardCrypto": Pure},
	"crypto/internal/fips140":        {"CAST PCT RecordApproved RecordNonApproved": Pure},
	"crypto/internal/fips140/drbg":   {"Read": systemRandom + writesA},
	"crypto/internal/fips140/subtle": {"XORBytes": writesA},
	"crypto/fips140":                 {"Enabled Enforced": Pure},
	"crypto/rand": {
		"Read":        writesA,
		"Reader.Read": "write(b)",
		"Text":        Pure,
	},
	"internal/abi":         {"NoEscape": "r = a", "EscapeNonString": Pure},
	"internal/bytealg":     {"Compare CompareString Count CountString Equal Index IndexByte IndexByteString IndexString": Pure, "MakeNoZero": makes},
	"internal/chacha8rand": {"block": "write(b)"},
	// A setting is the same for a whole run, unless the program changes it.
	"internal/godebug": {"Setting.IncNonDefault Setting.Name Setting.Value": Pure},
	"weak":             {"Make": "r = v{u: a}", "Pointer.Value": `r = field(a, "u")`},

	"context": {
		"WithValue":                  valueContext,
		"WithoutCancel":              "r = " + childContext,
		"WithCancel WithCancelCause": "r = " + childContext + "; r2 = func() {}",
		"WithDeadline WithDeadlineCause WithTimeout WithTimeoutCause": readsClock + "; r = " + childContext + "; r2 = func() {}",
		"Cause":     "r = " + childContext + ".Err()",
		"AfterFunc": `starts("starts a goroutine", b)`,
	},
	"runtime": {
		"Caller Func.FileLine Func.Name FuncForPC GC GOMAXPROCS GOROOT Version": makes,

		"CallersFrames":               makes,
		"Callers":                     asksRuntime + "write(b)",
		"Frames.Next":                 writesA,
		"Func.Entry NumCgoCall":       asksRuntime,
		"ReadMemStats Stack":          writesA,
		"Error.Error":                 Pure,
		"LockOSThread UnlockOSThread": Pure,
	},
	"runtime/debug": {
		"FreeOSMemory PrintStack ReadBuildInfo Stack": makes,
		"SetGCPercent SetMemoryLimit":                 asksRuntime,
		"ReadGCStats":                                 "write(a, a.Pause, a.PauseEnd, a.PauseQuantiles)",
	},
	"runtime/metrics": {"Read": `write(a, field(a.Value, "pointer"))`},
	"runtime/trace": {
		"Log Region.End StartRegion Task.End": makes,

		"IsEnabled":  asksRuntime,
		"Logf":       "format(*d)",
		"NewTask":    "r = " + childContext + "; r2 = fresh()",
		"WithRegion": "c()",
	},
	"runtime/pprof": {
		"Label Labels SetGoroutineLabels": Pure,

		"Do":         "c(" + childContext + ")",
		"ForLabels":  "b()",
		"WithLabels": "r = " + childContext,
	},
}

// A File and a connection lock themselves. To write to one gives nothing back to the world, and to read varies.
var systemLeaves = Table{
	"os": {
		`Chmod Chown Chtimes Create File.Chmod File.Chown File.Close File.Name File.SetDeadline File.SetReadDeadline File.SetWriteDeadline
		File.Sync File.Truncate File.WriteAt Lchown Link Mkdir MkdirAll Remove RemoveAll Rename Root.Chmod Root.Chown Root.Chtimes Root.Close Root.Lchown Root.Link Root.Symlink
		Root.Create Root.Mkdir
		Root.MkdirAll Root.Name Root.Remove Root.RemoveAll Root.Rename Root.WriteFile Symlink Truncate`: makes,

		`CreateTemp Environ Executable ExpandEnv File.Fd File.Readdirnames File.Seek Getegid Geteuid Getgid Getgroups Getpagesize Getpid Getppid
		Getuid Getwd Hostname MkdirTemp Open OpenFile OpenInRoot OpenRoot Readlink Root.Open Root.OpenFile Root.OpenRoot Root.ReadFile
		Root.Readlink SameFile TempDir UserCacheDir UserConfigDir UserHomeDir`: readsOS,

		"Chdir Clearenv Setenv Unsetenv":            `varies("changes the process")`,
		"File.Stat Lstat Root.Lstat Root.Stat Stat": `varies("asks the operating system"); r = hidden("io/fs.FileInfo", nil)`,
		"File.Readdir":          `varies("asks the operating system"); r = fresh(hidden("io/fs.FileInfo", nil))`,
		"File.ReadDir ReadDir":  `varies("asks the operating system"); r = fresh(hidden("io/fs.DirEntry", nil))`,
		"File.Read File.ReadAt": `varies("asks the operating system"); write(b)`,
		"File.WriteTo":          `varies("asks the operating system"); n, r2 = b.Write(fresh()); n, r2 = having(b, "ReadFrom").ReadFrom(hidden("io/fs.File", nil))`,
		"DirFS Root.FS":         `r = hidden("io/fs.FS", nil)`,
		"IsExist IsNotExist IsPermission IsTimeout": Pure,
	},
	"time": {"Ticker.Reset Ticker.Stop": Pure, "Timer.Reset Timer.Stop": readsClock},
	// No model ties what a logger writes to the code that logs, unless set-up code gave it its output.
	"log":      {"Logger.SetOutput SetOutput": `waits("redirects a logger")`, "Logger.Writer Writer": `waits("takes a logger's writer from under its lock")`},
	"log/slog": {"SetDefault": `waits("redirects a logger")`},
	// The source has no body for it, and names the one to use.
	"mime/multipart": {"readMIMEHeader": `r, r2 = call("net/textproto", "readMIMEHeader", a)`},
	// The source looks in a table of them, and these are the two that it starts with.
	"archive/zip": {
		"compressor":          `r = func(w) { w.Write(fresh()); r = hidden("stream", fresh(v{w: w})) }`,
		"Reader.decompressor": `r = call("archive/zip", "decompressor")`,
		"Writer.compressor":   `r = call("archive/zip", "compressor")`,
		"decompressor":        `r = func(x) { x.Read(fresh()); having(x, "ReadByte").ReadByte(); r = hidden("reader", fresh(v{r: x})) }`,
	},
	// It has none of these, but code that asks a writer for them would be refused.
	"io": {"Discard.Close Discard.Flush Discard.Sync Discard.WriteByte Discard.WriteRune": Pure},
	// The variable holds a value of this type.
	"image/draw": {"FloydSteinberg.Draw": `call("image/draw", "floydSteinberg.Draw", nil, b, c, d, e)`},
	"syscall":    {"Errno.Error Errno.Is Errno.Temporary Errno.Timeout": Pure},
	"net": {
		`conn.Close conn.SetDeadline conn.SetReadDeadline conn.SetWriteDeadline conn.Write
		UDPConn.WriteTo UDPConn.WriteToUDP UDPConn.WriteToUDPAddrPort`: Pure,
		"conn.Read UDPConn.ReadFrom UDPConn.ReadFromUDP UDPConn.ReadFromUDPAddrPort": readsNetwork,
		"conn.LocalAddr conn.RemoteAddr":                                             netAddress,

		`Dialer.DialContext ListenConfig.Listen ListenConfig.ListenPacket Resolver.internetAddrList Resolver.lookupIPAddr
		Resolver.lookupHost Resolver.lookup`: network,
	},
	// These would be refused all the same, but only after a long search.
	"net/http":   {"Client.do ListenAndServe ListenAndServeTLS Server.ListenAndServe Server.ListenAndServeTLS Server.Serve Server.ServeTLS Transport.RoundTrip": network},
	"crypto/tls": {"Conn.Handshake Conn.HandshakeContext Conn.Read Conn.Write Conn.Close": network},
	"os/exec":    {"Cmd.Start": `waits("starts a process")`},
	// The tables come from the system's files.
	"mime": {"ExtensionsByType TypeByExtension": readsOS},
	"embed": {
		"FS.Open":     `r = hidden("reader", fresh())`,
		"FS.ReadDir":  `r = fresh(hidden("io/fs.DirEntry", nil))`,
		"FS.ReadFile": makes,
	},
	// This one gives the same bytes in every run.
	"": {
		"reader.Close":   Pure,
		"reader.Read":    "write(a, b)",
		"reader.ReadAt":  "write(b)",
		"reader.ReadDir": `write(a); r = fresh(hidden("io/fs.DirEntry", nil))`,
		"reader.Seek":    writesA,
		"reader.Stat":    `r = hidden("io/fs.FileInfo", nil)`,
	},
}
