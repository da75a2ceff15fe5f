package library

// A printing function calls the methods that fmt knows on its last argument's elements.
const (
	printsA Model = "format(*a)"
	printsB Model = "format(*b)"
	printsC Model = "format(*c)"
)

// A bytes.Buffer, or a strings.Builder, grows the memory that its field buf refers to.
const grows = "write(a, a.buf); a.buf |= fresh()"

// writesString gives a string to the writer w, as [io.WriteString] does.
const writesString = `n, r2 = w.Write(fresh()); n, r2 = having(w, "WriteString").WriteString()`

// scans reads into the pointers x.
const scans = `write(unbox(x)); r2 = having(x, "Scan").Scan(nil)`

var stdText = Table{
	"unicode": {`In Is IsControl IsDigit IsGraphic IsLetter IsLower IsMark IsNumber IsOneOf IsPrint IsPunct IsSpace IsSymbol IsTitle
		IsUpper SimpleFold SpecialCase.ToLower SpecialCase.ToTitle SpecialCase.ToUpper To ToLower ToTitle ToUpper`: Pure},
	"unicode/utf8": {
		`DecodeLastRune DecodeLastRuneInString DecodeRune DecodeRuneInString FullRune FullRuneInString RuneCount
		RuneCountInString RuneLen RuneStart Valid ValidRune ValidString`: Pure,

		"EncodeRune": writesA,
		"AppendRune": appendsA,
	},
	"unicode/utf16": {"Decode DecodeRune Encode EncodeRune IsSurrogate RuneLen": makes, "AppendRune": appendsA},
	"path":          {"Base Clean Dir Ext IsAbs Join Match Split": Pure},
	"path/filepath": {"Base Clean Dir Ext FromSlash IsAbs Join Match Rel Split ToSlash": Pure},
	"strconv": {
		`Atoi CanBackquote FormatBool FormatComplex FormatFloat FormatInt FormatUint IsGraphic IsPrint Itoa
		ParseBool ParseComplex ParseFloat ParseInt ParseUint Quote QuoteRune QuoteRuneToASCII
		QuoteRuneToGraphic QuoteToASCII QuoteToGraphic QuotedPrefix Unquote UnquoteChar`: Pure,
		`AppendBool AppendFloat AppendInt AppendQuote AppendQuoteRune AppendQuoteRuneToASCII
		AppendQuoteRuneToGraphic AppendQuoteToASCII AppendQuoteToGraphic AppendUint`: appendsA,

		"NumError.Error":  "a.Err.Error()",
		"NumError.Unwrap": "r = a.Err",
	},
	"strings": {
		`Clone Compare Contains ContainsAny ContainsRune Count Cut CutPrefix CutSuffix EqualFold Fields HasPrefix HasSuffix
		Index IndexAny IndexByte IndexRune Join LastIndex LastIndexAny LastIndexByte NewReader NewReplacer Repeat Replace
		ReplaceAll Replacer.Replace Split SplitAfter SplitAfterN SplitN Title ToLower ToLowerSpecial ToTitle ToTitleSpecial
		ToUpper ToUpperSpecial ToValidUTF8 Trim TrimLeft TrimPrefix TrimRight TrimSpace TrimSuffix`: makes,

		"ContainsFunc IndexFunc LastIndexFunc TrimFunc TrimLeftFunc TrimRightFunc": "b()",

		"FieldsFunc":                             "b(); r = fresh()",
		"Map":                                    "a()",
		"FieldsSeq Lines SplitAfterSeq SplitSeq": "r = func(y) { y() }",
		"FieldsFuncSeq":                          "r = func(y) { b(); y() }",
		"Builder.Cap Builder.Len Builder.String": Pure,
		"Builder.Reset":                          writesA,

		"Builder.Grow Builder.Write Builder.WriteByte Builder.WriteRune Builder.WriteString": grows + "; a.addr = a",

		"Reader.Len Reader.Size": Pure,
		"Reader.ReadByte Reader.ReadRune Reader.Reset Reader.Seek Reader.UnreadByte Reader.UnreadRune": writesA,
		"Reader.Read":          "write(a, b)",
		"Reader.ReadAt":        "write(b)",
		"Reader.WriteTo":       "write(a); w = b; " + writesString,
		"Replacer.WriteString": "w = b; " + writesString,
	},
	"bytes": {
		`Compare Contains ContainsAny ContainsRune Count Equal EqualFold HasPrefix HasSuffix Index IndexAny
		IndexByte IndexRune LastIndex LastIndexAny LastIndexByte`: Pure,
		`Clone Join NewBufferString Repeat Replace ReplaceAll Runes Title ToLower ToLowerSpecial ToTitle
		ToTitleSpecial ToUpper ToUpperSpecial ToValidUTF8`: makes,

		"CutPrefix CutSuffix Trim TrimLeft TrimPrefix TrimRight TrimSpace TrimSuffix": "r = a",

		"Cut":                                        "r = a; r2 = a",
		"ContainsFunc IndexFunc LastIndexFunc":       "b()",
		"TrimFunc TrimLeftFunc TrimRightFunc":        "b(); r = a",
		"Fields Split SplitAfter SplitAfterN SplitN": "r = fresh(a)",
		"FieldsFunc":                                 "b(); r = fresh(a)",
		"Map":                                        "a(); r = fresh()",
		"FieldsSeq Lines SplitAfterSeq SplitSeq":     "r = func(y) { x = b; y(a) }",
		"FieldsFuncSeq":                              "r = func(y) { b(); y(a) }",
		"NewBuffer":                                  "r = fresh(v{buf: a})",
		"NewReader":                                  "r = fresh(v{s: a})",

		"Buffer.Available Buffer.Cap Buffer.Len Buffer.String":                          Pure,
		"Buffer.AvailableBuffer Buffer.Bytes Buffer.Peek":                               "r = a.buf",
		"Buffer.Grow Buffer.Write Buffer.WriteByte Buffer.WriteRune Buffer.WriteString": grows,

		`Buffer.ReadByte Buffer.ReadBytes Buffer.ReadRune Buffer.ReadString Buffer.Reset Buffer.Truncate Buffer.UnreadByte
		Buffer.UnreadRune`: "write(a); r = fresh()",
		"Buffer.Next":             "write(a); r = a.buf",
		"Buffer.Read Reader.Read": "write(a, b)",
		"Buffer.ReadFrom":         grows + "; n, r2 = b.Read(a.buf)",
		"Buffer.WriteTo":          "write(a); n, r2 = b.Write(a.buf)",
		"Reader.WriteTo":          "write(a); n, r2 = b.Write(a.s)",
		"Reader.Reset":            "write(a); a.s = b",
		"Reader.ReadAt":           "write(b)",
		"Reader.Len Reader.Size":  Pure,

		"Reader.ReadByte Reader.ReadRune Reader.Seek Reader.UnreadByte Reader.UnreadRune": writesA,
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
		"Fprint Fprintln":               printsB + "; n, r2 = a.Write(fresh())",
		"Fprintf":                       printsC + "; n, r2 = a.Write(fresh())",
		"Append Appendln":               printsB + "; " + appendsA,
		"Appendf":                       printsC + "; " + appendsA,
		"Sscan Sscanln":                 "x = *b; " + scans,
		"Sscanf":                        "x = *c; " + scans,
		"FormatString":                  "a.Flag(); a.Precision(); a.Width()",

		"State.Flag State.Precision State.Width": Pure,
		"State.Write State.WriteString":          grows,
	},
	"text/tabwriter": {
		"NewWriter":                 "r = fresh(v{output: a})",
		"Writer.Flush Writer.Write": grows + "; write(a.lines, *a.lines, a.widths); n, err = a.output.Write(a | a.buf); r = err; r2 = err",
	},
	"io": {
		"Discard.Write Discard.WriteString": Pure,

		"Discard.ReadFrom": "n, r2 = b.Read(fresh())",
		"WriteString":      "w = a; " + writesString,
		"ReadFull":         "n, r2 = a.Read(b)",
		"ReadAll":          "r = fresh(); n, r2 = a.Read(r)",
		"Copy": `p = fresh(); n, r2 = b.Read(p); n, r2 = a.Write(p)
			n, r2 = having(b, "WriteTo").WriteTo(a); n, r2 = having(a, "ReadFrom").ReadFrom(b)`,
	},
	// A logger locks its output, which is taken to be no part of the world.
	"log": {
		"New":     "a.Write(fresh()); r = fresh(v{out: a})",
		"Default": makes,
		"Flags Output Prefix Logger.Flags Logger.Output Logger.Prefix":                                             Pure,
		"Fatal Fatalln Panic Panicln Print Println":                                                                printsA,
		"Fatalf Panicf Printf Logger.Fatal Logger.Fatalln Logger.Panic Logger.Panicln Logger.Print Logger.Println": printsB,
		"Logger.Fatalf Logger.Panicf Logger.Printf":                                                                printsC,
	},
	// An attribute counts as printed when it is made.
	"log/slog": {
		`Bool Duration Float64 Int Int64 String Time Uint64 BoolValue DurationValue Float64Value
		Int64Value IntValue StringValue TimeValue Uint64Value LogAttrs Level.Level Level.String LevelVar.Level
		Logger.Enabled Logger.LogAttrs`: Pure,

		"Default":                       makes,
		"Logger.WithGroup":              "r = a | fresh(*a)",
		"New":                           "a.Enabled(); a.Handle(); a.WithAttrs(); a.WithGroup(); r = fresh(v{handler: a})",
		"NewJSONHandler NewTextHandler": "a.Write(fresh()); (b.ReplaceAttr)(); b.Level.Level(); r = fresh(v{commonHandler: fresh(v{w: a, opts: *b})})",
		`DiscardHandler.Enabled DiscardHandler.Handle DiscardHandler.WithAttrs DiscardHandler.WithGroup JSONHandler.Enabled
		JSONHandler.Handle JSONHandler.WithAttrs JSONHandler.WithGroup TextHandler.Enabled TextHandler.Handle
		TextHandler.WithAttrs TextHandler.WithGroup`: Pure,
		"AnyValue":              "log(a); r = v{any: a}",
		"GroupValue":            "r = v{any: a}",
		"Any":                   "log(b); r = v{Value: v{any: b}}",
		"Group":                 "log(*b); r = v{Value: v{any: fresh(*b)}}",
		"GroupAttrs":            "r = v{Value: v{any: b}}",
		"With":                  "log(*a); r = fresh()",
		"Debug Error Info Warn": "log(*b)",
		"Logger.With":           "log(*b); r = a | fresh(*a)",
		"Log Logger.DebugContext Logger.ErrorContext Logger.InfoContext Logger.WarnContext":                   "log(*d)",
		"DebugContext ErrorContext InfoContext WarnContext Logger.Debug Logger.Error Logger.Info Logger.Warn": "log(*c)",
		"Logger.Log": "log(*e)",
	},
	"encoding/json":   {"Marshal MarshalIndent": "marshal(a); r = fresh()", "Valid": Pure},
	"encoding/hex":    {"DecodeString Dump EncodeToString DecodedLen EncodedLen": makes, "Decode Encode": writesA},
	"encoding/base64": {"Encoding.DecodeString Encoding.EncodeToString": makes},
}
