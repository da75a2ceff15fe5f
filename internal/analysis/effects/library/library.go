// Package library says what code that is not analysed does: the runtime, the standard library's
// everyday functions, whose source would be slow to follow, and the leaves below its others.
//
// Each such function has a [Model] under its own name, which the solver takes on trust.
// The tests of package derive hold the everyday ones to their source.
package library

import (
	"maps"
	"slices"
	"strings"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
)

// A Model describes a function as Go statements over untyped values. The
// parameters are a, b, c, d, e and f, the receiver first; the results are r, r2
// and r3; self points to what a func value captured; any other name is a variable,
// which must be assigned before it is used. Beyond that order does not matter.
// Whatever a parameter points to counts as read. Fields have the names that the source gives them.
//
//	*x, x.name            what x points to (a slice's elements), or a field of it;
//	                      a map has the fields key and val
//	field(x, "name")      a field of the struct value x
//	v{name: x}            a struct value
//	x | y                 either
//	nil                   a value that holds no reference
//	x = y                 assigns; through a pointer this is a write
//	x, y = f()            assigns the results of a call
//	x |= y                fills memory without counting as a write
//	keep(p, x)            the same as *p |= x, but with the effect Keep
//	inside(p)             a pointer to new memory that belongs where p points
//	fresh(x…)             a pointer to new memory that holds x
//	region("name")        a pointer to a region that holds unknown references
//	empty("name")         a pointer to a region that starts with none
//	region("name", n)     one such region for each type that is type argument n
//	func(x, y) { … }      a literal; it may assign r, and captures by value
//	f(x…), x.M(y…)        calls a func, or a method of an interface
//	try(x).M(y…)          the same, but an unknown method just writes x
//	call("pkg", "F", x…)  calls a function by name
//	callInstance("pkg", "F", n, x…)           the same, with the first n type arguments
//	parallel(f, x…)       calls f on many goroutines at once
//	part(x)               the part of slice x that one such call owns
//	apart(x)              x, whose own references are known not to point into that slice
//	hidden("pkg.I", x)    an interface that holds x, with the models pkg.I.M for methods
//	boxed(x, n)           an interface that holds x, whose type is type argument n
//	unbox(x)              what the interface x holds
//	unbox(x, n)           the same, if its type is type argument n
//	unboxInto(p, x)       stores it where the pointer in the interface p points, if it fits
//	elements(x)           the slice, if the interface x holds a pointer to one
//	having(x, "M")        the interface x, if it has method M
//	write(x…), atomic(x…), use(x…)            Write, AtomicWrite and Use of what x points to
//	lock(p), take(x) and the like             the steps of [ir.Sync]; see syncWords
//	format(x), log(x), marshal(x)             prints an interface as fmt, slog or json does
//	walk("from json", x, y)                   applies another [ir.Formatter] to x; y is a decoder's input, or points to a template's funcs
//	varies("…"), unordered("…"), waits("…")   Varying, MapOrder and Waiting, with their text
//	starts("…", f)                            calls f on another goroutine, and does not wait for it
type Model string

// Pure is the model of a function that only reads its arguments, and returns no reference.
const Pure Model = ""

// A Table holds models by package. A key is a list of names, such as "Sort" or "Builder.Len".
// Before the dot may also stand a variable that holds an interface, or a hidden type.
type Table map[string]map[string]Model

var models = Index(stdCollections, stdText, stdNumbers, stdImages, stdSystem, stdSync, runtimeTable)

// Index returns the models of some tables by name. It panics if a name has two.
func Index(tables ...Table) map[ir.Name]Model {
	all := map[ir.Name]Model{}
	for _, t := range tables {
		for pkg, entries := range t {
			for idents, m := range entries {
				for ident := range strings.FieldsSeq(idents) {
					name := ir.Name{Pkg: pkg, Ident: ident}
					if _, ok := all[name]; ok {
						panic("two models for " + name.String())
					}
					all[name] = m
				}
			}
		}
	}
	return all
}

// Find returns the model of a function.
func Find(name ir.Name) (Model, bool) {
	m, ok := models[name]
	return m, ok
}

// Names returns the names that have a model, in order.
func Names() []ir.Name { return slices.SortedFunc(maps.Keys(models), ir.Name.Compare) }
