package model

import (
	"cmp"
	"go/token"
	"slices"
	"strings"
)

// A Promise is a key of //ecs:assume: what code that is not analysed is taken to do.
type Promise uint8

// The promises.
const (
	Pure       Promise = iota + 1 // it writes nothing that existed before the call
	Local                         // it writes only what its receiver and arguments reach
	Concurrent                    // it is safe from any goroutine, and writes only state of its own
	Handle                        // the type is a handle; nothing is said of its methods
)

// Promises lists them all.
var Promises = []Promise{Pure, Local, Concurrent, Handle}

// String returns the key.
func (p Promise) String() string {
	return map[Promise]string{Pure: "pure", Local: "local", Concurrent: "concurrent", Handle: "handle"}[p]
}

// An Assumption is one name of an //ecs:assume directive.
type Assumption struct {
	Promise Promise
	// Name has no Ident for a whole package, and "Type.Method" for a method.
	Name Name
	// Listed is set if a list of parameters follows the name. Those that Written then
	// marks, counting from the first after the receiver, may be written; the rest are only read.
	Listed  bool
	Written []bool
	Text    string // as the directive spells it, with its key
	Reason  string
	Pos     Pos // zero for one that ecsgen ships
}

// Assumptions is a list that is sorted by [CompareAssumptions].
type Assumptions []Assumption

// CompareAssumptions orders assumptions by what they name.
func CompareAssumptions(a, b Assumption) int {
	return cmp.Or(cmp.Compare(a.Name.Pkg, b.Name.Pkg), cmp.Compare(a.Name.Ident, b.Name.Ident))
}

// find returns the assumption that names exactly that, or nil.
func (list Assumptions) find(pkg, ident string) *Assumption {
	if i, ok := slices.BinarySearchFunc(list, Assumption{Name: Name{Pkg: pkg, Ident: ident}}, CompareAssumptions); ok {
		return &list[i]
	}
	return nil
}

// Of returns the narrowest assumption that covers a func, or a method spelt "Type.Method", or nil.
// That of a type or a package covers only what is exported.
func (list Assumptions) Of(pkg, ident string) *Assumption {
	owner, member, isMethod := strings.Cut(ident, ".")
	names := []string{ident}
	if token.IsExported(member) {
		names = append(names, owner, "")
	} else if !isMethod && token.IsExported(ident) {
		names = append(names, "")
	}
	for _, name := range names {
		if a := list.find(pkg, name); a != nil && a.Promise != Handle {
			return a
		}
	}
	return nil
}

// IsHandle reports whether the list makes a handle of a type.
func (list Assumptions) IsHandle(pkg, ident string) bool {
	a := cmp.Or(list.find(pkg, ident), list.find(pkg, ""))
	return a != nil && (a.Promise == Concurrent || a.Promise == Handle)
}
