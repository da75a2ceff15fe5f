// Package jsonfile writes a world as a JSON scene, and reads one that may have been written by hand.
package jsonfile

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/ecsgen/ecsgen/runtime/internal/shape"
	"github.com/ecsgen/ecsgen/runtime/save/internal/format"
)

// maxJSON is the most bytes of JSON that are read or written.
const maxJSON = 1 << 30

// A node is a JSON value, with its place in the text.
type node struct {
	// token is nil, a bool, a json.Number, a string, or the json.Delim that opens it.
	token json.Token
	items []*node

	parent *node
	key    string // in an object
	index  int    // in an array
	line   int
}

func (n *node) isObject() bool { return n.token == json.Delim('{') }
func (n *node) isArray() bool  { return n.token == json.Delim('[') }

// where returns the start of a message about n.
func (n *node) where() string {
	path := ""
	for at := n; at.parent != nil; at = at.parent {
		switch {
		case len(path) > 200:
			return fmt.Sprintf("line %d: …%s: ", n.line, path)
		case at.parent.isArray():
			path = fmt.Sprintf("[%d]%s", at.index, path)
		default:
			path = "." + at.key + path
		}
	}
	if path == "" {
		return fmt.Sprintf("line %d: ", n.line)
	}
	return fmt.Sprintf("line %d: %s: ", n.line, strings.TrimPrefix(path, "."))
}

func (n *node) String() string {
	switch token := n.token.(type) {
	case nil:
		return "null"
	case string:
		return fmt.Sprintf("the string %.40q", token)
	case json.Delim:
		return map[json.Delim]string{'{': "an object", '[': "an array"}[token]
	}
	return fmt.Sprintf("%.40v", fmt.Sprint(n.token))
}

// parse reads one JSON value, in UTF-8 or UTF-16.
func parse(src io.Reader) (*node, error) {
	data, err := io.ReadAll(io.LimitReader(src, maxJSON+1))
	switch {
	case err != nil:
		return nil, err
	case len(data) > maxJSON:
		return nil, fmt.Errorf("the JSON is longer than the limit of %d bytes; use the binary format", maxJSON)
	case bytes.HasPrefix(data, []byte(format.Magic[:4])):
		return nil, fmt.Errorf("%w in JSON: it is in the binary format, so use Read or a name that does not end in .json", format.ErrForeign)
	}
	data, err = toUTF8(data)
	if err != nil {
		return nil, err
	}
	data = bytes.ReplaceAll(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	if len(bytes.TrimSpace(data)) == 0 {
		return nil, fmt.Errorf("%w: the input is empty", format.ErrForeign)
	}
	if err := checkSyntax(data); err != nil {
		return nil, err
	}
	p := parser{Decoder: json.NewDecoder(bytes.NewReader(data)), data: data, line: 1}
	p.UseNumber()
	return p.value(nil), nil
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
	line := func(offset int) int { return 1 + bytes.Count(data[:offset], []byte("\n")) }
	if _, at, err := transform.Bytes(encoding.UTF8Validator, data); err != nil {
		return fmt.Errorf("line %d: byte %#x is not UTF-8; save the file as UTF-8", line(at), data[at])
	}
	syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(data, new(json.RawMessage)))
	if !ok {
		return nil
	}
	at, remedy := max(int(syntax.Offset)-1, 0), ""
	switch before := bytes.TrimSpace(data[:at]); {
	case data[at] == '/' || data[at] == '#':
		remedy = `; JSON has no comments, but an entity or the scene may have the key "comment"`
	case (data[at] == '}' || data[at] == ']') && bytes.HasSuffix(before, []byte(",")):
		at, remedy = bytes.LastIndexByte(data[:at], ','), "; remove the last comma"
	case data[at] == '\'':
		remedy = "; use double quotes"
	}
	return fmt.Errorf("line %d: %w%s", line(at), syntax, remedy)
}

// A parser reads text that is known to be valid, and so not to nest without bound.
type parser struct {
	*json.Decoder
	data     []byte
	at, line int
}

func (p *parser) token() json.Token {
	token, err := p.Token()
	if err != nil {
		shape.Fail(err)
	}
	end := int(p.InputOffset())
	p.at, p.line = end, p.line+bytes.Count(p.data[p.at:end], []byte("\n"))
	return token
}

func (p *parser) value(parent *node) *node {
	n := &node{parent: parent}
	if parent != nil && parent.isObject() {
		n.key = p.token().(string)
		n.line = p.line
	}
	n.token = p.token()
	n.line = cmp.Or(n.line, p.line)
	if n.isObject() || n.isArray() {
		for p.More() {
			item := p.value(n)
			item.index, n.items = len(n.items), append(n.items, item)
		}
		p.token()
	}
	return n
}
