package model

import (
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/ecsgen/ecsgen/runtime/ecsimpl"
)

func TestUnknownKindsPanic(t *testing.T) {
	assert.PanicsWithValue(t, "model.Kind(0) has no descriptor", func() { Kind(0).IsComponent() })
	assert.PanicsWithValue(t, "model.ParamKind(0) has no descriptor", func() { (&System{Params: []Param{{}}}).Accesses() })
	assert.PanicsWithValue(t, "model.ParamKind(200) has no descriptor", func() { ParamKind(200).Info() })
}

func TestDescriptorsAreWhole(t *testing.T) {
	options := map[string][]string{}
	for _, k := range Kinds {
		info := k.Info()
		for _, field := range []any{info.Noun, info.Directive, info.Storage, info.Writers, info.Marker, info.Constant + info.Declarer} {
			assert.NotZero(t, field, "%s lacks a %T", k, field)
		}
		assert.Equal(t, info.Writers == NoWriters, info.Remedy != "", "the remedy of %s", k)
		options[info.Directive] = append(options[info.Directive], info.Options...)
		if info.Flag != "" {
			assert.Contains(t, options[info.Directive], info.Flag)
		}
	}
	for _, k := range ParamKinds {
		info := k.Info()
		assert.True(t, info.Noun != "" && info.Scope != 0 && info.Split != 0, "%+v", info)
		_, hasGetter := reflect.TypeFor[*ecsimpl.Call]().MethodByName(info.Getter)
		_, hasField := reflect.TypeFor[ecsimpl.System]().FieldByName(info.Field)
		assert.Equal(t, info.Getter != "", hasGetter, "ecsimpl.Call.%s", info.Getter)
		assert.Equal(t, info.Field != "", hasField, "ecsimpl.System.%s", info.Field)
	}
}

// Output in other modules holds the hash, and is refused if that changes.
func TestHashIsThatOfTheFirstRelease(t *testing.T) {
	data := Data{Name: Name{Pkg: "game", PkgName: "game", Ident: "Pos"}, Kind: Plain}
	move := &System{Params: []Param{{Kind: ComponentParam, Data: data}, {Kind: WorldParam}}}
	p := &Package{Types: []*Type{{Data: data}, {Data: Data{Kind: Event}}}, Systems: []*System{move}}
	const released = "b94ce1ba9c9a1ee6"
	assert.Equal(t, released, p.Hash())

	p.Path, move.Pos.Line, move.Params[0].Name = "moved", 7, "renamed"
	assert.Equal(t, released, p.Hash())
	move.Params[0].Write = true
	assert.NotEqual(t, released, p.Hash())
}

func TestMayImport(t *testing.T) {
	assert.True(t, MayImport("a", "a/internal"))
	assert.True(t, MayImport("a/b", "a/internal/c"))
	assert.True(t, MayImport("b", "a/internals"))
	assert.False(t, MayImport("ab", "a/internal/c"))
	assert.False(t, MayImport("a/b", "a/internal/c/internal/d"))
}
