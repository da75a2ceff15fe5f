package ir

import (
	"go/token"
	"strconv"
	"strings"
)

// A Reg numbers a value of a function. Zero stands for every value that can
// hold no reference.
type Reg int32

// A Path selects a part of a value: field names, each followed by a dot. The
// elements of an array are not told apart from each other, or from the array.
type Path = string

// The parts of the memory that a map points to.
const (
	MapKey   Path = "key."
	MapValue Path = "val."
)

// IndexPath selects a captured variable or, in a float register, an element of an array.
func IndexPath(i int) Path { return strconv.Itoa(i) + "." }

// Overlap reports whether one of two parts of a value includes the other.
func Overlap(a, b Path) bool { return strings.HasPrefix(a, b) || strings.HasPrefix(b, a) }

// An Opcode says what an [Op] does. The printer's table has the fields that each uses.
type Opcode uint8

// The opcodes.
const (
	OpMove        Opcode = iota // Dst.To = Src.From
	OpReturn                    // Dst, a result, = Src
	OpLoad                      // Dst.To = (*Addr).From; with no Dst it is just a read
	OpStore                     // (*Addr).To = Src, which is a Write, and keeps Src there
	OpKeep                      // *Addr = Src, which keeps Src there but is no Write
	OpFill                      // (*Addr).To = Src.From, which is no effect: the memory is the function's own
	OpAddr                      // Dst = &(*Src).To
	OpAlloc                     // Dst = new memory
	OpInside                    // Dst = new memory that counts as part of the place that Src points to
	OpGlobal                    // Dst = &Name
	OpRegion                    // Dst = &region Name, which holds unknown references; there is one for each Types[0]
	OpEmptyRegion               // the same, but it holds none at first
	OpPanics                    // Dst = the address of the value in flight from panic to recover
	OpProduct                   // Dst = the mark of an unrounded product
	OpPowerOfTwo                // Dst = the mark of a constant that is one
	OpQuotient                  // Dst = the mark of a product, if the divisor Src is a power of two
	OpRelay                     // Dst = the marks in Src, which have come by a roundabout way
	OpStoreFloat                // (*Addr).To = the marks in Src, for the loads that follow
	OpLoadFloat                 // Dst.To = the marks that earlier stores left at (*Addr).From
	OpClosure                   // Dst = function Name[Types], capturing Args
	OpLiteral                   // Dst = Literal, capturing Args
	OpBox                       // Dst = an interface with the methods Funcs, holding Src, of type Types[0]
	OpAssert                    // Dst = Src.(Types[0])
	OpAssertInto                // *p = Src.(T), where the interface Addr holds p, a *T
	OpElements                  // Dst = *Src.(*[]T), for any T
	OpHaving                    // Dst = Src, where its type has method Name
	OpNarrow                    // Dst = Src, which if found in a region is one of Funcs or has one of Types
	OpPart                      // Dst = a part of slice Src that a parallel call owns
	OpApart                     // Dst = Src, whose own references a parallel loop checks against its slice
	OpCall                      // Results = Name[Types](Args)
	OpCallValue                 // Results = Src(Args); Funcs has the type of Src, if that is named
	OpParallel                  // the same, on many goroutines at once
	OpInvoke                    // Results = Src.Name(Args); Funcs has it as a method of named interfaces
	OpTryInvoke                 // the same, but an unknown target just writes its receiver
	OpFormat                    // call the methods that Formatter would call on Src
	OpGo                        // Args are handed to a new goroutine
	OpSync                      // the step Sync of a mutex, a Once or a pool
	OpNote                      // an effect of kind Kind, on Args
)

// An Op is one operation.
type Op struct {
	Code                    Opcode
	Kind                    Kind
	Shape                   Shape // of the value that is moved
	Formatter               Formatter
	Swap                    bool // the store is one half of a, b = b, a
	Rank                    Rank // of a call, or a store or load of floats
	Repeat                  Repeat
	Hint                    Hint
	Sync                    Sync
	Timing                  Timing
	Point                   Point
	Call                    CallFacts
	Loops                   []int32 // the function's loops that repeat a store, an allocation or a call
	Dst, Src, Addr          Reg
	Param                   int32 // counts from 1 the parameter whose variable the new memory is
	From, To                Path
	Replaced                []Path // the parts of a stored value that the function then always assigns anew
	Args, Results           []Reg
	FloatArgs, FloatResults []Reg
	Name                    Name
	Funcs                   []Name // see OpNarrow, OpBox, OpCallValue and OpInvoke
	Types                   []*Type
	Literal                 *Func // only models have these

	// For messages. Nothing is decided by what they say.
	Text string // what is done, as a verb phrase
	Expr string // how the source spells the variable that is assigned, or the func that is called
	At   Position
}

