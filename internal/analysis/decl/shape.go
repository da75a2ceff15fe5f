package decl

import (
	"go/ast"
	"go/types"
	"strconv"
	"strings"

	"github.com/ecsgen/ecsgen/internal/model"
)

// shape spells the underlying type of named, or returns nil if this package
// cannot do that in a way that holds on every platform.
func (r *reader) shape(named *types.Named) []model.Term {
	if !r.portable(r.specs[named.Obj()].(*ast.TypeSpec).Type, true) {
		return nil
	}
	s := speller{r: r}
	s.spell(named.Underlying())
	if s.failed {
		return nil
	}
	return s.terms
}

// portable reports whether a type expression is sure to have the same spelling
// on every platform. When it is a declaration's whole right-hand side, a name
// in it gives way to that name's own definition, which must be portable too.
func (r *reader) portable(expr ast.Expr, whole bool) bool {
	if whole {
		switch e := ast.Unparen(expr).(type) {
		case *ast.IndexExpr:
			return r.portable(e.X, true) && r.portable(e, false)
		case *ast.IndexListExpr:
			return r.portable(e.X, true) && r.portable(e, false)
		case *ast.SelectorExpr:
			return false
		case *ast.Ident:
			obj := r.Info.Uses[e]
			spec, ok := r.specs[obj].(*ast.TypeSpec)
			return obj != nil && obj.Pkg() == nil || ok && r.inEveryBuild(spec) && r.portable(spec.Type, true)
		}
	}
	ok := true
	ast.Inspect(expr, func(n ast.Node) bool {
		if a, isArray := n.(*ast.ArrayType); isArray && a.Len != nil {
			ok = ok && r.literalConstant(a.Len, map[ast.Spec]bool{})
		}
		return ok
	})
	return ok
}

// literalConstant reports whether a constant expression is made only of literals and of
// this package's constants that are.
func (r *reader) literalConstant(expr ast.Node, seen map[ast.Spec]bool) bool {
	ok := true
	ast.Inspect(expr, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.SelectorExpr, *ast.CallExpr:
			ok = false
		case *ast.Ident:
			if c, isConst := r.Info.Uses[n].(*types.Const); isConst && c.Pkg() != nil {
				spec := r.specs[c]
				if !seen[spec] {
					seen[spec] = true
					ok = ok && spec != nil && r.inEveryBuild(spec) && r.literalConstant(spec, seen)
				}
			}
		}
		return ok
	})
	return ok
}

// inEveryBuild reports whether spec is part of every build that the output is.
func (r *reader) inEveryBuild(spec ast.Spec) bool {
	c := r.constraintOf(r.fileAt(spec.Pos()))
	return c == "" || c == r.pkg.Constraint
}

// A speller writes a type expression as terms.
type speller struct {
	r      *reader
	terms  []model.Term
	failed bool
	// generated is set if queries and their chunks are known, as the output is there to be seen.
	generated bool
}

func (s *speller) text(text string) {
	if n := len(s.terms); n > 0 && s.terms[n-1].Text != "" {
		s.terms[n-1].Text += text
		return
	}
	s.terms = append(s.terms, model.Term{Text: text})
}

func (s *speller) spell(t types.Type) {
	s.failed = s.failed || !s.generated && s.r.opaque(t)
	if s.failed {
		return
	}
	switch t := t.(type) {
	case *types.Basic:
		if t.Kind() == types.UnsafePointer {
			s.name(types.Unsafe.Scope().Lookup("Pointer"), nil)
		} else {
			s.name(types.Universe.Lookup(t.Name()), nil)
		}
	case *types.Alias:
		// What an alias stands for may differ between platforms; its name does not.
		s.name(t.Obj(), t.TypeArgs())
	case *types.Named:
		s.name(t.Obj(), t.TypeArgs())
	case *types.Pointer:
		s.text("*")
		s.spell(t.Elem())
	case *types.Slice:
		s.text("[]")
		s.spell(t.Elem())
	case *types.Array:
		s.text("[" + strconv.FormatInt(t.Len(), 10) + "]")
		s.spell(t.Elem())
	case *types.Map:
		s.text("map[")
		s.spell(t.Key())
		s.text("]")
		s.spell(t.Elem())
	case *types.Chan:
		s.text(map[types.ChanDir]string{types.SendRecv: "chan (", types.SendOnly: "chan<- (", types.RecvOnly: "<-chan ("}[t.Dir()])
		s.spell(t.Elem())
		s.text(")")
	case *types.Signature:
		s.text("func")
		s.tuple(t.Params(), t.Variadic())
		s.tuple(t.Results(), false)
	case *types.Struct:
		s.fields(t)
	case *types.Interface:
		s.failed = !t.Empty()
		s.text("interface{}")
	default:
		s.failed = true
	}
}

func (s *speller) name(obj types.Object, args *types.TypeList) {
	switch {
	case obj.Pkg() == nil:
		s.failed = s.failed || s.r.specs[s.r.Pkg.Scope().Lookup(obj.Name())] != nil
		s.text(obj.Name())
	case !s.r.canName(nameOf(obj)) || strings.HasPrefix(obj.Name(), cgoPrefix):
		s.failed = true
	default:
		s.terms = append(s.terms, model.Term{Name: nameOf(obj)})
	}
	separator := "["
	for arg := range args.Types() {
		s.text(separator)
		s.spell(arg)
		separator = ", "
	}
	if args.Len() > 0 {
		s.text("]")
	}
}

func (s *speller) tuple(list *types.Tuple, variadic bool) {
	s.text("(")
	for i := range list.Len() {
		if i > 0 {
			s.text(", ")
		}
		t := list.At(i).Type()
		if slice, ok := t.(*types.Slice); ok && variadic && i == list.Len()-1 {
			s.text("...")
			t = slice.Elem()
		}
		s.spell(t)
	}
	s.text(")")
}

func (s *speller) fields(st *types.Struct) {
	s.text("struct{")
	for i := range st.NumFields() {
		f := st.Field(i)
		s.failed = s.failed || !f.Exported() && f.Pkg() != s.r.Pkg
		if i > 0 {
			s.text("; ")
		}
		if !f.Embedded() {
			s.text(f.Name() + " ")
		}
		s.spell(f.Type())
		if tag := st.Tag(i); strconv.CanBackquote(tag) && tag != "" {
			s.text(" `" + tag + "`")
		} else if tag != "" {
			s.text(" " + strconv.Quote(tag))
		}
	}
	s.text("}")
}
