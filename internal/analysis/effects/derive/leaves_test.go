package derive

import (
	"fmt"
	"go/build"
	"go/types"
	"math/big"
	"math/rand"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/library"
)

// A leaf whose function is renamed serves for nothing, and the function is then unknown.
func TestLeavesAreWellFormed(t *testing.T) {
	s := modelled(t)
	for _, name := range library.LeafNames() {
		m, _ := library.FindLeaf(name)
		assert.NoError(t, m.Compile().Check(), spell(name))
		_, everyday := library.Find(name)
		assert.False(t, everyday, "%s has two models", spell(name))
		later := strings.HasPrefix(name.Pkg, "encoding/json/") && !slices.Contains(build.Default.ReleaseTags, "go1.27")
		if name.Pkg == "" || later || s.Func(name) != nil {
			continue
		}
		owner, _, _ := strings.Cut(name.Ident, ".")
		obj := s.declarations(name.Pkg).Scope().Lookup(owner)
		_, contract := library.ContractOf(ir.Name{Pkg: name.Pkg, Ident: owner})
		assert.True(t, obj != nil && (contract || types.IsInterface(obj.Type())), "%s names nothing", spell(name))
	}
}

// Each method of a big number is run, and the operands that change must be those that its model writes.
func TestBigNumbersChangeWhatTheirModelsWrite(t *testing.T) {
	s := modelled(t)
	argument := func(t reflect.Type, i int) reflect.Value {
		n := new(big.Int).Lsh(big.NewInt(int64(7+4*i)), uint(70*(5-i)))
		n.Add(n, big.NewInt(1))
		for _, v := range []any{n, new(big.Rat).SetFrac(n, big.NewInt(3)), new(big.Float).SetInt(n), rand.New(rand.NewSource(1)), "10", make([]byte, 99)} {
			if reflect.TypeOf(v) == t {
				return reflect.ValueOf(v)
			}
		}
		if t.Kind() == reflect.Uint { // it may be a bit
			return reflect.ValueOf(uint(1))
		}
		if reflect.TypeFor[int]().ConvertibleTo(t) && t.Kind() != reflect.Interface {
			return reflect.ValueOf(2).Convert(t)
		}
		return reflect.Zero(t)
	}
	compared := 0
	for _, receiver := range []any{new(big.Int), new(big.Rat), new(big.Float)} {
		for m := range reflect.TypeOf(receiver).Methods() {
			name := ir.Name{Pkg: "math/big", Ident: reflect.TypeOf(receiver).Elem().Name() + "." + m.Name}
			// Format needs a State, and ModSqrt a prime.
			if _, ok := library.FindLeaf(name); !ok || m.Name == "Format" || m.Name == "ModSqrt" {
				continue
			}
			var given []reflect.Value
			for i := range m.Type.NumIn() {
				given = append(given, argument(m.Type.In(i), i))
			}
			m.Func.Call(given)
			facts := s.ObserveModel(s.Func(name), func(name ir.Name) (library.Model, bool) {
				if m, ok := library.FindLeaf(name); ok {
					return m, true
				}
				return library.Find(name)
			})
			for i, v := range given {
				if !reflect.DeepEqual(v.Interface(), argument(m.Type.In(i), i).Interface()) {
					assert.True(t, facts[fmt.Sprint("assigns ", parameterNames[i])], "%s changes %s", name, parameterNames[i])
					compared++
				}
			}
		}
	}
	assert.Greater(t, compared, 60)
}

func TestSummariesFailClosed(t *testing.T) {
	std := &modelled(t).std
	assert.Nil(t, std.Summary("reflect"), "an opaque package has no summary")
	assert.Nil(t, std.Summary("strings/later"))
	unknown := func(path, ident string) bool {
		return slices.ContainsFunc(std.Summary(path).Open().Func(ident).Ops, func(o ir.Op) bool { return o.Code == ir.OpNote && o.Kind == ir.UnknownCode })
	}
	assert.True(t, unknown("time", "stopTimer"), "it has no body")
	assert.True(t, unknown("time", "NewTicker"), "it gives memory a type that holds references")
	assert.False(t, unknown("strings", "Builder.String"), "it only reads bytes as a string")
}
