package library

import (
	"slices"
	"strings"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
)

// A logger is made in one place and used in another, and no model joins the two. So
// the code that makes one is taken to log at once, to learn what its writer or handler
// writes, and whatever logs is taken to write all of that.

// SetsUpLogger reports whether fn gives a logger its writer or handler.
func SetsUpLogger(fn ir.Name) bool {
	return isLogging(fn) && (strings.HasPrefix(fn.Ident, "New") && fn.Pkg != logrus || strings.HasSuffix(fn.Ident, "SetOutput"))
}

func isLogging(fn ir.Name) bool { return fn.Pkg == "log" || fn.Pkg == "log/slog" || fn.Pkg == logrus }

var logVerbs = strings.Fields("Debug Error Fatal Info Log Output Panic Print Trace Warn")

// Logs reports whether fn prints through a logger.
func Logs(fn ir.Name) bool {
	verb := strings.TrimPrefix(strings.TrimPrefix(fn.Ident, "Logger."), "Entry.")
	return isLogging(fn) && !strings.Contains(verb, ".") &&
		slices.ContainsFunc(logVerbs, func(prefix string) bool { return strings.HasPrefix(verb, prefix) })
}

const (
	logrus  = "github.com/sirupsen/logrus"
	zerolog = "github.com/rs/zerolog"
	zap     = "go.uber.org/zap"
	zapcore = zap + "/zapcore"
)

// HidesLock reports whether fn belongs to a library whose loggers lock their writer, the field Out, in assumed code.
func HidesLock(fn ir.Name) bool { return fn.Pkg == logrus }

// A BareLogger is a library whose loggers, unlike the standard ones, take no lock around their writer.
type BareLogger struct {
	Name    string
	Wrapper string // the func that gives a writer a lock
}

var (
	bareZerolog = BareLogger{"zerolog", "zerolog.SyncWriter"}
	bareZap     = BareLogger{"zap", "zapcore.Lock"}
)

// SetsUpBareLogger returns the library, if fn gives such a logger its writer.
func SetsUpBareLogger(fn ir.Name) (BareLogger, bool) {
	if fn.Pkg == zerolog || fn.Pkg == zerolog+"/log" {
		return bareZerolog, fn.Ident == "New" || strings.HasSuffix(fn.Ident, "Output")
	}
	return bareZap, fn == ir.Name{Pkg: zapcore, Ident: "NewCore"}
}

// LogsBare returns the library, if fn prints through such a logger.
func LogsBare(fn ir.Name) (BareLogger, bool) {
	verb := fn.Ident[strings.IndexByte(fn.Ident, '.')+1:]
	startsWith := func(verbs ...string) bool {
		return slices.ContainsFunc(verbs, func(prefix string) bool { return strings.HasPrefix(verb, prefix) })
	}
	switch fn.Pkg {
	case zerolog, zerolog + "/log":
		return bareZerolog, startsWith("Msg", "Print", "Send")
	case zap:
		return bareZap, strings.Contains(fn.Ident, "Logger.") && (startsWith(logVerbs...) || startsWith("DPanic"))
	}
	return bareZap, fn == ir.Name{Pkg: zapcore, Ident: "CheckedEntry.Write"}
}
