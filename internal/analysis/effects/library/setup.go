package library

import "github.com/ecsgen/ecsgen/internal/analysis/effects/ir"

// Set-up code and exclusive systems are not followed into the standard library's source. What
// matters of their calls is which results refer to the arguments, and these models say that.

// A wrapper is made to hold the stream that it is given, and also the one that that holds. So to
// write to the first is to write to each in the chain.
const (
	writerChain = "s = a | unbox(a).w | unbox(a).wr; "
	readerChain = "s = a | unbox(a).r | unbox(a).rd; "
	wrapsWriter = writerChain + "r = fresh(v{w: s})"
	wrapsReader = readerChain + "r = fresh(v{r: s})"
	passesOn    = "a.w.Write(fresh())"
	// An encoder is a writer of an unexported type.
	encodesTo = writerChain + `r = hidden("encoder", fresh(v{w: s}))`
)

var setUpModels = Index(Table{
	"log":            {"SetOutput": "a.Write(fresh())", "Logger.SetOutput": "b.Write(fresh())"},
	logrus:           {"SetOutput": "a.Write(fresh())", "Logger.SetOutput": "b.Write(fresh())"},
	zerolog:          {"New": "a.Write(fresh())", "Logger.Output": "b.Write(fresh())", "ConsoleWriter.Write": `field(a, "Out").Write(fresh())`},
	zerolog + "/log": {"Output": "a.Write(fresh())"},
	zapcore:          {"NewCore": "b.Write(fresh())", "AddSync": "r = a"},
	// The result stands for each of the streams.
	"io": {"MultiReader MultiWriter": "r = *a", "LimitReader NopCloser": "r = a", "TeeReader": "r = a | b"},
	"bufio": {
		"NewWriter NewWriterSize": writerChain + "r = fresh(v{wr: s})",
		"NewReader NewReaderSize": readerChain + "r = fresh(v{rd: s})",
		"NewScanner":              wrapsReader,
		"NewReadWriter":           "r = fresh(v{Reader: a, Writer: b})",
		"Writer.Write":            "write(a); a.wr.Write(fresh())",
	},
	"compress/gzip":  {"NewWriter NewWriterLevel": wrapsWriter, "NewReader": wrapsReader, "Writer.Write": passesOn},
	"compress/zlib":  {"NewWriter NewWriterLevel NewWriterLevelDict": wrapsWriter, "Writer.Write": passesOn},
	"compress/flate": {"NewWriter NewWriterDict": writerChain + "r = fresh(v{w: s, d: v{w: fresh(v{writer: s})}})", "Writer.Write": passesOn},
	"compress/lzw":   {"NewWriter": encodesTo},
	"archive/tar":    {"NewWriter": wrapsWriter, "NewReader": wrapsReader, "Writer.Write": passesOn},
	"encoding/csv": {
		"NewWriter": writerChain + "r = fresh(v{w: fresh(v{wr: s})})",
		"NewReader": readerChain + "r = fresh(v{r: fresh(v{rd: s})})",
	},
	"encoding/json":          {"NewEncoder": wrapsWriter, "NewDecoder": wrapsReader},
	"encoding/json/jsontext": {"NewEncoder": wrapsWriter, "NewDecoder": wrapsReader},
	"encoding/gob":           {"NewEncoder": wrapsWriter, "NewDecoder": wrapsReader},
	"encoding/xml":           {"NewEncoder": writerChain + "r = fresh(v{p: v{w: fresh(v{wr: s})}})", "NewDecoder": wrapsReader},
	"encoding/hex":           {"Dumper NewEncoder": encodesTo},
	"encoding/base32":        {"NewEncoder": `r = call("encoding/hex", "NewEncoder", b)`},
	"encoding/base64":        {"NewEncoder": `r = call("encoding/hex", "NewEncoder", b)`},
	"":                       {"encoder.Write": passesOn},
	"time":                   {"Timer.Stop": `waits("stops a timer")`},
	"context": {
		"AfterFunc":     `starts("starts a goroutine", b); r = func() { waits("calls off a func") }`,
		"WithValue":     valueContext,
		"Context.Value": contextValue,

		"WithCancel WithCancelCause WithDeadline WithDeadlineCause WithTimeout WithTimeoutCause WithoutCancel": "r = " + childContext,
	},
})

// FindForSetUp returns such a model, of a function that [Find] has none for.
func FindForSetUp(fn ir.Name) (Model, bool) {
	m, ok := setUpModels[fn]
	return m, ok
}
