package summarize

import (
	"go/ast"
	"go/constant"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
)

// flagArgs lists the bools among a call's arguments that are constants, or the function's own parameters.
func (l *lowerer) flagArgs(c *ssa.CallCommon) (flags []ir.FlagArg) {
	for i, arg := range c.Args {
		if t, ok := arg.Type().Underlying().(*types.Basic); !ok || t.Info()&types.IsBoolean == 0 {
			continue
		}
		if k, ok := arg.(*ssa.Const); ok && l.literalBools() {
			flags = append(flags, ir.FlagArg{Index: i, Value: constant.BoolVal(k.Value)})
		} else if param := parameterNumber(arg); param > 0 {
			flags = append(flags, ir.FlagArg{Index: i, Param: param})
		}
	}
	return flags
}

// hasOnlyLiteralBools reports whether each constant bool in fn is written as true or false. Any other, such as
// runtime.GOOS == "js" or one from a file with a build tag, may have another value in the build that runs.
// SSA form does not keep where a constant came from.
func (p *summarizer) hasOnlyLiteralBools(fn *ssa.Function) bool {
	if fn.Syntax() == nil {
		return false
	}
	for n := range ast.Preorder(fn.Syntax()) {
		e, _ := n.(ast.Expr)
		if value := p.Info.Types[e].Value; value != nil && value.Kind() == constant.Bool {
			if id, ok := e.(*ast.Ident); !ok || p.Info.Uses[id].Pkg() != nil {
				return false
			}
		}
	}
	return true
}

// parameterNumber counts from 1 the parameter that v is, or returns 0.
func parameterNumber(v ssa.Value) int {
	if param, ok := v.(*ssa.Parameter); ok {
		return slices.Index(param.Parent().Params, param) + 1
	}
	return 0
}
