// Package ir is the small language in which the effects of Go functions are written.
//
// A [Func] is a set of operations over registers. As far as references go it has no
// order: each operation may happen at any time, any number of times. A register
// stands for all the references that a value may ever hold, each at a [Path]
// within it, so "Dst = Src" means that Dst may hold whatever Src may.
//
// Package summarize makes a Func from Go source, package library makes one from
// a model, and package solve joins them. A [Summary] mentions no caller and holds
// no go/types object, so it is made once and travels as an analysis fact.
package ir

import (
	"bytes"
	"cmp"
	"encoding/gob"
	"slices"
	"sync"
)

// A Summary is a [Package] that is decoded only if it is used: most are just
// passed on to the next importer.
type Summary struct {
	once    sync.Once
	encoded []byte // set if it came from GobDecode
	pkg     Package
}

// GobEncode implements [gob.GobEncoder].
func (s *Summary) GobEncode() ([]byte, error) {
	if s.encoded != nil {
		return s.encoded, nil
	}
	var buf bytes.Buffer
	err := gob.NewEncoder(&buf).Encode(&s.pkg)
	return buf.Bytes(), err
}

// GobDecode implements [gob.GobDecoder].
func (s *Summary) GobDecode(data []byte) error {
	s.encoded = bytes.Clone(data)
	return nil
}

// Open returns the package. That of a nil or damaged summary is empty, which
// makes all its functions unknown.
func (s *Summary) Open() *Package {
	if s == nil {
		return new(Package)
	}
	s.once.Do(func() {
		if s.encoded == nil {
			return
		}
		if err := gob.NewDecoder(bytes.NewReader(s.encoded)).Decode(&s.pkg); err != nil {
			s.pkg = Package{}
		}
	})
	return &s.pkg
}

// A Package holds the functions and types of one Go package, sorted by name.
type Package struct {
	Files  []string
	Funcs  []*Func
	Decls  []*TypeDecl
	Boxed  []*Type  // its types that it puts in interfaces, if they have a method such as String
	Errors []string // its variables of type error

	Initializers []Initializer
	Instances    []Instance
	Stored       []Stored
	PoolMakers   []PoolMaker
	Targets      Targets

	Standard bool // it is of the standard library
}

// An Instance is a package variable whose initial value is a generic func with type arguments.
type Instance struct {
	Var      string
	TypeArgs []*Type
	At       Position
}

// A Stored is a type with methods such as String, that a package assigns to an interface in
// a field of some name, or else in a package variable.
type Stored struct {
	Field    Path
	Variable Name
	Type     *Type
	Methods  []Name
}

// Func returns the function with the given identifier, or nil.
func (p *Package) Func(ident string) *Func {
	if i, ok := slices.BinarySearchFunc(p.Funcs, ident, func(f *Func, id string) int { return cmp.Compare(f.Ident, id) }); ok {
		return p.Funcs[i]
	}
	return nil
}

// Decl returns the declaration of a named type, or nil.
func (p *Package) Decl(name Name) *TypeDecl {
	if i, ok := slices.BinarySearchFunc(p.Decls, name, func(d *TypeDecl, n Name) int { return d.Name.Compare(n) }); ok {
		return p.Decls[i]
	}
	return nil
}

// A Func is the summary of one function.
//
// A value that holds floats has a float register, apart from the one for its
// references, which tells the parts of it that may be unrounded products.
type Func struct {
	Ident                     string
	Regs                      Reg // the highest in use
	Params, Results           []Reg
	FloatParams, FloatResults []Reg
	Self                      Reg // points to the captured variables, each at its [IndexPath]
	Ops                       []Op
	Trusted                   bool // it is taken to affect only what its arguments reach
	Wrapper                   bool // it is made up, for a method value or a method expression
	Total                     bool // it is a three-way comparison that orders any two values that differ
	Orderless                 bool // its own stores have the same result in whichever order it is given a map's entries
	Reassignments             []Reassignment
	Locking
}

// A Reassignment is an assignment to the whole of a parameter.
type Reassignment struct {
	Param int // counts from 0, the receiver included
	At    Position
}

// NewReg returns a register that is not yet in use.
func (f *Func) NewReg() Reg {
	f.Regs++
	return f.Regs
}
