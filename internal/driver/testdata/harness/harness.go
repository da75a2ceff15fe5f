// The harness runs each simd system three ways on the same rows: its kernel, its
// twin and its own function. It prints a digest of each system's results, and
// exits with status 1 if the ways differ.
package main

import (
	"bytes"
	"flag"
	"fmt"
	"hash/fnv"
	"math"
	"math/rand/v2"
	"os"
	"reflect"
	"unsafe"
)

var user = flag.Bool("user", true, "compare with the user's functions too")

type system struct {
	name        string
	user, entry any
}

func main() {
	flag.Parse()
	failed := false
	for n, s := range systems {
		digest := fnv.New64()
		r := rand.New(rand.NewPCG(uint64(n), 1))
		for rows := range 42 {
			result, err := try(s, r, rows%26+rows/26*40)
			if err != nil {
				fmt.Fprintf(os.Stderr, "%s: %v\n", s.name, err)
				failed = true
				break
			}
			digest.Write(result)
		}
		fmt.Printf("%s %x\n", s.name, digest.Sum64())
	}
	if failed {
		os.Exit(1)
	}
}

// canaries is the number of rows on each side of a column.
const canaries = 9

// An argument is a pointer to a value for all rows, or else the bytes of a column and its canaries.
type argument struct {
	uniform  reflect.Value
	elem     reflect.Type
	writable bool
	image    []byte
}

// An outcome is the columns after a run, and what it panicked with.
type outcome struct {
	images [][]byte
	panic  string
}

func try(s system, r *rand.Rand, rows int) ([]byte, error) {
	fn, entry := reflect.ValueOf(s.user), reflect.ValueOf(s.entry)
	f := filler{r, r.IntN(3)}
	var args []argument
	for i := range fn.Type().NumIn() {
		t := entry.Type().In(i)
		if t.Kind() != reflect.Slice {
			v := reflect.New(t.Elem())
			f.fill(v.Elem())
			args = append(args, argument{uniform: v})
			continue
		}
		column := reflect.MakeSlice(t, rows+2*canaries, rows+2*canaries)
		for row := range column.Len() {
			f.fill(column.Index(row))
		}
		image := unsafe.Slice((*byte)(column.UnsafePointer()), column.Len()*int(t.Elem().Size()))
		args = append(args, argument{elem: t.Elem(), writable: fn.Type().In(i).Kind() == reflect.Pointer, image: image})
	}

	pick := func(in []reflect.Value, f func(column reflect.Value) reflect.Value) []reflect.Value {
		out := append([]reflect.Value{}, in...)
		for i, a := range args {
			if a.elem != nil {
				out[i] = f(in[i])
			}
		}
		return out
	}
	kernel := run(args, rows, func(in []reflect.Value) { entry.Call(in) })
	others := map[string]outcome{"twin": run(args, rows, func(in []reflect.Value) {
		for row := range rows { // too few for the assembly
			entry.Call(pick(in, func(column reflect.Value) reflect.Value { return column.Slice(row, row+1) }))
		}
	})}
	if *user {
		others["function"] = run(args, rows, func(in []reflect.Value) {
			for row := range rows {
				pointers := pick(in, func(column reflect.Value) reflect.Value { return column.Index(row).Addr() })
				for i, p := range pointers {
					if p.Type() != fn.Type().In(i) {
						pointers[i] = p.Elem()
					}
				}
				fn.Call(pointers)
			}
		})
	}
	for name, other := range others {
		if err := compare(args, rows, kernel, other); err != nil {
			return nil, fmt.Errorf("at %d rows the kernel and the %s differ: %w", rows, name, err)
		}
	}
	if kernel.panic != "" {
		return []byte("panic"), nil // the rest is up to the user's function, which differs between machines
	}
	var result []byte
	for i, a := range args {
		eachLeaf(a, kernel.images[i], func(_ int, leaf []byte, kind reflect.Kind) {
			if kind <= reflect.Float64 {
				result = append(result, leaf...)
			}
		})
	}
	return result, nil
}

// run calls f with fresh columns. Each touches a fence at one end, so that a
// stray read faults; its canaries at that end are kept elsewhere.
func run(args []argument, rows int, f func(in []reflect.Value)) (o outcome) {
	in := make([]reflect.Value, len(args))
	o.images = make([][]byte, len(args))
	for i, a := range args {
		if a.elem == nil {
			in[i] = a.uniform
			continue
		}
		o.images[i] = bytes.Clone(a.image)
		margin, atEnd := canaries*int(a.elem.Size()), (rows+i)%2 == 0
		part, first := o.images[i][margin:], 0
		if atEnd {
			part, first = o.images[i][:len(a.image)-margin], margin
		}
		memory, release := fenced(part, atEnd, a.writable)
		defer release()
		defer copy(part, memory)
		in[i] = reflect.SliceAt(a.elem, unsafe.Pointer(unsafe.SliceData(memory[first:])), rows)
	}
	defer func() {
		if r := recover(); r != nil {
			o.panic = fmt.Sprint(r)
		}
	}()
	f(in)
	return o
}

func compare(args []argument, rows int, a, b outcome) (err error) {
	if a.panic != b.panic {
		return fmt.Errorf("panic %q, and %q", a.panic, b.panic)
	}
	for i, arg := range args {
		eachLeaf(arg, b.images[i], func(int, []byte, reflect.Kind) {}) // only for its NaNs
		eachLeaf(arg, a.images[i], func(at int, leaf []byte, kind reflect.Kind) {
			size := int(arg.elem.Size())
			if other := b.images[i][at : at+len(leaf)]; err == nil && !bytes.Equal(leaf, other) {
				err = fmt.Errorf("parameter %d, row %d, %v at offset %d: bytes %x, and %x, from %x",
					i, at/size-canaries, kind, at%size, leaf, other, arg.image[at:at+len(leaf)])
			}
		})
	}
	return err
}

// eachLeaf visits the fields of each row, having made all NaNs alike.
func eachLeaf(a argument, image []byte, visit func(at int, leaf []byte, kind reflect.Kind)) {
	var walk func(t reflect.Type, at int)
	walk = func(t reflect.Type, at int) {
		switch t.Kind() {
		case reflect.Struct:
			for i := range t.NumField() {
				walk(t.Field(i).Type, at+int(t.Field(i).Offset))
			}
			return
		case reflect.Array:
			for i := range t.Len() {
				walk(t.Elem(), at+i*int(t.Elem().Size()))
			}
			return
		case reflect.Float32, reflect.Float64:
			if v := reflect.NewAt(t, unsafe.Pointer(&image[at])).Elem(); math.IsNaN(v.Float()) {
				copy(image[at:at+int(t.Size())], "\xff\xff\xff\xff\xff\xff\xff\xff")
			}
		}
		visit(at, image[at:at+int(t.Size())], t.Kind())
	}
	for at := 0; at < len(image); at += int(a.elem.Size()) {
		walk(a.elem, at)
	}
}
