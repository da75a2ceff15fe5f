// Package jsonfile writes a world as a JSON scene, and reads one that may have been written by hand.
package jsonfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"unicode/utf8"
	"unsafe"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/ecsgen/ecsgen/runtime/save/internal/format"
)

// maxJSON is the most bytes of JSON that are read or written.
const maxJSON = 1 << 30

// readText reads all of src, unless it is too long. That a file is shows before any of it is read.
func readText(src io.Reader) ([]byte, error) {
	size := sizeOf(src)
	if size > maxJSON {
		return nil, errTooLong
	}
	text := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
	_, err := text.ReadFrom(io.LimitReader(src, maxJSON+1))
	if text.Len() > maxJSON {
		return nil, errTooLong
	}
	return text.Bytes(), err
}

// sizeOf returns the bytes that a file or a buffer has, or 0 for a stream.
func sizeOf(src io.Reader) int64 {
	switch src := src.(type) {
	case interface{ Len() int }:
		return int64(src.Len())
	case fs.File:
		if info, err := src.Stat(); err == nil && info.Mode().IsRegular() {
			return info.Size()
		}
	}
	return 0
}

var errTooLong = format.Excess("the JSON is longer than the limit of %d bytes; use the binary format", maxJSON)

// decode returns one JSON value as UTF-8. It may have been UTF-16.
func decode(data []byte) ([]byte, error) {
	if bytes.HasPrefix(data, []byte(format.Magic[:4])) {
		return nil, fmt.Errorf("%w in JSON: it is in the binary format, so use Read or a name that does not end in .json", format.ErrForeign)
	}
	if bytes.HasPrefix(data, []byte(format.EntitiesMagic[:4])) {
		return nil, format.ErrOnlyEntities
	}
	data, err := toUTF8(data)
	switch {
	case err != nil:
		return nil, err
	case len(bytes.TrimSpace(data)) == 0:
		return nil, fmt.Errorf("%w: the input is empty", format.ErrForeign)
	}
	return data, checkSyntax(data)
}

// parse returns the value that valid JSON is. data must not be written while any node is in use.
func parse(data []byte) node {
	doc := newDocument(unsafe.String(unsafe.SliceData(data), len(data)))
	return node{doc: doc, at: doc.next(0)}
}

// toUTF8 goes by the byte-order mark. UTF-16 without one shows in the zero half of its first character.
func toUTF8(data []byte) ([]byte, error) {
	unmarked := encoding.Nop
	switch bytes.IndexByte(data[:min(len(data), 2)], 0) {
	case 0:
		unmarked = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	case 1:
		unmarked = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	}
	data, _, err := transform.Bytes(unicode.BOMOverride(unmarked.NewDecoder()), data)
	return data, err
}

func checkSyntax(data []byte) error {
	line := func(offset int) int { return 1 + breaks(string(data[:offset])) }
	if !utf8.Valid(data) {
		_, at, _ := transform.Bytes(encoding.UTF8Validator, data)
		return fmt.Errorf("line %d: byte %#x is not UTF-8; save the file as UTF-8", line(at), data[at])
	}
	if json.Valid(data) {
		return nil
	}
	syntax, _ := errors.AsType[*json.SyntaxError](json.Unmarshal(data, new(json.RawMessage)))
	at, remedy := max(int(syntax.Offset)-1, 0), ""
	switch before := bytes.TrimSpace(data[:at]); {
	case data[at] == '/' || data[at] == '#':
		remedy = `; JSON has no comments, but an entity or the scene may have the key "comment"`
	case (data[at] == '}' || data[at] == ']') && bytes.HasSuffix(before, []byte(",")):
		at, remedy = bytes.LastIndexByte(data[:at], ','), "; remove the last comma"
	case data[at] == 'N' || data[at] == 'I':
		remedy = `; a float that is not finite is the string "NaN", "+Inf" or "-Inf"`
	case data[at] == '\'':
		remedy = "; use double quotes"
	}
	return fmt.Errorf("line %d: %w%s", line(at), syntax, remedy)
}
