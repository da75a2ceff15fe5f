package ir

// The formatters that only leaves use.
const (
	Gob Formatter = JSON + 1 + iota
	XML
	Template
	Inspect // it only reads, as reflect.DeepEqual does
	FromJSON
	FromGob
	FromXML
)
