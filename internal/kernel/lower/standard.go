package lower

import (
	"go/types"
	"regexp"

	"github.com/ecsgen/ecsgen/internal/kernel/ir"
)

// settled matches, for each package, the functions whose results no release may change
// and no machine computes otherwise. They are inlined with no guard.
var settled = map[string]*regexp.Regexp{
	ir.NumPath:    regexp.MustCompile(``),
	"cmp":         regexp.MustCompile(`^(Compare|Less|Or|isNaN)$`),
	"image":       regexp.MustCompile(`^(Pt|Rect|Point\..*|Rectangle\..*)$`),
	"image/color": regexp.MustCompile(`^(N?RGBA|Alpha|Gray)\d*\.RGBA$`),
	"math":        regexp.MustCompile(`^(Dim|[Ff]rexp|[Ll]dexp|Modf|normalize|[Rr]emainder)$`),
	"math/bits":   regexp.MustCompile(`^((Add|Mul|Sub)(32|64)|(LeadingZeros|ReverseBytes|RotateLeft)(8|16|32|64))$`),
	"slices":      regexp.MustCompile(`^((Contains|Index)(Func)?|All|Backward|Equal|Max|Min|Values)$`),
	"time":        regexp.MustCompile(`^(Duration\..*|lessThanHalf)$`),
}

// NeedsNoGuard reports whether a kernel takes from a package only what cannot change.
func NeedsNoGuard(path string) bool { return settled[path] != nil }

func isSettled(f *types.Func) bool {
	return NeedsNoGuard(f.Pkg().Path()) && settled[f.Pkg().Path()].MatchString(nameOf(f))
}
