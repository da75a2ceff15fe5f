package library

import (
	"strings"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
)

// A Codec is a library whose shipped assumptions cover funcs that encode or decode a value of any
// type. An assumption cannot say which of the value's methods they call, nor how they order a map.
type Codec struct {
	SortsAll   bool // it encodes in order every map that it encodes at all
	SortsBasic bool // it encodes a map in order, if the keys are numbers or strings
}

var codecs = map[string]Codec{
	"github.com/BurntSushi/toml":        {SortsAll: true},
	"github.com/fxamacker/cbor/v2":      {},
	"github.com/vmihailenco/msgpack/v5": {},
	"go.yaml.in/yaml/v3":                {SortsBasic: true},
	"gopkg.in/yaml.v3":                  {SortsBasic: true},
}

// CodecOf returns the codec that fn belongs to, if any, and whether fn decodes.
func CodecOf(fn ir.Name) (c Codec, decodes, ok bool) {
	c, ok = codecs[fn.Pkg]
	verb := fn.Ident[strings.IndexByte(fn.Ident, '.')+1:]
	return c, strings.HasPrefix(verb, "Unmarshal") || strings.HasPrefix(verb, "Decode"), ok
}

// TakesInput reports whether a decoder may hand a method a part of its input, rather than a copy or a stream.
func TakesInput(method string) bool {
	return method == "UnmarshalBinary" || method == "UnmarshalCBOR" || method == "UnmarshalText"
}
