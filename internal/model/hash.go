package model

import "go/token"

// StrhashPath is the import path of the package that a namespace's code calls.
const StrhashPath = Module + "/runtime/strhash"

// A Namespace is an unsigned type with the strings of its //ecs:hash directives.
type Namespace struct {
	Name    Name
	Pos     Pos
	Bits    int
	Strings []Hashed
}

// A Hashed is a string of a namespace.
type Hashed struct {
	Text     string
	Pos      Pos
	Constant string // the generated constant's name
	// Value and Fingerprint are what strhash.Of and strhash.Fingerprint give for Text.
	Value, Fingerprint uint64
}

// InternName returns InternSound, or internSound for an unexported type.
func (n *Namespace) InternName() string {
	if token.IsExported(n.Name.Ident) {
		return "Intern" + n.Name.Ident
	}
	return "intern" + Capitalize(n.Name.Ident)
}
