package binaryfile

import (
	"bytes"
	"fmt"
	"slices"
	"unsafe"

	"github.com/ecsgen/ecsgen/runtime/internal/entity"
	"github.com/ecsgen/ecsgen/runtime/internal/shape"
	"github.com/ecsgen/ecsgen/runtime/save/internal/migrate"
)

// A conversion is the plan for reading values of a form as values of a shape.
type conversion struct {
	from *form
	to   *shape.Shape // nil to pass over the values
	path string       // for messages
	// same is set when each part is as it was, in its place.
	same      bool
	key, elem *conversion
	fields    []fieldConversion // as in from.fields
}

type fieldConversion struct {
	*conversion
	offset uintptr
}

// A decoder reads values.
type decoder struct {
	input
	migration
}

// A migration is the conversions that have been planned, with what they lose.
type migration struct {
	lost  *migrate.Losses
	plans map[pair]*conversion
}

func newMigration(lost *migrate.Losses) migration { return migration{lost, map[pair]*conversion{}} }

type pair struct {
	from *form
	to   *shape.Shape
}

func (d *decoder) lose(format string, args ...any) { d.lost.Add(format, args...) }

func isList(k shape.Kind) bool { return k == shape.Array || k == shape.Slice }

// plan notes what the conversion loses whatever the values are.
func (d *decoder) plan(from *form, to *shape.Shape, path string) *conversion {
	if c := d.plans[pair{from, to}]; c != nil {
		return c
	}
	c := &conversion{from: from, to: to, path: path}
	if from.kind >= shape.Array { // which may hold itself
		d.plans[pair{from, to}] = c
	}
	if from.kind != shape.Struct { // each field of this type has a plan of its own, so that losses name the right one
		defer delete(d.plans, pair{from, to})
	}
	switch kind := from.kind; {
	case from.least == 0:
		c.to = nil
	case kind == shape.Binary && to.Marshals():
	case migrate.IsNumber(kind) && migrate.IsNumber(to.Kind), kind == to.Kind && kind <= shape.String:
		c.same = kind == to.Kind && from.least == to.Width && from.keepsNumbers(to)
	case isList(kind) && isList(to.Kind):
		c.elem = d.plan(from.elem, to.Elem, path+"[]")
		c.same = kind == to.Kind && from.len == to.Len && c.elem.same
	case kind == shape.Map && to.Kind == kind:
		c.key, c.elem = d.plan(from.key, to.Key, path+"[key]"), d.plan(from.elem, to.Elem, path+"[]")
	case kind == shape.Struct && to.Kind == kind:
		d.planFields(c)
	default:
		d.lose("%s, which was %s and now has type %s", path, from, to.Go)
		c.to = nil
	}
	return c
}

func (d *decoder) planFields(c *conversion) {
	from, to := c.from, c.to
	// A field's own name has the better claim.
	places, taken := make([]int, len(from.fields)), make([]bool, len(to.Fields))
	for _, answers := range []func(shape.Field, string) bool{
		func(f shape.Field, name string) bool { return f.Name == name },
		func(f shape.Field, name string) bool { return slices.Contains(f.Was, name) },
	} {
		for i, saved := range from.fields {
			for j, f := range to.Fields {
				if places[i] == 0 && !taken[j] && answers(f, saved.name) {
					places[i], taken[j] = j+1, true
				}
			}
		}
	}
	same, last := true, 0
	for i, saved := range from.fields {
		field := fieldConversion{conversion: &conversion{from: saved.form}}
		if places[i] > 0 {
			f := to.Fields[places[i]-1]
			field = fieldConversion{d.plan(saved.form, f.Shape, c.path+"."+f.Name), f.Offset}
		} else if !slices.Contains(to.Transient, saved.name) {
			d.lose("field %s of %s, which is not declared", saved.name, c.path)
		}
		c.fields = append(c.fields, field)
		same, last = same && field.same && places[i] > last, places[i]
	}
	for j, f := range to.Fields {
		same = same && (taken[j] || f.Size == 0)
	}
	c.same = same
}

