package driver

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
)

// An author writes random simd systems, against testdata/harness/shared.go.
type author struct {
	*rand.Rand
	decls strings.Builder
	names int

	// The rest is for the function being written.
	types  []string // the numbers that it favours
	scope  scope
	loops  []string // labels
	result string
	risky  bool         // it may panic
	world  *worldAuthor // set if it takes what testdata/world has
}

// A scope lists expressions by type.
type scope struct{ readable, writable map[string][]string }

func (s scope) clone() scope { return scope{maps.Clone(s.readable), maps.Clone(s.writable)} }

func (s scope) add(t, expr string, writable bool) {
	s.readable[t] = append(slices.Clip(s.readable[t]), expr)
	if writable {
		s.writable[t] = append(slices.Clip(s.writable[t]), expr)
	}
}

var (
	commonTypes = []string{"float32", "float32", "float64", "int32", "uint32"}
	allTypes    = []string{"float32", "float64", "int32", "uint32", "int", "int64", "uint64", "uint", "int8", "uint8", "int16", "uint16"}
)

// randomSystems returns a file that declares the systems S0, S1 and so on.
func randomSystems(seed uint64, count int) string { return writeSystems(seed, count, false) }

func writeSystems(seed uint64, count int, inWorld bool) string {
	a := &author{Rand: rand.New(rand.NewPCG(seed, 0))}
	a.decls.WriteString("package main\n\nimport (\n\"math\"\n\n\"github.com/ecsgen/ecsgen/runtime/ecs\"\n)\n\nvar _ = math.Pi\n")
	for n := range count {
		a.types = [][]string{{"float32"}, {"float64"}, commonTypes, commonTypes, allTypes}[a.IntN(5)]
		a.risky, a.result = a.IntN(6) == 0, ""
		a.scope = scope{map[string][]string{}, map[string][]string{}}
		for _, u := range [][2]string{
			{"float32", "env.F32"}, {"float32", "t.Delta"}, {"float32", "gravity.Y"}, {"float64", "env.F64"}, {"float64", "t.Elapsed"},
			{"float64", "t.Step.Seconds()"}, {"int32", "env.I32"}, {"uint32", "env.U32"}, {"int", "env.N"}, {"uint64", "t.Frame"},
			{"uint8", "env.U8"}, {"bool", "env.On"}, {"Vec", "env.Wind"},
		} {
			a.scope.add(u[0], u[1], false)
		}
		write := a.system
		if a.IntN(5) == 0 {
			write = a.flatSystem
		}
		if inWorld {
			write = a.worldSystem
		}
		params, body := write()
		env, options := a.one("env Env", "env *Env"), ""
		if strings.Contains(env, "*") {
			options = " readonly=env"
		}
		if inWorld {
			options += a.world.options
		}
		fmt.Fprintf(&a.decls, "\n//ecs:system simd%s\nfunc S%d(%s%s, t ecs.Time) {\n%s}\n", options, n, params, env, body)
	}
	return a.decls.String()
}

func (a *author) one(options ...string) string { return options[a.IntN(len(options))] }

func (a *author) name(prefix string) string {
	a.names++
	return fmt.Sprint(prefix, a.names)
}

// component declares a component, and returns it as a parameter.
func (a *author) component(param, layout string, writable bool) string {
	t := a.name("C")
	fmt.Fprintf(&a.decls, "\n//ecs:component\ntype %s %s\n", t, layout)
	if writable {
		t = "*" + t
	}
	return param + " " + t + ", "
}

func (a *author) system() (params, body string) {
	columns := 1 + a.IntN(3)
	if a.IntN(12) == 0 {
		columns = 9 // more than there are registers for
	}
	for i := range columns {
		param, writable := a.name("c"), i == 0 || a.IntN(2) == 0
		params += a.component(param, a.layout(param, writable, 0), writable)
	}
	return params, a.block(3, 2+a.IntN(5))
}

// layout returns a struct type, and puts the parts of at, which has it, in scope.
func (a *author) layout(at string, writable bool, depth int) string {
	fields := ""
	for i := range 1 + a.IntN([]int{2, 4, 9}[a.IntN(3)]) {
		name, t := fmt.Sprint("F", i), a.one(a.types...)
		path := at + "." + name
		switch kind := a.IntN(16); {
		case i > 0 && kind == 0:
			t = a.one("string", "*int", "[3]byte", "struct{}")
		case kind == 1 && depth < 2:
			t = a.layout(path, writable, depth+1)
		case kind == 2:
			n := 1 + a.IntN(6)
			for k := range n {
				a.scope.add(t, fmt.Sprintf("%s[%d]", path, k), writable)
			}
			a.scope.add("[]"+t, path, writable)
			t = fmt.Sprintf("[%d]%s", n, t)
		case kind == 3:
			t = "Vec"
			a.scope.add(t, path, writable)
			a.scope.add("float32", path+".X", writable)
			a.scope.add("float32", path+".Y", writable)
		case kind == 4:
			t = "Speed"
			a.scope.add("float32", "(*(*float32)(&"+path+"))", writable)
		case i > 0 && kind == 6:
			t = "Opaque"
			a.opaque(path, writable)
		case kind == 5:
			t = "bool"
			fallthrough
		default:
			a.scope.add(t, path, writable)
		}
		fields += name + " " + t + "\n"
	}
	return "struct {\n" + fields + "}"
}

