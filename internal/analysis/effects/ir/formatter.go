package ir

// A Formatter is library code that looks through a value of any type, and calls
// some methods of what it finds.
type Formatter uint8

// The formatters.
const (
	Fmt Formatter = iota
	Slog
	JSON
	Gob
	XML
	Template
	Inspect // it only reads, as reflect.DeepEqual does
	Codec   // another module's encoder, as for YAML or CBOR
	FromJSON
	FromGob
	FromXML
	FromCodec
)

func (f Formatter) String() string {
	return [...]string{"fmt", "slog", "json", "gob", "xml", "template", "inspect", "codec", "from json", "from gob", "from xml", "from codec"}[f]
}

// FollowsPointers reports whether f follows those below the top.
func (f Formatter) FollowsPointers() bool { return f >= JSON }

// Decodes reports whether f writes the value.
func (f Formatter) Decodes() bool { return f >= FromJSON }