// values sets the n zero values at p.
func (d *decoder) values(c *conversion, p unsafe.Pointer, n, depth int) {
	switch {
	case c.to == nil:
		d.skip(c.from, n, 0)
	case c.same && c.to.Flat():
		if !c.to.Unpack(p, d.take(n, c.from.least), n) {
			d.fail("a bool in %s is neither 0 nor 1", c.path)
		}
	default:
		for i := range n {
			d.value(c, c.to.At(p, i), depth)
		}
	}
}

func (d *decoder) value(c *conversion, p unsafe.Pointer, depth int) {
	switch c.from.kind {
	case shape.Bool:
		*(*bool)(p) = d.bool()
	case shape.Entity:
		*(*entity.Entity)(p) = entity.FromBits(d.uint64())
	case shape.String:
		*(*string)(p) = string(d.take(d.count(shape.MaxLen), 1))
	case shape.Struct:
		for _, f := range c.fields {
			d.values(f.conversion, unsafe.Add(p, f.offset), 1, depth)
		}
	case shape.Array, shape.Slice:
		d.list(c, p, depth)
	case shape.Map:
		d.mapEntries(c, p, depth)
	case shape.Binary:
		if n := d.optional(); n >= 0 {
			if err := c.to.Unmarshal(p, bytes.Clone(d.take(n, 1))); err != nil {
				shape.Fail(fmt.Errorf("%s: %w", c.path, err))
			}
		}
	case shape.Complex:
		half := c.to.Size / 2
		d.number(c, shape.Float, c.from.least/2, shape.Float, half, p)
		d.number(c, shape.Float, c.from.least/2, shape.Float, half, unsafe.Add(p, half))
	default:
		d.number(c, c.from.kind, c.from.least, c.to.Kind, c.to.Size, p)
	}
}

func (d *decoder) deeper(depth int) int {
	if depth >= shape.MaxDepth {
		d.fail("values nest more than %d deep", shape.MaxDepth)
	}
	return depth + 1
}

func (d *decoder) number(c *conversion, from shape.Kind, width int, to shape.Kind, size uintptr, p unsafe.Pointer) {
	var word [8]byte
	copy(word[:], d.take(1, width))
	bits, exact := le.Uint64(word[:]), true
	if name, ok := c.from.names[bits]; ok {
		bits = d.constant(c, name)
	} else if from != to || width != int(size) {
		bits, exact = migrate.Convert(bits, from, width, to, int(size))
	}
	shape.StoreBits(p, size, bits)
	if !exact {
		d.lose("%s, which was %s and has a value that %s cannot hold", c.path, c.from, c.to.Go)
	}
}

func (d *decoder) list(c *conversion, p unsafe.Pointer, depth int) {
	n := c.from.len
	if c.from.kind == shape.Slice {
		n = d.optional()
	}
	switch {
	case n < 0 || n == 0 && c.to.Buffer:
	case c.to.Kind == shape.Array:
		d.values(c.elem, p, min(n, c.to.Len), depth)
		if n > c.to.Len {
			d.lose("the elements of %s beyond the first %d", c.path, c.to.Len)
			d.skip(c.from.elem, n-c.to.Len, 0)
		}
	default:
		if c.from.kind == shape.Array && c.from.elem.least > 0 {
			// Its bytes are part of what its holder has claimed.
			d.need(n, c.from.elem.least, len(d.data)-d.at)
		} else {
			d.claim(n, c.from.elem, c.to.Elem.Size, c.path)
		}
		d.spend(n, c.to.Elem.Filled, c.path)
		d.values(c.elem, c.to.Make(p, n), n, d.deeper(depth))
	}
}

func (d *decoder) mapEntries(c *conversion, p unsafe.Pointer, depth int) {
	n := d.entries(c.from)
	if n < 0 {
		return
	}
	d.claim(n, c.from.key, c.to.Key.Size, c.path)
	d.claim(n, c.from.elem, c.to.Elem.Size, c.path)
	d.spend(n, c.to.Key.Filled+c.to.Elem.Filled, c.path)
	m, entry, depth := c.to.MakeMap(p, n), c.to.NewEntry(), d.deeper(depth)
	for range n {
		d.values(c.key, entry.Key, 1, depth)
		d.values(c.elem, entry.Elem, 1, depth)
		if !entry.Store(m) {
			d.lose("entries of %s whose keys are now equal, or differ only in what is not saved", c.path)
		}
	}
}
