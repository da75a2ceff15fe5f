package summarize

import (
	"go/ast"
	"go/constant"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/library"
)

// An address differs from run to run. This file finds the calls that let a program see one.

// calledName returns the function or builtin that e calls, if it is such a call.
func calledName(e ast.Node, info *types.Info) (ir.Name, *ast.CallExpr) {
	call, ok := e.(*ast.CallExpr)
	if !ok {
		return ir.Name{}, nil
	}
	switch callee := typeutil.Callee(info, call).(type) {
	case *types.Func:
		return ir.FuncName(callee), call
	case *types.Builtin:
		return ir.Name{Ident: callee.Name()}, call
	}
	return ir.Name{}, call
}

// onlyShown reports whether the expression below stack goes straight into a log, a panic or an error.
func onlyShown(stack []ast.Node, info *types.Info) bool {
	for _, n := range slices.Backward(stack) {
		switch n.(type) {
		case *ast.SelectorExpr, *ast.ParenExpr, *ast.BinaryExpr:
			continue
		}
		switch name, _ := calledName(n, info); {
		case name.Pkg == "fmt" && strings.HasPrefix(name.Ident, "Sprint"):
		case name.Pkg == "fmt":
			return strings.HasPrefix(name.Ident, "Print") || name.Ident == "Errorf"
		default:
			return name.Pkg == "log" || name.Pkg == "log/slog" || name.Pkg == "errors" || name == ir.Name{Ident: "panic"}
		}
	}
	return false
}

// showsAddress reports whether call converts a pointer to a number for good, or
// formats one into memory.
func showsAddress(call *ast.CallExpr, stack []ast.Node, info *types.Info) bool {
	if to := info.Types[call.Fun]; to.IsType() {
		return isUnsafe(info.TypeOf(call.Args[0])) && !isUnsafe(to.Type) && is[*types.Basic](to.Type) &&
			!slices.ContainsFunc(stack, func(n ast.Node) bool {
				back, ok := n.(*ast.CallExpr)
				return ok && info.Types[back.Fun].IsType() && isUnsafe(info.TypeOf(back))
			})
	}
	name, _ := calledName(call, info)
	args := call.Args
	switch {
	case name.Pkg != "fmt" || len(args) == 0 || call.Ellipsis.IsValid():
		return false
	case strings.HasPrefix(name.Ident, "Sprint"):
	case strings.HasPrefix(name.Ident, "Append"), strings.HasPrefix(name.Ident, "Fprint") && keepsText(info.TypeOf(args[0])):
		args = args[1:]
	default:
		return false
	}
	var verbs []string
	if strings.HasSuffix(name.Ident, "f") && len(args) > 0 {
		verbs, args = formatVerbs(info.Types[args[0]].Value), args[1:]
	}
	for i, arg := range args {
		verb := "v"
		if i < len(verbs) {
			verb = verbs[i]
		}
		if verb == "p" || verb != "T" && printsAddress(info.TypeOf(arg), nil) {
			return true
		}
	}
	return false
}

// keepsText reports whether a writer is a buffer or a hash, by its methods.
func keepsText(writer types.Type) bool {
	return hasMethod(writer, "Reset")
}

func hasMethod(t types.Type, name string) bool {
	return types.NewMethodSet(t).Lookup(nil, name) != nil
}

var verbPattern = regexp.MustCompile(`%[^a-zA-Z%]*[a-zA-Z%]`)

// formatVerbs returns the verb for each operand of a format, if that is constant.
func formatVerbs(format constant.Value) (verbs []string) {
	if format == nil || format.Kind() != constant.String {
		return nil
	}
	for _, directive := range verbPattern.FindAllString(constant.StringVal(format), -1) {
		for range strings.Count(directive, "*") {
			verbs = append(verbs, "d")
		}
		if verb := directive[len(directive)-1:]; verb != "%" {
			verbs = append(verbs, verb)
		}
	}
	return verbs
}

// printsAddress reports whether fmt prints an address for a value of type t, which lies inside those of outer.
func printsAddress(t types.Type, outer []types.Type) bool {
	if slices.Contains(outer, t) || slices.ContainsFunc(library.FormatMethods[ir.Fmt], func(m string) bool { return m != "GoString" && hasMethod(t, m) }) {
		return false
	}
	inside := func(part types.Type) bool { return printsAddress(part, append(outer, t)) }
	switch u := t.Underlying().(type) {
	case *types.Pointer:
		switch u.Elem().Underlying().(type) {
		case *types.Struct, *types.Array, *types.Slice, *types.Map:
			return len(outer) > 0 || inside(u.Elem())
		}
		return true
	case *types.Signature, *types.Chan:
		return true
	case *types.Slice:
		return inside(u.Elem())
	case *types.Array:
		return inside(u.Elem())
	case *types.Map:
		return inside(u.Key()) || inside(u.Elem())
	case *types.Struct:
		return slices.ContainsFunc(slices.Collect(u.Fields()), func(f *types.Var) bool { return inside(f.Type()) })
	}
	return isUnsafe(t)
}
