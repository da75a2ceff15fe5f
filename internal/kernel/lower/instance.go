package lower

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/ecsgen/ecsgen/internal/generic"
)

// enterInstance starts the frame of a system that is a var, and guards the var and its generic func.
func (l *lowerer) enterInstance() {
	own, name := l.in.Package, l.system.Name.Ident
	value := generic.ValueOf(own.Info, name)
	file := own.Files[slices.IndexFunc(own.Files, func(f *ast.File) bool { return f.FileStart <= value.Pos() && value.Pos() < f.FileEnd })]
	l.enterSystem(&function{name: name, pkg: own, file: file, syntax: value})

	id := generic.Name(value)
	c := l.function(id, own.Info.Uses[id].(*types.Func))
	if c.fn == nil {
		l.refuse(value, "it is an instance of %s, which has no body to inline; call that from a func, or remove simd", id.Name)
	}
	// A refusal stands in the user's package: at the var, unless the body is there too.
	caller := l.frame
	if c.fn.pkg == own {
		caller = nil
	}
	l.frame = newFrame(c.fn, caller, value)
	l.frame.typeArgs = c.typeArgs
}