// flatSystem does the same to each field, with invariants of its own.
func (a *author) flatSystem() (params, body string) {
	t, fields := a.one(commonTypes...), 1+a.IntN(7)
	for i := range 1 + a.IntN(3) {
		param, writable := a.name("c"), i == 0 || a.IntN(2) == 0
		params += a.component(param, fmt.Sprintf("[%d]%s", fields, t), writable)
		a.scope.add(t, param+"[#]", writable)
	}
	a.scope.add("float32", "env.Table[#]", false)
	a.scope.add("float64", "env.Wide[#%4]", false)
	each := a.assignment() + fmt.Sprintf("if %s {\n%s}\n", a.condition(1), a.assignment())
	if a.IntN(2) == 0 {
		return params, fmt.Sprintf("for k := range %d {\n%s}\n", fields, strings.ReplaceAll(each, "#", "k"))
	}
	for k := range fields {
		body += strings.ReplaceAll(each, "#", fmt.Sprint(k))
	}
	return params, body
}

func (a *author) block(depth, length int) string {
	outer := a.scope
	defer func() { a.scope = outer }()
	a.scope = outer.clone()
	text := ""
	for range length {
		text += a.statement(depth)
	}
	return text + a.assignment()
}

func (a *author) inner(depth int) string { return a.block(depth-1, a.IntN(3)) }

func (a *author) statement(depth int) string {
	if a.world != nil && a.IntN(3) == 0 {
		return a.worldStatement(depth)
	}
	kind := a.IntN(20)
	switch {
	case kind < 3:
		return a.local()
	case kind == 3 && a.IntN(4) == 0: // enough at once to spill
		text, sum := "", ""
		for range 16 {
			v := a.name("s")
			text += fmt.Sprintf("%s := %s\n", v, a.expr("float64", 1))
			sum = "(" + v + sum + ")"
			sum = " - " + sum
		}
		v := a.name("v")
		text += a.statement(depth) + fmt.Sprintf("%s := %s\n_ = %[1]s\n", v, sum)
		t, dst := a.destination()
		return text + fmt.Sprintf("%s = %s\n", dst, a.from(t, v))
	case kind == 4:
		return a.push() + a.assignment()
	case kind == 5:
		return a.reference()
	case kind < 8 || depth == 0:
		return a.assignment()
	case kind < 11:
		return fmt.Sprintf("if %s {\n%s}\n", a.condition(2), a.inner(depth))
	case kind < 13:
		return fmt.Sprintf("if %s {\n%s} else if %s {\n%s} else {\n%s}\n", a.condition(1), a.inner(depth), a.condition(1), a.inner(depth), a.inner(depth))
	case kind < 15:
		return fmt.Sprintf("if %s {\n%s%s\n}\n", a.condition(1), a.one("", a.inner(depth)), a.exit())
	case kind == 15:
		return fmt.Sprintf("switch %s & 3 {\ncase 0, 2:\n%sdefault:\nif %s {\nbreak\n}\n%s%scase 1:\n%s}\n",
			a.expr("int32", 1), a.inner(depth), a.condition(0), a.inner(depth), a.one("", "fallthrough\n"), a.inner(depth))
	case kind == 16:
		return a.lookup()
	}
	return a.loop(depth)
}

func (a *author) local() string {
	t, v := a.one(a.one(a.types...), a.one(a.types...), "bool", "Vec"), a.name("v")
	text := fmt.Sprintf("%s := %s\n_ = %[1]s\n", v, a.expr(t, 2))
	a.scope.add(t, v, true)
	return text
}

func (a *author) destination() (t, dst string) {
	types := slices.DeleteFunc(slices.Sorted(maps.Keys(a.scope.writable)), func(t string) bool { return t[0] == '[' })
	t = a.one(types...)
	return t, a.one(a.scope.writable[t]...)
}

