package jsonfile

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/ecsgen/ecsgen/runtime/internal/shape"
	"github.com/ecsgen/ecsgen/runtime/save/internal/migrate"
)

// A document is text that is known to be valid JSON. Values are read where they
// lie, since a tree of them would take many times the memory of the text.
type document struct {
	text string
	// long has the objects and arrays that are passed over without a scan, in order.
	// With scans alone, time would grow with the square of the nesting.
	long []span
}

// A span is the offsets at which something begins and ends. They fit, by maxJSON.
type span struct{ begin, end int32 }

// longBytes is the least length of a long object or array.
const longBytes = 256

func newDocument(text string) *document {
	d := &document{text: text}
	var open []int // in d.long
	for at := 0; at < len(text); at++ {
		switch text[at] {
		case '"':
			at = d.stringEnd(at) - 1
		case '{', '[':
			open, d.long = append(open, len(d.long)), append(d.long, span{begin: int32(at)})
		case '}', ']':
			i := open[len(open)-1]
			open, d.long[i].end = open[:len(open)-1], int32(at+1)
			if at+1-int(d.long[i].begin) < longBytes { // so are all that it holds
				d.long = d.long[:i]
			}
		}
	}
	return d
}

func (d *document) stringEnd(at int) int {
	for at++; d.text[at] != '"'; at++ {
		if d.text[at] == '\\' {
			at++
		}
	}
	return at + 1
}

// end returns the offset after the value that begins at the given one.
func (d *document) end(at int) int {
	switch d.text[at] {
	case '"':
		return d.stringEnd(at)
	case '{', '[':
		return d.closing(at)
	}
	for at < len(d.text) && !endsToken[d.text[at]] {
		at++
	}
	return at
}

var endsToken = [256]bool{' ': true, '\t': true, '\r': true, '\n': true, ',': true, ']': true, '}': true, '"': true}

func (d *document) closing(begin int) int {
	for at, depth := begin, 0; at < begin+longBytes; at++ {
		switch d.text[at] {
		case '"':
			at = d.stringEnd(at) - 1
		case '{', '[':
			depth++
		case '}', ']':
			depth--
			if depth == 0 {
				return at + 1
			}
		}
	}
	i, _ := slices.BinarySearchFunc(d.long, int32(begin), func(s span, begin int32) int { return cmp.Compare(s.begin, begin) })
	return int(d.long[i].end)
}

// next returns the offset of the first value, key or closing bracket from the given one on.
func (d *document) next(at int) int {
	for c := d.text[at]; c <= ' ' || c == ',' || c == ':'; c = d.text[at] {
		at++
	}
	return at
}

// member returns the member of an object whose key begins at the given offset.
func (d *document) member(key int) node { return node{d, d.next(d.stringEnd(key)), key} }

// A node is a JSON value. The zero node is one that is missing. Its methods
// shape.Fail with the line and path of a mistake.
type node struct {
	doc   *document
	at    int
	keyAt int // 0 unless it is a member of an object
}

func (n node) first() byte {
	if n.doc == nil {
		return 0
	}
	return n.doc.text[n.at]
}

func (n node) missing() bool  { return n.doc == nil }
func (n node) isObject() bool { return n.first() == '{' }
func (n node) isArray() bool  { return n.first() == '[' }
func (n node) isString() bool { return n.first() == '"' }
func (n node) isNumber() bool { return n.first() == '-' || n.first()-'0' <= 9 }

// absent reports whether n is missing or null, which both mean zero.
func (n node) absent() bool { return n.missing() || n.first() == 'n' }

// source returns n as it is written. Like the results of key and unquoted, it keeps the whole document alive.
func (n node) source() string { return n.doc.text[n.at:n.doc.end(n.at)] }

func (n node) key() string { return node{doc: n.doc, at: n.keyAt}.unquoted() }

// unquoted returns the text of a string.
func (n node) unquoted() string {
	quoted := n.source()
	if strings.IndexByte(quoted, '\\') < 0 {
		return quoted[1 : len(quoted)-1]
	}
	// Go's escapes are JSON's but for \/ and surrogate pairs, and take no decoder's memory for each string.
	if text, err := strconv.Unquote(quoted); err == nil {
		return text
	}
	var text string
	_ = json.Unmarshal([]byte(quoted), &text) // it is valid
	return text
}

// items yields the elements of an array or the members of an object, and nothing for any other value.
func (n node) items(yield func(node) bool) {
	if !n.isObject() && !n.isArray() {
		return
	}
	d := n.doc
	for at := d.next(n.at + 1); d.text[at] != '}' && d.text[at] != ']'; {
		item := node{doc: d, at: at}
		if n.isObject() {
			item = d.member(at)
		}
		if !yield(item) {
			return
		}
		at = d.next(d.end(item.at))
	}
}

func (n node) len() (count int) {
	for range n.items {
		count++
	}
	return count
}

// pair returns the elements of an array of two.
func (n node) pair() (parts [2]node, ok bool) {
	if !n.isArray() || n.len() != 2 {
		return parts, false
	}
	for item := range n.items {
		parts = [2]node{parts[1], item}
	}
	return parts, true
}

func (n node) String() string {
	switch {
	case n.absent():
		return "null"
	case n.isString():
		return fmt.Sprintf("the string %.40q", n.unquoted())
	case n.isObject():
		return "an object"
	case n.isArray():
		return "an array"
	}
	return fmt.Sprintf("%.40s", n.source())
}

func (n node) fail(format string, args ...any) {
	shape.Fail(fmt.Errorf("%s%w", n.where(), fmt.Errorf(format, args...)))
}

func (n node) want(ok bool, what string) {
	if !ok {
		n.fail("found %s; write %s", n, what)
	}
}

// array returns n, which must be an array or absent.
func (n node) array() node {
	n.want(n.absent() || n.isArray(), "an array")
	return n
}

// object returns n, which must be an object or absent.
func (n node) object() node {
	n.want(n.absent() || n.isObject(), "an object")
	return n
}

// member returns the first member of an object with that key.
func (n node) member(key string) node {
	for item := range n.object().items {
		if migrate.Alike(item.key(), key) {
			return item
		}
	}
	return node{}
}

// checkKeys allows an object each of the known keys once, and comments. It sets found, which is as long as known, to their members.
func (n node) checkKeys(found []node, known ...string) {
	for item := range n.object().items {
		key := item.key()
		i := slices.Index(known, key)
		if i < 0 {
			i = slices.IndexFunc(known, func(k string) bool { return migrate.Alike(k, key) })
		}
		switch {
		case i >= 0 && !found[i].missing():
			item.fail("%s is given twice; remove one", known[i])
		case i >= 0:
			found[i] = item
		case !migrate.Alike(key, "comment"):
			item.fail("unknown key; the keys here are %s", strings.Join(known, ", "))
		}
	}
}

// allowKeys is checkKeys for a caller that has no use for the members.
func (n node) allowKeys(known ...string) { n.checkKeys(make([]node, len(known)), known...) }
