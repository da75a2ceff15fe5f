package jsonfile

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"
	"unsafe"

	"github.com/ecsgen/ecsgen/runtime/internal/entity"
	"github.com/ecsgen/ecsgen/runtime/internal/shape"
	"github.com/ecsgen/ecsgen/runtime/save/internal/migrate"
)

// A printer writes JSON. Its methods may shape.Fail.
type printer struct {
	text    []byte
	indent  int
	oneLine bool // the open object or array is
	items   int  // that it has so far
	depth   int  // of slices and maps
	slots   int  // of the world
	// needs is the oldest version of the format that holds what has been printed, or 0 for any.
	needs byte
}

// maxNesting is how deep encoding/json reads.
const maxNesting = 10_000

var closers = [...]byte{'[': ']', '{': '}'}

func (p *printer) newline() {
	p.text = append(p.text, '\n')
	for range p.indent {
		p.text = append(p.text, "  "...)
	}
}

// item starts an element of the open array.
func (p *printer) item() *printer {
	if len(p.text) > maxJSON {
		shape.Fail(errTooLong)
	}
	if cap(p.text)-len(p.text) < 256 && len(p.text) > 1<<12 { // append alone would copy a long text five times over
		p.text = slices.Grow(p.text, min(len(p.text), maxJSON/4))
	}
	p.items++
	if p.items > 1 {
		p.text = append(p.text, ',')
	}
	if !p.oneLine {
		p.newline()
	} else if p.items > 1 {
		p.text = append(p.text, ' ')
	}
	return p
}

// key starts a member of the open object.
func (p *printer) key(name string) *printer {
	p.item().string(name)
	p.text = append(p.text, ": "...)
	return p
}

// enclose writes an object or an array, and returns how many items body gave it.
func (p *printer) enclose(open byte, oneLine bool, body func()) int {
	outer, items := p.oneLine, p.items
	p.text, p.oneLine, p.items = append(p.text, open), oneLine, 0
	p.indent++
	if p.indent > maxNesting {
		shape.Fail(errors.New("a value nests too deeply for JSON; use the binary format"))
	}
	body()
	p.indent--
	if !oneLine && p.items > 0 {
		p.newline()
	}
	n := p.items
	p.text, p.oneLine, p.items = append(p.text, closers[open]), outer, items
	return n
}

func (p *printer) block(open byte, body func())  { p.enclose(open, false, body) }
func (p *printer) inline(open byte, body func()) { p.enclose(open, true, body) }

// section writes a member, unless it turns out empty.
func (p *printer) section(key string, open byte, body func()) {
	before := *p
	if p.key(key).enclose(open, false, body) == 0 {
		*p = before
	}
}

func (p *printer) print(v any) { p.text = fmt.Append(p.text, v) }

// printEach writes an array on one line.
func printEach[T any](p *printer, list []T, print func(T)) {
	p.inline('[', func() {
		for _, v := range list {
			p.item()
			print(v)
		}
	})
}

// string writes bytes that are not UTF-8 as an array of numbers.
func (p *printer) string(s string) {
	switch {
	case !utf8.ValidString(s):
		printEach(p, []byte(s), func(b byte) { p.print(b) })
	case strings.ContainsFunc(s, func(r rune) bool { return r < ' ' || r == '"' || r == '\\' }):
		quoted, _ := json.Marshal(s) // it takes any string
		p.text = append(p.text, respell.Replace(string(quoted))...)
	default:
		p.text = append(append(append(p.text, '"'), s...), '"')
	}
}

// respell turns the escapes of encoding/json into those of format 1.
var respell = strings.NewReplacer(`\\`, `\\`, `\b`, `\u0008`, `\t`, `\u0009`, `\f`, `\u000c`, `\r`, `\u000d`,
	`\u003c`, "<", `\u003e`, ">", `\u0026`, "&", `\u2028`, "\u2028", `\u2029`, "\u2029")

