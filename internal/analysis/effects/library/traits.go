package library

import (
	"slices"
	"strings"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
)

// This file has what is known of the standard library that a model cannot say.

var standardRoots = strings.Fields(`archive bufio builtin bytes cmp compress container context crypto database debug
	embed encoding errors expvar flag fmt go hash html image index internal io iter log maps math mime net os path
	plugin reflect regexp runtime simd slices sort strconv strings structs sync syscall testing text time unicode
	unique unsafe uuid vendor weak`)

// IsStandard reports whether an import path starts as the standard library's do.
func IsStandard(path string) bool {
	first, _, _ := strings.Cut(path, "/")
	return slices.Contains(standardRoots, first)
}

// ComputesAlike reports whether a standard package gives the same results on every platform. It may ask which
// that is to choose an algorithm, compare addresses to find an overlap, and use floats to size a buffer.
func ComputesAlike(path string) bool {
	first, _, _ := strings.Cut(strings.TrimPrefix(path, "vendor/golang.org/x/"), "/")
	return first == "compress" || first == "crypto" || first == "hash" || path == "math/big"
}

// LocksItself reports whether t points to a file or a connection. Any number of goroutines may use one, so
// it is no matter who else holds one that is in an interface.
func LocksItself(t *ir.Type) bool {
	if t.Kind != ir.PointerType {
		return false
	}
	name := t.Args[0].Name
	return name == ir.Name{Pkg: "os", Ident: "File"} || name.Pkg == "net" && strings.HasSuffix(name.Ident, "Conn")
}

// FormatMethods lists the methods that each formatter calls.
var FormatMethods = [...][]string{
	ir.Fmt:    {"Error", "String", "GoString", "Format"},
	ir.Slog:   {"Error", "String", "GoString", "Format", "LogValue", "AppendText", "MarshalText", "MarshalJSON", "MarshalJSONTo"},
	ir.JSON:   jsonMarshalers,
	ir.JSONv2: jsonMarshalers,
	ir.Gob:    {"GobEncode", "MarshalBinary", "MarshalText"},
	ir.XML:    {"MarshalText", "MarshalXML", "MarshalXMLAttr"},

	ir.Template: {"Error", "String", "GoString", "Format", "AppendText", "MarshalText", "MarshalJSON", "MarshalJSONTo"},
	ir.Inspect:  nil,
	ir.Codec:    {"Error", "IsZero", "MarshalText", "MarshalBinary", "MarshalJSON", "MarshalCBOR", "MarshalMsgpack", "EncodeMsgpack", "MarshalTOML", "MarshalYAML"},

	ir.FromJSON:   jsonUnmarshalers,
	ir.FromJSONv2: jsonUnmarshalers,
	ir.FromGob:    {"GobDecode", "UnmarshalBinary", "UnmarshalText"},
	ir.FromXML:    {"UnmarshalText", "UnmarshalXML", "UnmarshalXMLAttr"},

	ir.FromCodec: {"UnmarshalText", "UnmarshalBinary", "UnmarshalJSON", "UnmarshalCBOR", "UnmarshalMsgpack", "DecodeMsgpack", "UnmarshalTOML", "UnmarshalYAML"},
}

var (
	jsonMarshalers   = []string{"AppendText", "MarshalText", "MarshalJSON", "MarshalJSONTo", "IsZero"}
	jsonUnmarshalers = []string{"UnmarshalText", "UnmarshalJSON", "UnmarshalJSONFrom"}
)

// Observers are methods that by convention change nothing. Called on a value of
// unknown type, they are looked for only where a formatter would look.
var Observers = []string{"Error", "String", "Unwrap", "RGBA"}

// Consults reports whether fn only asks a question with the given method. On a value of
// unknown type it is then looked for as one of [Observers] is.
func Consults(fn ir.Name, method string) bool {
	switch fn.Pkg {
	case "encoding/binary":
		return strings.Contains(method, "Uint") // of a ByteOrder
	case "log/slog":
		return method == "Level"
	}
	return fn.Pkg == "errors"
}

// Lacks reports whether a hidden type is known not to have a method for which it has no model.
// Code asks any error, reader or writer for more than its interface has. Other methods are unknown.
func Lacks(hidden ir.Name, method string) bool {
	return hidden == ir.Name{Ident: "error"} || slices.Contains(streamExtras, method)
}

var streamExtras = strings.Fields("Close Flush Grow Peek ReadByte ReadFrom ReadRune Sync UnreadByte UnreadRune WriteByte WriteRune WriteString WriteTo")

// An AddressHolder is a type whose values come to hold their own address, and so may not move.
type AddressHolder struct {
	Type    ir.Name
	Reset   string // the method that makes it forget the address, if it has one
	Instead string // what to hold in its place
}

var addressHolders = []AddressHolder{
	{ir.Name{Pkg: "strings", Ident: "Builder"}, "Reset", "a string, a []byte or a *strings.Builder"},
	{ir.Name{Pkg: "container/list", Ident: "List"}, "", "the pointer that list.New returns"},
	{ir.Name{Pkg: "container/ring", Ident: "Ring"}, "", "the pointer that ring.New returns"},
}

// HoldsOwnAddress returns the type of fn's receiver, if it is such a one.
func HoldsOwnAddress(fn ir.Name) (AddressHolder, bool) {
	for _, h := range addressHolders {
		if fn.Pkg == h.Type.Pkg && strings.HasPrefix(fn.Ident, h.Type.Ident+".") {
			return h, true
		}
	}
	return AddressHolder{}, false
}

// OnceFunc names the funcs that sync.OnceValue and its kin return. All callers share the results.
const OnceFunc = "once"

// Sorts reports whether fn puts what an iterator yields in order.
func Sorts(fn ir.Name) bool { return fn.Pkg == "slices" && strings.HasPrefix(fn.Ident, "Sorted") }

// OnlyReads reports whether fn gives no way to store in the slice or map that it is given.
func OnlyReads(fn ir.Name) bool {
	return (fn.Pkg == "slices" || fn.Pkg == "maps") &&
		slices.Contains([]string{"All", "Backward", "Contains", "ContainsFunc", "Index", "IndexFunc", "Keys", "Values"}, fn.Ident)
}

// DrawsRandom reports whether fn is a method of math/rand's Rand, or of a package's that is named like it.
func DrawsRandom(fn ir.Name) bool {
	return strings.HasSuffix(strings.TrimSuffix(fn.Pkg, "/v2"), "rand") && strings.HasPrefix(fn.Ident, "Rand.")
}