// CallFacts holds what the types and the uses of a call tell. It matters where the callee is
// assumed, or is known only by its type. The zero value tells nothing.
type CallFacts struct {
	Dynamic *Dynamic // the type of the func or interface, if the call is through one

	Flat    uint16 // has a bit for each argument that refers to memory which holds no reference
	Flags   []FlagArg
	Funcs   []FuncArg
	Carried []CarriedArg // only for a call into another package that is not modelled
	Error   bool         // the last result is an error
	Unused  bool         // the results are dropped, or only have methods called whose own results are unused
}

// A FlagArg is an argument that is a constant bool, or a bool that the caller was passed.
type FlagArg struct {
	Index int
	Param int // counts from 1 the caller's parameter; if it is 0, Value is the constant
	Value bool
}

// A FuncArg is an argument that is a func, and is not made at the call.
type FuncArg struct {
	Index int
	Dynamic
}

// A CarriedArg is an argument that is an interface, or a func or an interface that is a field or an element of an argument.
type CarriedArg struct {
	Index  int
	Behind bool // the argument is a pointer or a slice
	Field  Path
	Dynamic
	Called []Name // the methods of an interface
}

// A Position is a place in a package's source. That of a model's operation is zero.
type Position struct {
	File, Line, Col int32     // File counts from 1 in [Package.Files]
	pos             token.Pos // not encoded, as it differs from process to process
}

// Locate returns the position of pos, which lies in the given file.
func Locate(file int32, at token.Position, pos token.Pos) Position {
	return Position{file, int32(at.Line), int32(at.Column), pos}
}

// Pos is valid only in the process that made the summary.
func (p Position) Pos() token.Pos { return p.pos }

// A Hint tells what the order of a function's statements, or their spelling, shows
// of a store, a move or an allocation. It matters only to whether memory comes to be shared.
type Hint uint8

// The hints.
const (
	NoHint       Hint = iota
	Handover          // the store takes its value from a place that is then given another
	Rewrite           // the store's value comes from behind the very pointer that it goes through
	Carry             // the move takes a value into the next turn of a loop; Loops has those around that one
	Remainder         // the move is of a slice that starts further on
	Grown             // the allocation is the one that append may make
	Append            // the store is an append, which writes only if the slice has room
	Reslice           // the move, to nowhere, says that a slice at Src, or in what it points to, may be given another length
	Full              // the new memory is that of a slice whose length is its capacity
	Empty             // the same, and that is 0
	Nil               // the value that is moved or filled in has been tested, and is nil
	NoElements        // the same, but it is a slice of length 0, which may have room
	Renewed           // the move, to nowhere, says that the function always makes anew the slice at From behind parameter Src
	RenewedFirst      // the same, and before any other use of the old one than its length
)

// A Shape says what a value can hold, where its type is known to limit that.
type Shape uint8

// The shapes.
const (
	AnyShape     Shape = iota
	NoReference        // only values of a tracked type
	OneReference       // a pointer, slice, map or channel, with no parts of its own
)

// A Kind is a kind of effect.
type Kind uint8

// The kinds of effect. Those up to SharedRead are done to a place in memory.
// Inside a trusted function there are only those, and Keep is not one of them.
const (
	Write         Kind = iota
	AtomicWrite        // through sync/atomic
	Keep               // a reference is stored there
	Use                // a model uses it as a handle
	SharedWrite        // the body of a parallel loop writes it, outside its part
	SharedRead         // the body of a parallel loop reads it, and other calls write parts of it
	UnknownCode        // code whose effects cannot be told
	UnknownTarget      // a call of a func or interface whose target cannot be told
	Incomplete         // the solver gave up
	Concurrency        // a goroutine or a channel
	Waiting            // for a goroutine or a channel
	Poll               // an operation that does not block, on the channel at the effect's place
	LeftLocked         // the mutex at the effect's place is never unlocked
	UsedAfterPut       // a value is used that is back in its pool
	KeptAfterPut       // such a value is stored at the effect's place
	Varying            // a result differs from run to run
	MapOrder           // something happens in the order of a map
	FMA                // a product and a sum may be fused, as they are on some processors only
	Platform           // a result differs from machine to machine
	Mention            // the package variable that is the effect's place is named
)

// HasPlace reports whether an effect of kind k is done to a place in memory.
func (k Kind) HasPlace() bool { return k <= SharedRead }
