package effects

import (
	"bytes"
	"cmp"
	"encoding/gob"
	"go/token"
	"slices"
	"strings"
	"sync"
)

// A Name identifies a function, type or variable. A method's Ident is
// "Type.Method", and a function literal's is its parent's with "$n" added.
type Name struct{ Pkg, Ident string }

// String returns the name qualified by the last element of its package's path.
func (n Name) String() string {
	if n.Pkg == "" {
		return n.Ident
	}
	path := strings.TrimSuffix(n.Pkg, "/v2")
	return path[strings.LastIndexByte(path, '/')+1:] + "." + n.Ident
}

// Declared returns the name of the declared function that holds n.
func (n Name) Declared() Name {
	n.Ident, _, _ = strings.Cut(n.Ident, "$")
	return n
}

// A Summary holds the summaries of one package's functions.
type Summary struct {
	once    sync.Once
	encoded []byte // set until a decoded summary is first used
	body    contents
}

// contents is the encoded part of a Summary. Its lists are sorted by name.
type contents struct {
	Files  []string
	Funcs  []*function
	Decls  []*typeDecl
	Boxed  []*typ   // the package's types that it puts in interfaces and that have a printer's method or an observer
	Errors []string // the package's variables of type error
}

// GobEncode implements [gob.GobEncoder].
func (s *Summary) GobEncode() ([]byte, error) {
	if s.encoded != nil {
		return s.encoded, nil
	}
	var buf bytes.Buffer
	err := gob.NewEncoder(&buf).Encode(&s.body)
	return buf.Bytes(), err
}

// GobDecode implements [gob.GobDecoder]. Most summaries are only passed on to
// the next package, so the work is put off until one is used.
func (s *Summary) GobDecode(data []byte) error {
	s.encoded = bytes.Clone(data)
	return nil
}

// open returns the contents. Those of a damaged summary are empty, which makes
// all its functions unknown.
func (s *Summary) open() *contents {
	s.once.Do(func() {
		if s.encoded != nil && gob.NewDecoder(bytes.NewReader(s.encoded)).Decode(&s.body) != nil {
			s.body = contents{}
		}
	})
	return &s.body
}

func (c *contents) function(ident string) *function {
	i, ok := slices.BinarySearchFunc(c.Funcs, ident, func(f *function, id string) int { return cmp.Compare(f.Ident, id) })
	if !ok {
		return nil
	}
	return c.Funcs[i]
}

func (c *contents) decl(name Name) *typeDecl {
	i, ok := slices.BinarySearchFunc(c.Decls, name, func(d *typeDecl, n Name) int { return compareNames(d.Name, n) })
	if !ok {
		return nil
	}
	return c.Decls[i]
}

func compareNames(a, b Name) int {
	return cmp.Or(cmp.Compare(a.Pkg, b.Pkg), cmp.Compare(a.Ident, b.Ident))
}

// A reg numbers a value of a function. Zero stands for every value that can
// hold no reference.
type reg int32

// A function is the summary of one function: an unordered set of operations.
type function struct {
	Ident                     string
	Regs                      reg // the highest in use
	Params, Results           []reg
	FloatParams, FloatResults []reg // their second registers; see fusion.go
	Self                      reg   // points to the captured variables, at "0.", "1." and so on
	Ops                       []op
	Trusted                   bool

	literals []*function // of a model; an opClosure's Param is the index
}

func (f *function) newReg() reg {
	f.Regs++
	return f.Regs
}

// A path selects a part of a value: field names, each followed by a dot. The
// elements of an array are not told apart from each other, or from the array.
type path = string

// The parts of the memory that a map points to.
const (
	keyPath path = "key."
	valPath path = "val."
)

type opcode uint8

const (
	opMove       opcode = iota // Dst.To = Src.From; Text is set for a return statement
	opLoad                     // Dst.To = (*Addr).From
	opStore                    // (*Addr).To = Src.From; Kind is Write, or Keep for one that is no write
	opAddr                     // Dst = &(*Src).To
	opAlloc                    // Dst = new memory; Param counts from 1 the parameter that it holds
	opInside                   // Dst = new memory in the place that Src points to
	opGlobal                   // Dst = &Name
	opRegion                   // Dst = the address of region Text; it starts empty if Quiet, and Param counts from 1 a type argument
	opPanics                   // Dst = the address of the value in flight from panic to recover
	opProduct                  // Dst = the mark of an unrounded product
	opClosure                  // Dst = function Name, capturing Args
	opBox                      // Dst = an interface holding Src, of type Types[0]
	opAssert                   // Dst = Src.(Types[0]), or whatever Src holds
	opAssertInto               // *p = Src.(T), where the interface Addr holds p, a *T
	opHaving                   // Dst = Src, where its type has method Name
	opNarrow                   // Dst = Src, which if found in a region is one of Funcs or has one of Types
	opPart                     // Dst = a part of slice Src that a parallel call owns
	opApart                    // Dst = Src, whose own references a parallel loop checks against its slice
	opCall                     // Results = Name[Types](Args)
	opCallValue                // Results = Src(Args); on many goroutines at once if Parallel
	opInvoke                   // Results = Src.Name(Args); if Quiet, an unknown target just writes its receiver
	opFormat                   // call the methods that printer Text would call on Src
	opGo                       // Args are handed to a new goroutine
	opNote                     // an effect of kind Kind on Args, described by Text
)

// An op is one operation. Which fields count is given with each opcode.
type op struct {
	Code                    opcode
	Kind                    Kind
	Dst, Src, Addr          reg
	From, To                path
	Args, Results           []reg
	FloatArgs, FloatResults []reg
	Name                    Name
	Funcs                   []Name
	Types                   []*typ
	Text                    string
	Param                   int
	Quiet                   bool // opStore: fills memory, but is no write worth reporting
	Pointer                 bool // opMove, opLoad: the value is a pointer, slice, map or channel
	Plain                   bool // opMove, opLoad: the value holds tracked types but no reference
	Swap                    bool // opStore: one half of a, b = b, a
	Parallel                bool

	File, Line, Col int32     // File counts from 1; it is 0 in a model
	pos             token.Pos // known only in the process that made the summary
}
