package derive

import (
	"strings"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
)

// An exception lets the models of some functions leave out the facts that match a pattern.
type exception struct {
	pkg, idents string
	facts       string
	reason      string
}

func (e exception) names() (names []ir.Name) {
	for ident := range strings.FieldsSeq(e.idents) {
		names = append(names, ir.Name{Pkg: e.pkg, Ident: ident})
	}
	return names
}

const (
	reflects    = `.* escapes to (reflect|internal/reflectlite)\.ValueOf`
	runInstead  = "reflect cannot be followed, so TestModelsCoverRuns runs it"
	loggerLocks = "a logger locks its output, whose methods count as called where the logger is made"
	handlerLock = "a handler must be safe on any goroutine, and its methods count as called where the logger is made"
)

var exceptions = []exception{
	{"encoding/binary", "Append Decode Encode Read Size Write", reflects, runInstead},
	{"errors", "As", reflects, runInstead},
	{"fmt", "Sscan Sscanf Sscanln", reflects, runInstead},
	{"sort", "Slice SliceIsSorted SliceStable", reflects, runInstead},

	{"log", "Fatal Fatalf Fatalln Panic Panicf Panicln Print Printf Println", `is unknown: calls l\.out\.Write .*`, loggerLocks},
	{"log", `Logger.Fatal Logger.Fatalf Logger.Fatalln Logger.Output Logger.Panic Logger.Panicf Logger.Panicln Logger.Print
		Logger.Printf Logger.Println`, `writes a|.* a\.out\.Write.*`, loggerLocks},
	{"log/slog", "Debug DebugContext Error ErrorContext Info InfoContext Log LogAttrs Warn WarnContext With",
		`is unknown: calls (Handler\(…\)|l\.handler)\..*`, handlerLock},
	{"log/slog", `Logger.Debug Logger.DebugContext Logger.Enabled Logger.Error Logger.ErrorContext Logger.Info Logger.InfoContext
		Logger.Log Logger.LogAttrs Logger.Warn Logger.WarnContext Logger.With Logger.WithGroup`, `.*a\.handler\..*`, handlerLock},
	{"log/slog", `JSONHandler.Enabled JSONHandler.Handle JSONHandler.WithAttrs JSONHandler.WithGroup
		TextHandler.Enabled TextHandler.Handle TextHandler.WithAttrs TextHandler.WithGroup`, `.*`,
		"it locks its output; its options count as called where it is made, and an attribute as printed where that is"},

	{"image/draw", "Draw DrawMask", `(writes|assigns) a`, "it writes the pixels of the image types that it knows, as their Set does"},
	{"math/rand", "Read Shuffle", `is unknown: calls (r\.)?src\.Int63 .*`, "the global source is the runtime's, or has a lock"},
	{"math/rand/v2", "Shuffle", `is unknown: calls r\.src\.Uint64 .*`, "the global source is the runtime's"},
	{"os", "File.ReadFrom", `b\.WriteTo:a reaches a.*`, "a File locks itself, so the model hands over io.Discard in its place"},
	{"os", "File.ReadFrom File.Write File.WriteString", `is unknown: calls a func or interface in \.`,
		"it may return os.ErrInvalid, a plain error whose type the solver cannot see"},
	{"slices", "Grow", `(writes|assigns) a`, "it appends only to a slice that has no room, as TestModelsCoverRuns shows"},
	{"strings", "Replacer.Replace Replacer.WriteString", `(writes|assigns) a|.*a\.r\..*`,
		"a sync.Once sets a.r, to a type of the package's that changes nothing"},
	{"sync", "WaitGroup.Add WaitGroup.Done WaitGroup.Go WaitGroup.Wait", `writes a|keeps . in a goroutine`,
		"it is atomic, and the model's wait leaves it to exclusive systems"},
}

const byOnce = "a sync.Once sets it"

// guarded says why it is no race that a function assigns to each of these package variables.
var guarded = map[string]string{
	"crc32.archIeeeTable8":         byOnce,
	"crc32.castagnoliSSE42TableK1": byOnce,
	"crc32.castagnoliSSE42TableK2": byOnce,
	"crc32.castagnoliTable":        byOnce,
	"crc32.castagnoliTable8":       byOnce,
	"crc32.ieeeTable8":             byOnce,
	"crc32.updateCastagnoli":       byOnce,
	"crc32.updateIEEE":             byOnce,
	"crc64.slicing8TableECMA":      byOnce,
	"crc64.slicing8TableISO":       byOnce,
	"rand.globalRandGenerator":     "its source has a lock",
	"regexp.arrayNoInts":           "it has no elements",
	"syntax.aliases":               byOnce,
	"syntax.categoryAliases":       byOnce,
	"time.unnamedFixedZones":       byOnce,
	"time.zoneinfo":                byOnce,
}

// standIns gives the types that a hidden type or a variable stands for.
var standIns = map[string][]string{
	"fmt.State":               {"fmt.pp"},
	"io.Discard":              {"io.discard"},
	"log/slog.DiscardHandler": {"log/slog.discardHandler"},
	"math/rand.Source":        {"math/rand.rngSource"},
	"hash.Hash": strings.Fields(`crypto/internal/fips140/sha256.Digest crypto/md5.digest crypto/sha1.digest hash/adler32.digest
		hash/crc32.digest hash/crc64.digest hash/fnv.sum32 hash/fnv.sum32a hash/fnv.sum64 hash/fnv.sum64a hash/fnv.sum128 hash/fnv.sum128a`),
}

// returnedOnly lists the hidden types and variables whose methods are compared only as those of
// a function's result, as an error's are. No function returns the last two, which share their model.
var returnedOnly = strings.Fields(`image.Image image/color.Model image/color.AlphaModel image/color.Alpha16Model
	image/color.CMYKModel image/color.GrayModel image/color.Gray16Model image/color.NRGBAModel image/color.NRGBA64Model
	image/color.RGBAModel image/color.RGBA64Model image/color.NYCbCrAModel image/color.YCbCrModel`)
