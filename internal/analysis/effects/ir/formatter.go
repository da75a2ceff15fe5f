package ir

// A Formatter is library code that looks through a value of any type, and calls
// some methods of what it finds.
type Formatter uint8

// The formatters.
const (
	Fmt Formatter = iota
	Slog
	JSON
	JSONv2 // it also calls a pointer's methods on a value that has no address
	Gob
	XML
	Template
	Inspect // it only reads, as reflect.DeepEqual does
	Codec   // another module's encoder, as for YAML or CBOR
	FromJSON
	FromJSONv2 // it also merges into what a map or an interface holds
	FromGob
	FromXML
	FromCodec
)

func (f Formatter) String() string {
	return [...]string{"fmt", "slog", "json", "json v2", "gob", "xml", "template", "inspect", "codec", "from json", "from json v2", "from gob", "from xml", "from codec"}[f]
}

// FollowsPointers reports whether f follows those below the top.
func (f Formatter) FollowsPointers() bool { return f >= JSON }

// Decodes reports whether f writes the value.
func (f Formatter) Decodes() bool { return f >= FromJSON }
