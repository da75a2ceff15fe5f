package driver

import (
	"fmt"
	"strings"

	"github.com/ecsgen/ecsgen/internal/kernel/ir"
	"github.com/ecsgen/ecsgen/internal/kernel/vectorize"
	"github.com/ecsgen/ecsgen/internal/model"
	"github.com/ecsgen/ecsgen/templates"
)

// leastGain is the estimate from which simd=auto takes a kernel. It leaves room for the estimate to be wrong.
const leastGain = 1.5

// drawback says why simd=auto does without a kernel that it could have, or returns "".
func drawback(pkg *model.Package, k *ir.Kernel) string {
	if len(targets(pkg)) == 0 {
		return "a package that uses cgo may hold no assembly"
	}
	for _, source := range k.Origin.Sources {
		if l := source.Library; l != nil && l.Release == "" {
			return l.Package + " is replaced or vendored, so a built program would need its source on disk"
		}
	}
	if gain := vectorize.Gain(k); gain < leastGain {
		return fmt.Sprintf("its kernel would not pay, at an estimated %.1f times the speed", gain)
	}
	return ""
}

// explainSIMD says whether a system is vectorised, and why. With full set it shows the kernel.
func (r *run) explainSIMD(u *unit, sys *model.System, full bool) string {
	k := templates.Input{Kernels: u.kernels}.KernelOf(sys)
	shows := fmt.Sprintf("\"ecsgen explain %s %s\"", sys.Name.Ident, u.Path)
	switch {
	case !u.Editable && sys.AutoSIMD:
		return "vectorised if that pays; in its own module, " + shows + " tells"
	case !u.Editable && !sys.SIMD:
		return "not vectorised: it has no simd option"
	case k == nil && u.Editable:
		return r.explainPlain(u, sys)
	}
	verdict := "vectorised"
	if sys.AutoSIMD {
		verdict += fmt.Sprintf(" by simd=auto, at an estimated %.1f times the speed", vectorize.Gain(k))
	}
	switch {
	case !full || !u.Editable:
		return verdict + "; " + shows + " shows the kernel"
	case sys.AutoSIMD:
		return verdict + "\n" + explainKernel(u.model, k, sys)
	}
	return explainKernel(u.model, k, sys)
}

// explainPlain says why a system of the user's has no kernel, and whether it could have one.
func (r *run) explainPlain(u *unit, sys *model.System) string {
	if sys.Mode != model.EachEntity {
		return "not vectorised: only a per-entity system can be"
	}
	k, refusals := vectorise(r.lowerInput(u), sys)
	if k == nil {
		_, why, _ := strings.Cut(refusals[0].Msg, "cannot be vectorised: ")
		what, _, _ := strings.Cut(why, "; ")
		return fmt.Sprintf("not vectorised, and cannot be: %s (%s:%d)", what, r.short(refusals[0].Pos.File), refusals[0].Pos.Line)
	}
	switch why := drawback(u.model, k); {
	case sys.SIMD || sys.AutoSIMD && why == "":
		return "not vectorised: the package has findings"
	case why != "":
		return "not vectorised: it could be simd, but " + why
	}
	return fmt.Sprintf("not vectorised: it could be simd, at an estimated %.1f times the speed", vectorize.Gain(k))
}
