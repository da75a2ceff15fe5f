package analysis_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// origins are pointers into read-only data (r and b), a package variable (g), a
// writable component (w) and new memory.
var origins = [][]string{
	{"&r.N", "r.P", "&r.S[1]", "r.M[0]", "&r.Next.N", "&r.A[1]", "r.I.(*int)", "b.P", "&b.S[0]", "new(*r).P", "maps.Clone(b.M)[0]"},
	{"&g.N", "g.P", "&g.S[0]", "g.M[0]", "global().Next.P"},
	{"&w.N", "w.P", "&w.S[0]", "w.M[0]", "&w.Next.N"},
	{"new(int)", "new(r.N)", "&new(*r).N", "&slices.Clone(b.S)[0]", "&append([]int(nil), g.S...)[1]", "&new(*g.Next).A[0]"},
}

// steps are statements that set $x from the pointers $a and $b. $t is a spare name.
var steps = []string{
	"$x := first($a, $b)",
	"$x := new(*$a); _ = $b",
	"$t := pair{$a, $b}; $x := $t.b",
	"$t := &pair{a: $a}; $t.b = $b; $x := $t.get()",
	"$t := pair{$a, $a}; $t.b = $b; $x := $t.b",
	"$t := pair{$a, $b}; $t.a, $t.b = $t.b, $t.a; $x := $t.a",
	"$t := pair{$a, $b}; $t.swap(); $x := $t.a",
	"$t := pair{a: $a}; if *$b > 3 { $t.a = $b }; $x := $t.a",
	"$t := pair{a: $a}; var $x *int; for range 2 { $x = $t.a; $t.a = $b }",
	"$t := outer{pair{$a, $b}}; $x := getter($t).get()",
	"$t := pair{$a, $b}.get; $x := $t()",
	"$t := [2]*int{$a, $b}; $x := $t[1]",
	"$x := map[*int]*int{$a: $b}[$a]",
	"$x := $a; for $t := range map[*int]*int{$b: $a} { $x = $t }",
	"$t := make([]*int, 1, 2); $t[0] = $a; _ = append($t, $b); $x := $t[:2][1]",
	"$t := []*int{$a}; copy($t, []*int{$b}); $x := $t[0]",
	"$x := slices.Concat([]*int{$a}, nil)[0]; _ = $b",
	"$x := cmp.Or($a, $b)",
	"$x := $a; assign(&$x, $b)",
	"$x := $a; $t := &$x; $x = new(int); *$t = $b",
	"$x := $a; func() { $x = $b }()",
	"$t := func() *int { return $a }; _ = $b; $x := $t()",
	"$t := func(p *int) func() *int { return func() *int { return p } }; _ = $t($a); $x := $t($b)()",
	"$x := any(pair{$a, $b}).(pair).a",
	"$x := $a; switch $t := any((*count)($b)).(type) { case *int: $x = new(int); case *count: $x = (*int)($t) }",
	"$x := apply($a, func(p *int) *int { _ = *$b; return p })",
	"var $x *int; for $t := range both($a, $b) { $x = $t; break }",
	"$x := slices.Collect(both($a, $b))[1]",
	"$x := turn(3, $a, $b)",
	"$x := deferred($a, $b)",
	"$x := recovered($a); _ = $b",
	"$t := &stack[*int]{}; $t.push($a); _ = $b; $x := $t.pop()",
	"$t := list.New(); $t.PushBack($a); _ = $b; $x := $t.Back().Value.(*int)",
	"$t := &Data{Next: &Data{P: $a}, P: $b}; $x := last($t).P",
	"var $t pointed; errors.As(fmt.Errorf(\"%w\", pointed{$a}), &$t); _ = $b; $x := $t.p",
	"$x := w.Next.P; w.Next.P = $a; _ = $b",
	"w.Next.Next = &Data{P: $a}; _ = $b; $x := w.Next.Next.P",
}

var writes = []string{
	"*$a++",
	"assign($a, *$a+1)",
	"defer func() { *$a++ }()",
	"(*count)($a).bump()",
	"bumpAll((*count)($a))",
	"for p := range both($a, $a) { *p++ }",
	`fmt.Sscan("99", $a)`,
	"_ = fmt.Sprint((*count)($a))",
}

func randomSystem(random *rand.Rand, name string) string {
	var body, pointers []string
	for i := range 3 {
		// Forbidden origins are rarer, so that about half of the systems are harmless.
		group := origins[[]int{0, 0, 1, 2, 2, 3, 3, 3}[random.IntN(8)]]
		pointers = append(pointers, fmt.Sprint("p", i))
		body = append(body, fmt.Sprintf("p%d := %s; _ = p%[1]d", i, pick(random, group...)))
	}
	for range 1 + random.IntN(5) {
		x, a, b := fmt.Sprint("p", len(pointers)), pointers[len(pointers)-1], pick(random, pointers...)
		if random.IntN(2) == 0 {
			a, b = b, a
		}
		body = append(body, strings.NewReplacer("$x", x, "$t", "t"+x, "$a", a, "$b", b).Replace(pick(random, steps...)))
		pointers = append(pointers, x)
	}
	body = append(body, strings.ReplaceAll(pick(random, writes...), "$a", pointers[len(pointers)-1]))
	return fmt.Sprintf("//ecs:system readonly=r\nfunc %s(r *Read, b ByValue, w *Written) {\n\t%s\n}\n", name, strings.Join(body, "\n\t"))
}