func (a *author) assignment() string {
	t, dst := a.destination()
	switch kind := a.IntN(12); {
	case kind == 0:
		return fmt.Sprintf("swap(&%s, &%s)\n", dst, a.one(a.scope.writable[t]...))
	case kind == 1:
		return fmt.Sprintf("%s, %s = %s, %s\n", dst, a.one(a.scope.writable[t]...), a.expr(t, 1), a.expr(t, 1))
	case t == "Vec" && kind < 6:
		return fmt.Sprintf("%s.Limit(%s)\n", dst, a.expr("float32", 1))
	case t == "Vec" || t == "bool":
	case kind == 2:
		return dst + a.one("++\n", "--\n")
	case kind < 7:
		return fmt.Sprintf("%s %s= %s\n", dst, a.one("+", "-", "*"), a.expr(t, 2))
	}
	return fmt.Sprintf("%s = %s\n", dst, a.expr(t, 3))
}

func (a *author) exit() string {
	switch {
	case a.risky && a.IntN(8) == 0:
		return "panic(\"asked to\")"
	case len(a.loops) > 0 && a.IntN(4) > 0:
		return a.one("break ", "continue ") + a.one(a.loops...)
	case a.result != "":
		return "return " + a.expr(a.result, 1)
	}
	return "return"
}

// lookup indexes a slice by a number that may differ between entities.
func (a *author) lookup() string {
	i, index := a.name("i"), a.expr(a.one("int32", "uint32", "int", "uint8"), 1)
	t, dst := a.destination()
	guard := fmt.Sprintf("%s >= 0 && int(%[1]s) < len(env.Items)", i)
	if a.risky && a.IntN(2) == 0 {
		guard = i + " == 5"
	}
	value := a.one("env.Items[#].Mass", "env.Items[#].At.Y", "env.Items[#].Shade", "len(env.Items[#].Path)")
	if a.IntN(3) == 0 {
		guard, value = guard+" && len(env.Items[#].Path) > 1 && env.Items[#].On", "env.Items[#].Path[#&1].X"
	}
	text := fmt.Sprintf("if %s := %s; %s {\n%s = %s\n}\n", i, index, guard, dst, a.from(t, value))
	return strings.ReplaceAll(text, "#", i)
}

func (a *author) loop(depth int) string {
	outer := a.scope
	defer func() { a.scope, a.loops = outer, a.loops[:len(a.loops)-1] }()
	a.scope = outer.clone()
	label, i := a.name("L"), a.name("i")
	a.loops = append(a.loops, label)
	head, counter := "", "int"
	arrays := a.scope.writable["[]"+a.types[0]]
	switch kind := a.IntN(10); {
	case kind > 7 && len(a.loops) == 1:
		head = a.openHead(i)
	case kind < 3:
		item := a.name("item")
		head = fmt.Sprintf("%s, %s := range env.Items {\n_ = %[2]s", i, item)
		for _, f := range [][2]string{{"Vec", ".At"}, {"float32", ".At.X"}, {"float64", ".Mass"}, {"int32", ".Kind"}, {"uint8", ".Shade"}, {"bool", ".On"}} {
			a.scope.add(f[0], item+f[1], false)
		}
		a.scope.add("[]Vec", item+".Path", false)
		a.scope.add("counter", i, false)
	case kind == 3 && a.scope.readable["[]Vec"] != nil:
		path := a.one(a.scope.readable["[]Vec"]...)
		head = fmt.Sprintf("%s := 0; %[1]s < len(%s); %[1]s++ {", i, path)
		a.scope.add("Vec", path+"["+i+"]", false)
	case kind == 4 && a.scope.readable["counter"] != nil:
		head = fmt.Sprintf("%s := %s + 1; %[1]s < len(env.Codes); %[1]s++ {", i, a.one(a.scope.readable["counter"]...))
		a.scope.add("int32", "env.Codes["+i+"]", false)
	case kind < 6 && arrays != nil && len(a.loops) < 3:
		array := a.one(arrays...)
		head = fmt.Sprintf("%s := range %s {", i, array)
		a.scope.add(a.types[0], array+"["+i+"]", true)
	case kind == 6:
		head, counter = i+" := range env.I32 % 5 {", "int32"
	default:
		head = strings.ReplaceAll(a.one("# := range 3 {", "# := range upTo(env.N % 5) {", "# := 7; # >= env.N&7; #-- {", "# := -2; # <= env.N%9; # += 3 {", "# := 9; # > 0; # -= 2 {"), "#", i)
	}
	a.scope.add(counter, i, false)
	body := a.inner(depth)
	if !strings.Contains(body, " "+label+"\n") {
		return fmt.Sprintf("for %s\n_ = %s\n%s}\n", head, i, body)
	}
	return fmt.Sprintf("%s:\nfor %s\n_ = %s\n%s}\n", label, head, i, body)
}
