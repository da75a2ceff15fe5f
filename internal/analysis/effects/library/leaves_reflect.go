package library

import (
	"strings"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
)

const (
	reflectType = `hidden("reflect.Type", nil)`
	// A decoder reads from its field r into a buffer, which x is.
	fillsBuffer = "write(a); x = fresh(); n, r = a.r.Read(x); "
	// A decoder of jsontext reads a bytes.Buffer in place, and the one that UnmarshalJSONFrom gets has the input in buf.
	// What it returns is good until its next call.
	bufferedJSON       = "inside(a) | a.buf | unbox(a.r).buf"
	readsJSON          = "write(a); n, n2 = a.r.Read(fresh()); x = " + bufferedJSON + "; "
	writesJSON         = "write(a); n, r = a.w.Write(fresh())"
	marshalsInAnyOrder = `varies("` + ir.EncodesInAnyOrder + `"); `
	// A template has the funcs that it may call behind its field common, which those that are associated share.
	parses = "write(a, a.common); r = a; "
)

// DecoderInput is the part of a jsontext.Decoder that holds the bytes which were given to Unmarshal.
const DecoderInput ir.Path = "buf."

var templateLeaves = map[string]Model{
	"New":                  "r = fresh(v{common: fresh()})",
	"Must":                 "r = a",
	"ParseFiles ParseGlob": `varies("asks the operating system"); r = fresh(v{common: fresh()})`,
	"ParseFS":              `call("io/fs", "ReadFile", a); r = fresh(v{common: fresh()})`,
	"IsTrue":               Pure,

	"HTMLEscaper JSEscaper URLQueryEscaper": printsA,

	"Template.AddParseTree Template.Delims Template.Option Template.Parse": parses,
	"Template.ParseFiles Template.ParseGlob":                               parses + `varies("asks the operating system")`,

	"Template.ParseFS":          parses + `call("io/fs", "ReadFile", b)`,
	"Template.Funcs":            parses + "*a.common = b.val",
	"Template.New":              "write(a.common); r = fresh(v{common: a.common})",
	"Template.Clone":            "r = fresh(v{common: fresh(*a.common)})",
	"Template.Lookup":           "r = a",
	"Template.Name":             Pure,
	"Template.DefinedTemplates": `unordered("ranges over a map")`,
	"Template.Templates":        `unordered("ranges over a map"); r = fresh(a)`,
	"Template.Execute":          `walk("template", c, a.common); n, r = b.Write(fresh())`,
	"Template.ExecuteTemplate":  `walk("template", d, a.common); n, r = b.Write(fresh())`,
}

