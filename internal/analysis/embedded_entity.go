package analysis

import (
	"go/ast"
	"go/types"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/ecsgen/ecsgen/internal/model"
)

// An encoder is a package that lets a value's own method stand for all its fields.
type encoder struct {
	method    string // one that Entity has
	preferred string // one that it uses before that
}

var encoders = map[string]encoder{
	"encoding/json": {"MarshalText", "MarshalJSON"},
	"encoding/xml":  {"MarshalText", "MarshalXML"},
	"encoding/gob":  {"MarshalBinary", "GobEncode"},
	"log/slog":      {"MarshalText", "LogValue"},
}

// warnOfEmbeddedEntities names each struct that an encoder is given, and will take for the entity that it embeds.
// It is no error, as the program may be one that was written before entities could be marshalled.
func (c *checker) warnOfEmbeddedEntities() {
	for _, f := range c.Files {
		if model.IsOutput(f) {
			continue
		}
		for n := range ast.Preorder(f) {
			if call, ok := n.(*ast.CallExpr); ok {
				c.warnOfEncoding(call)
			}
		}
	}
}

func (c *checker) warnOfEncoding(call *ast.CallExpr) {
	callee := typeutil.StaticCallee(c.Info, call)
	if callee == nil || callee.Pkg() == nil {
		return
	}
	enc, ok := encoders[callee.Pkg().Path()]
	if !ok {
		return
	}
	for _, arg := range call.Args {
		if t, field := enc.truncated(c.Info.TypeOf(arg), map[types.Type]bool{}); t != nil {
			c.unit.warnings = append(c.unit.warnings, model.Errorf(c.position(arg.Pos()),
				"%s leaves out field %s of %s, which has %s from the ecs.Entity that it embeds; give that field a name, as in Entity ecs.Entity",
				callee.Pkg().Path(), field.Name(), types.TypeString(t, types.RelativeTo(c.Pkg)), enc.method))
		}
	}
}

// truncated returns a struct within t that is encoded as an entity, and a field that is lost by that.
func (enc encoder) truncated(t types.Type, seen map[types.Type]bool) (types.Type, *types.Var) {
	if t == nil || seen[t] {
		return nil, nil
	}
	seen[t] = true
	if preferred, _, _ := types.LookupFieldOrMethod(t, true, nil, enc.preferred); preferred != nil {
		return nil, nil
	}
	method, path, _ := types.LookupFieldOrMethod(t, true, nil, enc.method)
	switch u := t.Underlying().(type) {
	case interface{ Elem() types.Type }:
		return enc.truncated(u.Elem(), seen)
	case *types.Struct:
		if method != nil {
			return lostBeside(t, method, path)
		}
		for f := range u.Fields() {
			if !f.Exported() && !f.Embedded() {
				continue
			}
			if inner, field := enc.truncated(f.Type(), seen); inner != nil {
				return inner, field
			}
		}
	}
	return nil, nil
}

// lostBeside returns t and an exported field, if t has method from an Entity that lies along path, beside that field.
func lostBeside(t types.Type, method types.Object, path []int) (types.Type, *types.Var) {
	if method.Pkg().Path() != model.Module+"/runtime/internal/entity" {
		return nil, nil
	}
	outer := t
	for _, index := range path[:len(path)-1] {
		if p, ok := outer.Underlying().(*types.Pointer); ok {
			outer = p.Elem()
		}
		s := outer.Underlying().(*types.Struct)
		for i := range s.NumFields() {
			if f := s.Field(i); i != index && (f.Exported() || f.Embedded()) {
				return t, f
			}
		}
		outer = s.Field(index).Type()
	}
	return nil, nil
}
