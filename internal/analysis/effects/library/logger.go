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
	return isLogging(fn) && (strings.HasPrefix(fn.Ident, "New") || strings.HasSuffix(fn.Ident, "SetOutput"))
}

func isLogging(fn ir.Name) bool { return fn.Pkg == "log" || fn.Pkg == "log/slog" }

var logVerbs = strings.Fields("Debug Error Fatal Info Log Output Panic Print Warn")

// Logs reports whether fn prints through a logger.
func Logs(fn ir.Name) bool {
	verb := strings.TrimPrefix(fn.Ident, "Logger.")
	return isLogging(fn) && !strings.Contains(verb, ".") &&
		slices.ContainsFunc(logVerbs, func(prefix string) bool { return strings.HasPrefix(verb, prefix) })
}