// These look through a value of any type.
var reflectionLeaves = Table{
	"encoding/json": {
		"Unmarshal":  `walk("from json", b, a)`,
		"NewDecoder": "r = fresh(v{r: a})",
		"NewEncoder": "r = fresh(v{w: a})",

		"Decoder.Decode":             fillsBuffer + `walk("from json", b, x)`,
		"Decoder.More Decoder.Token": "write(a); n, r2 = a.r.Read(fresh())",
		"Decoder.Buffered":           `r = hidden("reader", fresh())`,
		"Decoder.InputOffset":        Pure,
		"Encoder.Encode":             "write(a); marshal(b); n, r = a.w.Write(fresh())",

		"Decoder.DisallowUnknownFields Decoder.UseNumber Encoder.SetEscapeHTML Encoder.SetIndent": writesA,

		"Compact HTMLEscape Indent": `call("bytes", "Buffer.Write", a, b)`,
	},
	// Options may hold funcs of the user's. So each is asked for its one method, which those that hold funcs lack,
	// and which cannot be told of one that was made before the entry.
	"encoding/json/v2": {
		"Marshal":         marshalsInAnyOrder + `(*b).JSONOptions(); walk("json v2", a); r = fresh()`,
		"MarshalWrite":    marshalsInAnyOrder + `(*c).JSONOptions(); walk("json v2", b); n, r = a.Write(fresh())`,
		"MarshalEncode":   marshalsInAnyOrder + `(*c).JSONOptions(); walk("json v2", b); ` + writesJSON,
		"Unmarshal":       `(*c).JSONOptions(); walk("from json v2", b, a)`,
		"UnmarshalRead":   `(*c).JSONOptions(); n, r = a.Read(fresh()); x = fresh() | unbox(a).buf; walk("from json v2", b, x)`,
		"UnmarshalDecode": `(*c).JSONOptions(); ` + readsJSON + `walk("from json v2", b, x)`,
		"JoinOptions":     "r = *a",

		"WithMarshalers":   `r = hidden("encoding/json/v2.Marshalers", nil)`,
		"WithUnmarshalers": `r = hidden("encoding/json/v2.Unmarshalers", nil)`,
	},
	"encoding/json/jsontext": {
		"NewEncoder": "(*b).JSONOptions(); r = fresh(v{w: a})",
		"NewDecoder": "(*b).JSONOptions(); r = fresh(v{r: a})",

		"Encoder.WriteToken Encoder.WriteValue":                      writesJSON,
		"Decoder.PeekKind Decoder.SkipValue":                         readsJSON,
		"Decoder.ReadToken":                                          readsJSON + "r = v{raw: fresh(v{buf: x})}",
		"Value.IsValid":                                              "(*b).JSONOptions()",
		"Value.Canonicalize Value.Compact Value.Format Value.Indent": "(*b).JSONOptions(); write(a, *a); *a |= fresh()",
		"Decoder.UnreadBuffer":                                       "r = " + bufferedJSON,
		"Decoder.ReadValue":                                          readsJSON + "r = x",
	},
	"encoding/gob": {
		"Register RegisterName": Pure,

		"NewDecoder":     "r = fresh(v{r: a})",
		"NewEncoder":     "r = fresh(v{w: a})",
		"Decoder.Decode": fillsBuffer + `n, r = having(a.r, "ReadByte").ReadByte(); walk("from gob", b, x)`,
		// Types are numbered in the order in which the process meets them, and maps are not sorted.
		"Encoder.Encode": `varies("encodes with gob, whose bytes differ between runs"); write(a); walk("gob", b); n, r = a.w.Write(fresh())`,
	},
	"encoding/xml": {
		"Marshal MarshalIndent":                `walk("xml", a); r = fresh()`,
		"Unmarshal":                            `walk("from xml", b, fresh())`,
		"Encoder.Encode Encoder.EncodeElement": `write(a); walk("xml", b); r = call("encoding/xml", "Encoder.Flush", a)`,
		"Decoder.Decode Decoder.DecodeElement": `n, r = call("encoding/xml", "Decoder.Token", a); walk("from xml", b, fresh())`,
	},
	"fmt": {
		"Fscan Fscanln": "a.Read(fresh()); " + unreads + "x = *b; " + scans,
		"Fscanf":        "a.Read(fresh()); " + unreads + "x = *c; " + scans,
	},
	"text/template": templateLeaves,
	"html/template": templateLeaves,
	// The format is whichever the program has linked in.
	"image": {
		"Decode":       readsImage + `r = hidden("image.Image", fresh(v{Pix: fresh(), Palette: fresh()}))`,
		"DecodeConfig": readsImage + "r = v{ColorModel: " + plainModel + "}",
	},
	// A Value holds the interface that it came from, and none of these gives back a reference from that.
	"reflect": {
		"DeepEqual": `walk("inspect", a | b)`,
		"ValueOf":   `format(a); walk("inspect", a); r = v{ptr: a}`,

		"PointerTo TypeFor TypeOf Value.Type": "r = " + reflectType,
		"Indirect Value.Elem Value.Field Value.FieldByIndex Value.FieldByName Value.Index Value.MapIndex Value.Slice": "r = a",
		"Value.MapKeys":               "r = fresh(a)",
		"Value.MapRange":              "r = fresh(a)",
		"MapIter.Next":                writesA,
		"MapIter.Key MapIter.Value":   "r = *a",
		"Type.Elem Type.Key":          "r = " + reflectType,
		"Type.Field Type.FieldByName": "r = v{Type: " + reflectType + ", Index: fresh()}",

		`ChanDir.String Kind.String StructField.IsExported StructTag.Get StructTag.Lookup Type.Align Type.AssignableTo Type.Bits
		Type.Comparable Type.ConvertibleTo Type.Implements Type.Kind Type.Len Type.Name Type.NumField Type.NumIn Type.NumMethod Type.NumOut
		Type.PkgPath Type.Size Type.String Value.Bool Value.CanAddr Value.CanComplex Value.CanFloat Value.CanInt Value.CanInterface
		Value.CanSet Value.CanUint Value.Cap Value.Comparable Value.Complex Value.Equal Value.Float Value.Int Value.IsNil Value.IsValid
		Value.IsZero Value.Kind Value.Len Value.NumField Value.NumMethod Value.String Value.Uint Zero`: Pure,
	},
}

const (
	unreads    = `having(a, "ReadRune").ReadRune(); having(a, "UnreadRune").UnreadRune(); `
	readsImage = `a.Read(fresh()); having(a, "Peek").Peek(); having(a, "ReadByte").ReadByte(); `
)

// DecodedArgument returns the index of the argument that fn, a leaf, decodes into.
func DecodedArgument(fn ir.Name) (int, bool) {
	switch fn.Pkg {
	case "encoding/json", "encoding/json/v2", "encoding/gob", "encoding/xml":
		return 1, strings.HasPrefix(fn.Ident, "Unmarshal") && !strings.Contains(fn.Ident, ".") || fn.Ident == "Decoder.Decode"
	}
	return 0, false
}
