package save

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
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
	case bytes.HasPrefix(data, []byte(magic[:4])):
		return nil, fmt.Errorf("%w in JSON: it is in the binary format, so use Read or a name that does not end in .json", ErrForeign)
	}
	data = bytes.TrimPrefix(toUTF8(data), []byte("\ufeff"))
	data = bytes.ReplaceAll(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	if len(bytes.TrimSpace(data)) == 0 {
		return nil, fmt.Errorf("%w: the input is empty", ErrForeign)
	}
	if err := checkSyntax(data); err != nil {
		return nil, err
	}
	p := parser{Decoder: json.NewDecoder(bytes.NewReader(data)), data: data, line: 1}
	p.UseNumber()
	return p.value(nil)
}

// toUTF8 tells UTF-16 by its byte-order mark, or by the zero half of its first character.
func toUTF8(data []byte) []byte {
	var order binary.ByteOrder
	switch {
	case len(data) < 2 || len(data)%2 != 0:
		return data
	case data[0] == 0xff && data[1] == 0xfe, data[1] == 0:
		order = binary.LittleEndian
	case data[0] == 0xfe && data[1] == 0xff, data[0] == 0:
		order = binary.BigEndian
	default:
		return data
	}
	units := make([]uint16, len(data)/2)
	for i := range units {
		units[i] = order.Uint16(data[2*i:])
	}
	return []byte(string(utf16.Decode(units)))
}

func checkSyntax(data []byte) error {
	line := func(offset int) int { return 1 + bytes.Count(data[:offset], []byte("\n")) }
	for at := 0; at < len(data); {
		r, size := utf8.DecodeRune(data[at:])
		if r == utf8.RuneError && size == 1 {
			return fmt.Errorf("line %d: byte %#x is not UTF-8; save the file as UTF-8", line(at), data[at])
		}
		at += size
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

func (p *parser) token() (json.Token, error) {
	token, err := p.Token()
	end := int(p.InputOffset())
	p.at, p.line = end, p.line+bytes.Count(p.data[p.at:end], []byte("\n"))
	return token, err
}

func (p *parser) value(parent *node) (*node, error) {
	token, err := p.token()
	n := &node{token: token, parent: parent, line: p.line}
	if err != nil || !n.isObject() && !n.isArray() {
		return n, err
	}
	for p.More() {
		var key json.Token
		if n.isObject() {
			if key, err = p.token(); err != nil {
				return nil, err
			}
		}
		line := p.line
		item, err := p.value(n)
		if err != nil {
			return nil, err
		}
		if item.index = len(n.items); n.isObject() {
			item.key, item.line = key.(string), line
		}
		n.items = append(n.items, item)
	}
	_, err = p.token()
	return n, err
}

var separators = strings.NewReplacer("_", "", "-", "", " ", "")

// fold makes maxHP, max_hp and MAX-HP one.
func fold(key string) string { return strings.ToLower(separators.Replace(key)) }
