package ir

import (
	"cmp"
	"go/types"
	"path"
	"slices"
	"strings"
)

// A Name identifies a function, type or variable. A method's Ident is
// "Type.Method", and a function literal's is its parent's with "$n" added.
type Name struct{ Pkg, Ident string }

// Within reports whether the import path pkg is root or lies below it.
func Within(pkg, root string) bool { return pkg == root || strings.HasPrefix(pkg, root+"/") }

// PackageInit names the function that initialises a package's variables, and calls its init functions.
const PackageInit = "init#0"

// FuncName returns the name by which summaries and models know fn.
func FuncName(fn *types.Func) Name {
	name := Name{Ident: fn.Name()}
	if fn.Pkg() != nil {
		name.Pkg = fn.Pkg().Path()
	}
	if recv := fn.Signature().Recv(); recv != nil {
		t, _ := Deref(recv.Type())
		if named, ok := t.(*types.Named); ok {
			name.Ident = named.Obj().Name() + "." + name.Ident
		}
	}
	return name
}

// Parameters returns a function's parameters as a [Func] numbers them: the receiver first.
func Parameters(sig *types.Signature) (vars []*types.Var) {
	if sig.Recv() != nil {
		vars = append(vars, sig.Recv())
	}
	return slices.AppendSeq(vars, sig.Params().Variables())
}

// Deref returns what t points to, or else t, without aliases.
func Deref(t types.Type) (elem types.Type, pointer bool) {
	t = types.Unalias(t)
	if ptr, ok := t.(*types.Pointer); ok {
		return types.Unalias(ptr.Elem()), true
	}
	return t, false
}

// String returns the name qualified by the last element of its package's path.
func (n Name) String() string {
	if n.Pkg == "" {
		return n.Ident
	}
	return path.Base(strings.TrimSuffix(n.Pkg, "/v2")) + "." + n.Ident
}

// Declared returns the name of the declared function that holds n.
func (n Name) Declared() Name {
	n.Ident, _, _ = strings.Cut(n.Ident, "$")
	return n
}

// Member returns the name of a method of n.
func (n Name) Member(ident string) Name { return Name{n.Pkg, n.Ident + "." + ident} }

// Compare orders names by package, then identifier.
func (n Name) Compare(other Name) int {
	return cmp.Or(cmp.Compare(n.Pkg, other.Pkg), cmp.Compare(n.Ident, other.Ident))
}