func (p *printer) entity(e entity.Entity) {
	if e.IsZero() {
		p.text = append(p.text, "null"...)
		return
	}
	p.text = append(p.text, '"')
	if uint64(entity.Index(e)) >= uint64(p.slots) {
		p.text = append(p.text, foreignMark...)
	}
	p.text = append(strconv.AppendUint(p.text, uint64(entity.Index(e)), 10), 'v')
	p.text = append(strconv.AppendUint(p.text, uint64(entity.Generation(e)), 10), '"')
}

func (p *printer) float(at unsafe.Pointer, size uintptr) {
	if f := migrate.FloatOf(shape.LoadBits(at, size), int(size)); math.IsNaN(f) || math.IsInf(f, 0) {
		p.string(fmt.Sprint(f))
	} else {
		p.text = appendFloat(p.text, f, int(size))
	}
}

func (p *printer) values(s *shape.Shape, first unsafe.Pointer, n int) {
	p.inline('[', func() {
		for i := range n {
			p.item().value(s, s.At(first, i))
		}
	})
}

func (p *printer) value(s *shape.Shape, at unsafe.Pointer) {
	if s.Constants != nil {
		if name := s.NameOf(shape.LoadBits(at, s.Size)); name != "" {
			p.string(name)
			return
		}
	}
	switch s.Saved() {
	case shape.Bool:
		p.text = strconv.AppendBool(p.text, *(*bool)(at))
	case shape.Int:
		if n := shape.Extend(shape.LoadBits(at, s.Size), int(s.Size)); s.Go == durationType {
			p.string(time.Duration(n).String())
		} else {
			p.text = strconv.AppendInt(p.text, n, 10)
		}
	case shape.Uint:
		p.text = strconv.AppendUint(p.text, shape.LoadBits(at, s.Size), 10)
	case shape.Float:
		p.float(at, s.Size)
	case shape.Complex:
		p.inline('[', func() {
			p.item().float(at, s.Size/2)
			p.item().float(unsafe.Add(at, s.Size/2), s.Size/2)
		})
	case shape.Entity:
		p.entity(*(*entity.Entity)(at))
	case shape.String:
		p.string(*(*string)(at))
	case shape.Array:
		p.values(s.Elem, at, s.Len)
	case shape.Struct:
		p.inline('{', func() {
			for _, f := range s.Fields {
				p.key(f.Name).value(f.Shape, unsafe.Add(at, f.Offset))
			}
		})
	case shape.Slice, shape.Map:
		p.depth = s.Deeper(p.depth)
		p.collection(s, at)
		p.depth--
	case shape.Binary:
		p.marshal(s, at)
	}
}

func (p *printer) collection(s *shape.Shape, at unsafe.Pointer) {
	if s.IsNil(at) {
		p.print("null")
		return
	}
	if s.Kind == shape.Slice {
		first, n := s.Items(at)
		p.values(s.Elem, first, n)
		return
	}
	entries := new(shape.Encoder).Sorted(s, at)
	if keys, ok := plainKeys(s.Key, entries); ok {
		p.inline('{', func() {
			for i, e := range entries {
				p.key(keys[i]).value(s.Elem, e.Elem)
			}
		})
		return
	}
	printEach(p, entries, func(e shape.Entry) {
		p.inline('[', func() {
			p.item().value(s.Key, e.Key)
			p.item().value(s.Elem, e.Elem)
		})
	})
}

// plainKeys returns the keys as those of an object, if they are all text or whole numbers.
func plainKeys(s *shape.Shape, entries []shape.Entry) ([]string, bool) {
	var keys []string
	for _, e := range entries {
		switch {
		case s.Kind == shape.String && utf8.ValidString(*(*string)(e.Key)):
			keys = append(keys, *(*string)(e.Key))
		case (s.Kind == shape.Int || s.Kind == shape.Uint) && s.Go != durationType:
			var number printer
			number.value(s, e.Key)
			keys = append(keys, string(number.text))
		default:
			return nil, false
		}
	}
	return keys, true
}
