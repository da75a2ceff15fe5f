package library

// A printing function calls the methods that fmt knows on its last argument's elements.
const (
	printsA Model = "format(*a)"
	printsB Model = "format(*b)"
	printsC Model = "format(*c)"
)

// A bytes.Buffer, or a strings.Builder, grows the memory that its field buf refers to.
const grows = "write(a, a.buf); a.buf |= fresh()"

var stdText = table{
	"unicode":       {"*": Pure},
	"unicode/utf8":  {"*": Pure, "EncodeRune": writesA, "AppendRune": appendsA},
	"unicode/utf16": {"*": makes, "AppendRune": appendsA},
	"path":          {"*": Pure},
	"path/filepath": {"Base Clean Dir Ext FromSlash IsAbs Join Match Rel Split ToSlash": Pure},
	"strconv": {
		"*": Pure,
		`AppendBool AppendFloat AppendInt AppendQuote AppendQuoteRune AppendQuoteRuneToASCII
		AppendQuoteRuneToGraphic AppendQuoteToASCII AppendQuoteToGraphic AppendUint`: appendsA,
	},
	"strings": {
		"*": makes,

		"ContainsFunc IndexFunc LastIndexFunc TrimFunc TrimLeftFunc TrimRightFunc": "b()",

		"FieldsFunc":                             "b(); r = fresh()",
		"Map":                                    "a()",
		"FieldsSeq Lines SplitAfterSeq SplitSeq": "r = func(y) { y() }",
		"FieldsFuncSeq":                          "r = func(y) { b(); y() }",
		"Builder.Cap Builder.Len Builder.String": Pure,
		"Builder.*":                              grows,
		"Reader.Len Reader.Size":                 Pure,
		"Reader.*":                               writesA,
		"Reader.Read":                            "write(a, b)",
		"Reader.ReadAt":                          "write(b)",
		"Reader.WriteTo":                         "write(a); b.Write(fresh())",
		"Replacer.WriteString":                   "b.Write(fresh())",
	},
	"bytes": {
		`Compare Contains ContainsAny ContainsRune Count Equal EqualFold HasPrefix HasSuffix Index IndexAny
		IndexByte IndexRune LastIndex LastIndexAny LastIndexByte`: Pure,
		`Clone Join NewBufferString NewReader Repeat Replace ReplaceAll Runes Title ToLower ToLowerSpecial ToTitle
		ToTitleSpecial ToUpper ToUpperSpecial ToValidUTF8`: makes,

		"CutPrefix CutSuffix Trim TrimLeft TrimPrefix TrimRight TrimSpace TrimSuffix": "r = a",

		"Cut":                                        "r = a; r2 = a",
		"ContainsFunc IndexFunc LastIndexFunc":       "b()",
		"TrimFunc TrimLeftFunc TrimRightFunc":        "b(); r = a",
		"Fields Split SplitAfter SplitAfterN SplitN": "r = fresh(a)",
		"FieldsFunc":                                 "b(); r = fresh(a)",
		"Map":                                        "a(); r = fresh()",
		"FieldsSeq Lines SplitAfterSeq SplitSeq":     "r = func(y) { y(a) }",
		"FieldsFuncSeq":                              "r = func(y) { b(); y(a) }",
		"NewBuffer":                                  "r = fresh(v{buf: a})",

		"Buffer.Available Buffer.Cap Buffer.Len Buffer.String":                          Pure,
		"Buffer.AvailableBuffer Buffer.Bytes Buffer.Peek":                               "r = a.buf",
		"Buffer.Grow Buffer.Write Buffer.WriteByte Buffer.WriteRune Buffer.WriteString": grows,

		"Buffer.*":                      "write(a); r = fresh()",
		"Buffer.Next":                   "write(a); r = a.buf",
		"Buffer.Read Reader.Read":       "write(a, b)",
		"Buffer.ReadFrom":               grows + "; b.Read(a.buf)",
		"Buffer.WriteTo Reader.WriteTo": "write(a); b.Write(a.buf)",
		"Reader.Len Reader.Size":        Pure,
		"Reader.*":                      writesA,
		"Reader.ReadAt":                 "write(b)",
	},
	"regexp": {
		"Compile MustCompile MatchString QuoteMeta": makes,
		`Regexp.FindAllString Regexp.FindAllStringSubmatch Regexp.FindString Regexp.FindStringIndex Regexp.FindStringSubmatch
		Regexp.Match Regexp.MatchString Regexp.ReplaceAllString Regexp.Split Regexp.String`: makes,
		"Regexp.ReplaceAllStringFunc": "c()",
	},
	"fmt": {
		"Print Println Sprint Sprintln": printsA,
		"Printf Sprintf":                printsB,
		"Errorf":                        printsB + `; r = hidden("error", v{wrapped: having(*b, "Error")})`,
		"Fprint Fprintln":               printsB + "; a.Write(fresh())",
		"Fprintf":                       printsC + "; a.Write(fresh())",
		"Append Appendln":               printsB + "; " + appendsA,
		"Appendf":                       printsC + "; " + appendsA,
		"Sscan Sscanln":                 `write(unbox(*b)); having(*b, "Scan").Scan(nil)`,
		"Sscanf":                        `write(unbox(*c)); having(*c, "Scan").Scan(nil)`,
		"FormatString State.*":          Pure,
	},
	"text/tabwriter": {
		"NewWriter":                 "r = fresh(v{output: a})",
		"Writer.Flush Writer.Write": "write(a); a.output.Write(fresh())",
	},
	"io": {
		"Discard.Write": Pure,
		"WriteString":   "a.Write(fresh())",
		"ReadFull":      "a.Read(b)",
		"ReadAll":       "r = fresh(); a.Read(r)",
		"Copy":          "p = fresh(); b.Read(p); a.Write(p)",
	},
	// A logger locks its output, which is taken to be no part of the world.
	"log": {
		"New":     "a.Write(fresh()); r = fresh()",
		"Default": makes,
		"Flags Output Prefix Logger.Flags Logger.Output Logger.Prefix":                                             Pure,
		"Fatal Fatalln Panic Panicln Print Println":                                                                printsA,
		"Fatalf Panicf Printf Logger.Fatal Logger.Fatalln Logger.Panic Logger.Panicln Logger.Print Logger.Println": printsB,
		"Logger.Fatalf Logger.Panicf Logger.Printf":                                                                printsC,
	},
	// An attribute counts as printed when it is made.
	"log/slog": {
		`Bool Duration Float64 GroupAttrs Int Int64 String Time Uint64 BoolValue DurationValue Float64Value GroupValue
		Int64Value IntValue StringValue TimeValue Uint64Value LogAttrs Level.Level Level.String LevelVar.Level
		Logger.Enabled Logger.LogAttrs`: Pure,

		"Default Logger.WithGroup":      makes,
		"New":                           "a.Enabled(); a.Handle(); a.WithAttrs(); a.WithGroup(); r = fresh()",
		"NewJSONHandler NewTextHandler": "a.Write(fresh()); (b.ReplaceAttr)()",
		"DiscardHandler.* JSONHandler.* TextHandler.*": Pure,
		"AnyValue":                    "log(a)",
		"Any":                         "log(b)",
		"With":                        "log(*a); r = fresh()",
		"Debug Error Group Info Warn": "log(*b)",
		"Logger.With":                 "log(*b); r = fresh()",
		"Log Logger.DebugContext Logger.ErrorContext Logger.InfoContext Logger.WarnContext":                   "log(*d)",
		"DebugContext ErrorContext InfoContext WarnContext Logger.Debug Logger.Error Logger.Info Logger.Warn": "log(*c)",
		"Logger.Log": "log(*e)",
	},
	"encoding/json":   {"Marshal MarshalIndent": "marshal(a); r = fresh()", "Valid": Pure},
	"encoding/hex":    {"DecodeString Dump EncodeToString DecodedLen EncodedLen": makes, "Decode Encode": writesA},
	"encoding/base64": {"Encoding.DecodeString Encoding.EncodeToString": makes},
}
