package driver

import (
	"fmt"
	"strings"
)

// call returns a call, with a number for its result, of what testdata/harness/calls.go has.
func (a *author) call(t string, depth int) string {
	switch {
	case a.IntN(3) > 0: // the others make long kernels, which are slow to compile
		return a.form(t, depth, "total(@)", "total(@, @, $)", "total(@, []"+t+"{@, $, @}[1:]...)", "[]"+t+"{$, @}[<uint8>&1]", "order(@, @)")
	case !strings.HasPrefix(t, "float"):
		return a.form(t, depth, "scramble(@, @)", "standard(@, @)")
	case a.IntN(2) == 0:
		return a.form(t, depth, a.one("sin", "cos", "tan", "asin", "acos", "atan", "exp", "exp2", "ln", "log2", "tanh")+"(@)")
	}
	return a.form(t, depth, a.one("atan2", "pow", "hypot", "mod", "wave", "fraction")+a.one("(@, @)", "(@, $)", "("+t+"(env.F32), @)", "("+t+"(env.F32), $)"))
}

// opaque puts in scope what can be done with at, whose fields are another package's own.
func (a *author) opaque(at string, writable bool) {
	a.scope.add("float32", at+".First()", false)
	a.scope.add("float32", at+".Second()", false)
	if writable {
		a.scope.add("[]Opaque", at, true)
	}
}

// push returns a statement that writes unexported fields, or "".
func (a *author) push() string {
	options := a.scope.writable["[]Opaque"]
	if options == nil {
		return ""
	}
	return fmt.Sprintf("%s.Push(%s)\n", a.one(options...), a.expr("float32", 1))
}

// reference returns statements that give a pointer a value which differs between entities, and puts it to use.
func (a *author) reference() string {
	p := a.name("p")
	t, dst := a.destination()
	if t != "Vec" && t != "bool" && a.IntN(3) == 0 {
		return fmt.Sprintf("if %s := elementAt(env.Items, %s); %[1]s != nil {\n%[3]s = %[4]s\n}\n", p, a.expr("int32", 1), dst, a.from(t, p+".Mass"))
	}
	around := a.one("if %s {\n%s}\n", "for range env.Codes {\nif %s {\n%s}\n}\n")
	text := fmt.Sprintf("%s := &%s\n", p, dst) + fmt.Sprintf(around, a.condition(1), p+" = &"+a.one(a.scope.writable[t]...)+"\n")
	a.scope.add(t, "(*"+p+")", true)
	return text + fmt.Sprintf("*%s = %s\n", p, a.expr(t, 1))
}

// openHead returns the head of a loop whose count may differ between entities, with an
// int for its counter. A few entities take more rounds than the lanes will.
func (a *author) openHead(counter string) string {
	rounds := "int(" + a.expr("uint8", 1) + a.one(" % 4)", " % 4)", ") / 255 * 300")
	return strings.NewReplacer("#", counter, "@", rounds).Replace(a.one(
		"# := range @ {", "# := range upTo(@) {", "# := range env.Codes[min(@, len(env.Codes)):] {",
		"# := @; # > 0; #-- {", "# := 1; # < 9 && # != @; # *= 2 {", "#, limit := 0, @; ; #++ {\nif # >= limit {\nbreak\n}"))
}