const systemPrelude = `package main

import (
	"cmp"
	"container/list"
	"errors"
	"fmt"
	"iter"
	"maps"
	"reflect"
	"slices"
)

var _ = []any{cmp.Or[int], list.New, errors.As, maps.Clone[map[int]int], slices.Clip[[]int]}

type Data struct {
	N    int
	A    [2]int
	P    *int
	S    []int
	M    map[int]*int
	I    any
	Next *Data
}

//ecs:component
type Read Data

//ecs:component
type ByValue Data

//ecs:component
type Written Data

var g Data

type (
	pair         struct{ a, b *int }
	outer        struct{ pair }
	getter       interface{ get() *int }
	count        int
	pointed      struct{ p *int }
	stack[T any] []T
)

func (p pair) get() *int      { return p.a }
func (p *pair) swap()         { *p = pair{p.b, p.a} }
func (c *count) bump()        { *c++ }
func (c *count) String() string { c.bump(); return "" }
func (pointed) Error() string { return "" }
func (s *stack[T]) push(x T)  { *s = append(*s, x) }
func (s stack[T]) pop() T     { return s[len(s)-1] }

func global() *Data                         { return &g }
func first[T any](a, _ T) T                 { return a }
func assign[T any](p *T, x T)               { *p = x }
func apply[T any](x T, f func(T) T) T       { return f(x) }
func bumpAll[T interface{ bump() }](x ...T) { x[0].bump() }
func both(a, b *int) iter.Seq[*int]         { return func(yield func(*int) bool) { _ = yield(a) && yield(b) } }
func deferred(a, b *int) (p *int)           { defer func() { p = b }(); return a }
func recovered(a *int) (p *int)             { defer func() { p = recover().(*int) }(); panic(a) }

func turn(n int, a, b *int) *int {
	if n == 0 {
		return a
	}
	return turn(n-1, b, a)
}

func last(d *Data) *Data {
	if d.Next == nil {
		return d
	}
	return last(d.Next)
}

func data() Data {
	return Data{1, [2]int{2, 3}, new(4), []int{5, 6}, map[int]*int{0: new(7)}, new(8), &Data{N: 9, P: new(10)}}
}

// run calls a system twice, and prints its name if it changed what it may not.
func run(name string, system func(*Read, ByValue, *Written)) {
	r, b, w := Read(data()), ByValue(data()), Written(data())
	g = data()
	system(&r, b, &w)
	system(&r, b, &w)
	if !reflect.DeepEqual([]Data{Data(r), Data(b), g}, []Data{data(), data(), data()}) {
		fmt.Println(name)
	}
}
`

// TestDifferentialSystems runs random systems for real, and holds that each one that
// changed read-only data or a package variable was rejected for a write.
func TestDifferentialSystems(t *testing.T) {
	random := rand.New(rand.NewPCG(*seed, 0))
	systems := map[string]string{}
	var text, calls strings.Builder
	for i := range programCount(120) {
		name := fmt.Sprint("S", i)
		systems[name] = randomSystem(random, name)
		text.WriteString("\n" + systems[name])
		fmt.Fprintf(&calls, "\trun(%q, %[1]s)\n", name)
	}
	m := newModule(t)
	m.write("main.go", systemPrelude+text.String()+"\nfunc main() {\n"+calls.String()+"}\n")

	rejected := map[string]string{}
	finding := regexp.MustCompile(`^system (S\d+) (writes|keeps|shares) `)
	for _, e := range m.findings() {
		match := finding.FindStringSubmatch(e.Msg)
		require.NotNil(t, match, e.Error())
		if match[2] == "writes" {
			rejected[match[1]] = e.Msg
		}
		for _, note := range e.Notes { // systems that share a cause share a finding
			if match := finding.FindStringSubmatch(strings.TrimPrefix(note.Msg, "likewise, ")); match != nil && match[2] == "writes" {
				rejected[match[1]] = note.Msg
			}
		}
	}
	harmful := strings.Fields(m.run(nil, "go", "run", "."))

	var outcomes []outcome
	for name, source := range systems {
		o := outcome{source: source, refusal: rejected[name]}
		if slices.Contains(harmful, name) {
			o.harm = "it changes read-only data or a package variable"
		}
		outcomes = append(outcomes, o)
	}
	compare(t, outcomes)
}
