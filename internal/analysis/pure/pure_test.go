package pure

import (
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Each function's name says whether it is pure.
const bodies = `package p

import (
	"math"
	"math/bits"
	"sync"
	"time"
)

type V struct{ X, Y float32 }
type Rich struct {
	V
	N    int
	U    uint
	Arr  [3]float32
	List []int
	Next *V
	Ptrs [2]*V
	Any  any
	Call func()
}
type Embeds struct{ *V }
type Loud struct{}
type Box[T interface{ Step() }] struct{ In T }

var (
	gravity = V{0, -9}
	shared  = &V{}
	table   [4]int
	count   int
	mu      sync.Mutex
)

func (v V) Add(w V) V          { return V{X: v.X + w.X, Y: v.Y + w.Y} }
func (v *V) Scale(k float32)   { v.X *= k; v.Y *= k }
func clamp[T int | float32](x, lo, hi T) T { return min(max(x, lo), hi) }
func same[T comparable](a, b T) bool       { return a == b }
func half[T int | float32](a, b T) T       { return a / b }
func step[T any, P interface{ *T; Step() }](v *T) { P(v).Step() }
func stepValue[T interface{ Step() }](v T)        { v.Step() }
func stepZero[T interface{ Step() }]()            { var v T; v.Step() }
func stepResult[T interface{ Step() }]() (v T)    { v.Step(); return }
func first[T ~[1]int | ~[]int](v *T) int          { return (*v)[0] }
func (v *V) Step()                                { v.X++ }
func (l *Loud) Step()                             { count++ }
func (b *Box[T]) Step()                           { b.In.Step() }
func none() (p *V)                         { return }

func pureArithmetic(r *Rich, d time.Duration) { r.X += r.Y / r.Arr[2] * float32(d.Seconds()); r.N = r.N/2 + 1<<r.U }
func pureHelpers(r *Rich)  { r.V = r.Add(gravity); r.Scale(clamp(r.X, 0, 1)); p := &r.V; p.X++ }
func pureMath(r *Rich)     { s, c := math.Sincos(float64(r.X)); r.Y = float32(s*c); r.N = bits.OnesCount(r.U) }
func pureInstances(r *Rich) { step(&r.V); step(r); stepValue(&r.V); r.X = half(1, r.X); same(r.V, r.V); first(&[1]int{}) }
func pureControl(r *Rich) {
	var sum float32
outer:
	for _, x := range r.Arr {
		for range r.N {
			switch {
			case x < 0 && r.V == (V{}):
				continue outer
			default:
				sum += x
			}
		}
	}
	_, r.X = count, sum
}

func instanceWritesGlobal(l *Loud)       { step(l) }
func instanceFollowsEmbedded(e *Embeds)  { step(e) }
func instanceFollowsField(b *Box[*V])    { step(b) }
func instanceFollowsNil()                { stepZero[*V]() }
func instanceFollowsResult()             { stepResult[*V]() }
func instanceIndexesSlice(list *[]int)   { first(list) }
func prints(r *Rich)            { println(r.N) }
func panics(r *Rich)            { panic("no") }
func divides(r *Rich)           { r.N /= r.N }
func dividesGenerically(r *Rich) { r.N = half(1, r.N) }
func dividesWide(r *Rich)       { r.U, _ = bits.Div(0, 1, r.U) }
func shifts(r *Rich)            { r.U <<= r.N }
func indexes(r *Rich)           { r.X = r.Arr[r.N] }
func indexesSlice(r *Rich)      { r.N = r.List[0] }
func indexesString(s string)    { _ = s[3] }
func follows(r *Rich)           { r.X = r.Next.X }
func followsElement(r *Rich)    { r.X = r.Ptrs[0].X }
func followsRange(r *Rich)      { for _, p := range r.Ptrs { r.X = p.X } }
func followsEmbedded(e *Embeds) { e.X = 1 }
func followsMethod(e *Embeds)   { e.Scale(2) }
func followsGlobal()            { shared.X = 1 }
func followsNil()               { var p *V; p.X = 1 }
func followsConvertedNil()      { (*V)(nil).X = 1 }
func followsResult()            { none().X = 1 }
func locks(r *Rich)             { mu.Lock(); r.N++; mu.Unlock() }
func locksOwn(r *Rich)          { var mu sync.Mutex; mu.Lock() }
func writesGlobal()             { count++ }
func writesGlobalElement()      { table[1] = 2 }
func writesGlobalByRange()      { for count = range 3 {} }
func writesGlobalByMethod()     { gravity.Scale(2) }
func leaksGlobal()              { p := &gravity.X; *p = 1 }
func comparesInterface(r *Rich) { _ = struct{ any }{} == struct{ any }{} }
func comparesGenerically()      { same(struct{ any }{}, struct{ any }{}) }
func callsField(r *Rich)        { r.Call() }
func callsClock(r *Rich)        { time.Sleep(1) }
func callsImpure(r *Rich)       { prints(r) }
func recurses(r *Rich)          { recurses(r) }
func defers(r *Rich)            { defer r.Scale(1) }
`

func TestWhichBodiesArePure(t *testing.T) {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "p.go", bodies, 0)
	require.NoError(t, err)
	info := &types.Info{
		Types: map[ast.Expr]types.TypeAndValue{}, Instances: map[*ast.Ident]types.Instance{},
		Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{}, Selections: map[*ast.SelectorExpr]*types.Selection{},
	}
	_, err = (&types.Config{Importer: importer.Default()}).Check("p", fset, []*ast.File{file}, info)
	require.NoError(t, err)
	c := &checker{packages: map[string]map[string]*function{}, source: func(string) ([]*ast.File, *types.Info) { return []*ast.File{file}, info }}
	for name, f := range functions([]*ast.File{file}, info) {
		if f.decl.Pos() > file.Pos()+token.Pos(strings.Index(bodies, "func pureArithmetic")-2) {
			assert.Equal(t, strings.HasPrefix(name, "pure"), c.isPure("p", name), name)
		}
	}
}
