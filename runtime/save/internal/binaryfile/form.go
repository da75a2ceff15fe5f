package binaryfile

import (
	"slices"

	"github.com/ecsgen/ecsgen/runtime/internal/shape"
	"github.com/ecsgen/ecsgen/runtime/save/internal/migrate"
)

// A form is a shape as a file describes it.
type form struct {
	kind      shape.Kind
	len       int // Array
	key, elem *form
	fields    []formField       // those that take room
	names     map[uint64]string // of a state's values, by their bits

	least   int  // bytes that a value takes at least
	fixed   bool // and at most
	nesting int  // once measured; -1 meanwhile
}

type formField struct {
	*form
	name string
}

func (f *form) String() string { return migrate.Describe(f.kind, f.least) }

var widths = map[shape.Kind][]int{shape.Int: {1, 2, 4, 8}, shape.Uint: {1, 2, 4, 8}, shape.Float: {4, 8}, shape.Complex: {8, 16}}

func (in *input) forms() []form {
	n := in.count(maxTable)
	in.need(n, 1, len(in.data)-in.at)
	forms := make([]form, n)
	part := func() *form { return &forms[in.count(n-1)] }
	for i := range forms {
		f := &forms[i]
		kind := in.count(named)
		hasNames := kind == named
		if hasNames {
			kind = in.count(int(shape.Binary))
		}
		f.kind, f.least = shape.Kind(kind), 1
		f.fixed = f.kind <= shape.Entity
		switch f.kind {
		case 0:
			in.fail("a shape has no kind")
		case shape.Int, shape.Uint, shape.Float, shape.Complex:
			f.least = in.count(16)
			if !slices.Contains(widths[f.kind], f.least) {
				in.fail("there is no such number as %s", f)
			}
		case shape.Entity:
			f.least = 8
		case shape.Array:
			f.len, f.elem = in.count(shape.MaxLen), part()
		case shape.Slice:
			f.elem = part()
		case shape.Map:
			f.key, f.elem = part(), part()
		case shape.Struct:
			for range in.count(maxTable) {
				name := in.name()
				f.fields = append(f.fields, formField{part(), name})
			}
		}
		if hasNames {
			in.names(f)
		}
	}
	for i := range forms {
		in.measure(&forms[i], 0)
	}
	return forms
}

// measure sets the size of an array or a struct.
func (in *input) measure(f *form, depth int) {
	if f.nesting < 0 || depth > maxNesting {
		in.fail("a shape holds itself, or nests more than %d deep", maxNesting)
	}
	if f.nesting > 0 || f.kind != shape.Array && f.kind != shape.Struct {
		return
	}
	f.nesting, f.least, f.fixed = -1, 0, true
	nesting := 0
	add := func(part *form, n int) {
		in.measure(part, depth+1)
		if n > 0 && part.least > (maxBody-f.least)/n {
			in.fail("a shape is larger than any file")
		}
		f.least, f.fixed, nesting = f.least+n*part.least, f.fixed && (part.fixed || n == 0), max(nesting, part.nesting)
	}
	if f.kind == shape.Array {
		add(f.elem, f.len)
	}
	for _, field := range f.fields {
		add(field.form, 1)
	}
	f.fields = slices.DeleteFunc(f.fields, func(field formField) bool { return field.least == 0 })
	f.nesting = nesting + 1
	if f.nesting > maxNesting {
		in.fail("a shape nests more than %d deep", maxNesting)
	}
}

// optional reads the length of something that may be nil, which gives -1.
func (in *input) optional() int { return in.count(shape.MaxLen+1) - 1 }

// skip passes over n values.
func (in *input) skip(f *form, n, depth int) {
	if f.fixed {
		in.take(n, f.least)
		return
	}
	depth++
	if depth > 10*shape.MaxDepth {
		in.fail("values nest too deeply")
	}
	for range n {
		switch f.kind {
		case shape.String:
			in.take(in.count(shape.MaxLen), 1)
		case shape.Binary:
			in.take(max(in.optional(), 0), 1)
		case shape.Array:
			in.skip(f.elem, f.len, depth)
		case shape.Slice:
			in.skip(f.elem, max(in.optional(), 0), depth)
		case shape.Map:
			for range in.entries(f) {
				in.skip(f.key, 1, depth)
				in.skip(f.elem, 1, depth)
			}
		case shape.Struct:
			for _, field := range f.fields {
				in.skip(field.form, 1, depth)
			}
		}
	}
}

// entries reads the length of a map, or -1 for nil.
func (in *input) entries(f *form) int {
	n := in.optional()
	if n > 1 && f.key.least == 0 {
		in.fail("a map has %d entries, and only one possible key", n)
	}
	return n
}
