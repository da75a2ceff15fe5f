package solve

import (
	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/library"
)

var (
	encodeOp = &ir.Op{Code: ir.OpFormat, Formatter: ir.Codec}
	decodeOp = &ir.Op{Code: ir.OpFormat, Formatter: ir.FromCodec}
)

// A codecCall is an assumed call of a [library.Codec].
type codecCall struct {
	library.Codec
	input  *node // the bytes to decode
	stream *node // the encoder, decoder or syntax tree that it hands to a method
}

// applyCodec calls the methods with which a value encodes or decodes itself, if the callee is a codec's.
// The value is the last of args, which lack the receiver. It reports whether it has recorded just what
// is written of that value, which is less than all that it reaches: a method may leave shared data there.
func (a *assumedCall) applyCodec(args []*node, inherited bool) (decoded bool) {
	codec, decodes, ok := library.CodecOf(a.callee)
	if !ok || len(args) == 0 || inherited && !decodes || a.recurs() {
		return false
	}
	c := &codecCall{Codec: codec, input: new(node), stream: new(node)}
	a.addOwn(c.stream)
	a.flow(c.input, c.stream, transfer{})
	f := &formatter{solver: a.solver, site: site{a.inside.frame, encodeOp}, calls: map[string]*call{}, values: map[string]*node{}, codec: c}
	value := args[len(args)-1]
	if !decodes {
		f.dynamic(value)
		return false
	}
	if len(args) > 1 {
		a.flow(c.input, args[0], transfer{})
	}
	f.op = decodeOp
	(&decoder{formatter: f, target: value}).dynamic(value, true)
	// The user's own assumption may name a func whose last parameter is no such value, as that of DecodeMulti is a slice.
	return !inherited && a.Pos.File == ""
}

// recurs reports whether a method that this same call leads to has led here.
func (a *assumedCall) recurs() bool {
	for f := a.frame; f != nil; f = f.caller.frame {
		if f.fn == assumedFunc && f.caller.op == a.op {
			return true
		}
	}
	return false
}

// joinCodec gives a call of a value's method what the codec passes, and takes what it returns.
func (f *formatter) joinCodec(c *call, method string) {
	c.args = []*node{f.codec.stream}
	if library.TakesInput(method) {
		c.args[0] = f.codec.input
	}
	if method == "MarshalYAML" { // its result is encoded in the value's place
		c.results = []*node{new(node), new(node)}
		f.dynamic(c.results[0])
	}
}

// noteMapOrder reports a map that a codec does not sort. key is nil for a value of unknown type, which may hold one.
func (f *formatter) noteMapOrder(key *ir.Type) {
	if f.codec == nil || f.codec.SortsAll || f.codec.SortsBasic && key != nil && f.underlying(key).Kind == ir.OtherType {
		return
	}
	f.vary(f.site, Effect{Kind: ir.Varying, Phrase: Phrase{Text: ir.EncodesInAnyOrder}})
}
