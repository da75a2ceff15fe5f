// Package library has systems, harmless and not, that lean on the models of the standard library.
package library

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/fnv"
	"io"
	"os"
	"strings"

	"github.com/ecsgen/ecsgen/runtime/arena"

	. "suite/game"
)

var calls int

// Each of these counts in the one method that is named for it.
type (
	quiet        struct{}
	stringWriter struct{ quiet }
	readerFrom   struct{ quiet }
	writerTo     struct{ quiet }
)

func (quiet) Write(p []byte) (int, error)              { return len(p), nil }
func (quiet) Read([]byte) (int, error)                 { return 0, io.EOF }
func (stringWriter) WriteString(s string) (int, error) { calls++; return len(s), nil }
func (readerFrom) ReadFrom(io.Reader) (int64, error)   { calls++; return 0, nil }
func (writerTo) WriteTo(io.Writer) (int64, error)      { calls++; return 0, nil }

//ecs:system
func OptionalMethods(p Pos) {
	io.WriteString(stringWriter{}, "x") // want `writes package variable calls`
	io.Copy(readerFrom{}, quiet{})      // want `writes package variable calls`
	io.Copy(quiet{}, writerTo{})        // want `(?s)writes package variable calls.*streams.go:40:2: likewise`
	io.Copy(os.Stdout, writerTo{})
	io.Copy(stringWriter{}, strings.NewReader("x"))                // want `writes package variable calls`
	strings.NewReplacer("a", "b").WriteString(stringWriter{}, "a") // want `writes package variable calls`
}

//ecs:system
func PlainStreams(p Pos) {
	var b bytes.Buffer
	h := fnv.New32()
	io.WriteString(quiet{}, "x")
	fmt.Fprint(stringWriter{}, p)
	for _, w := range []io.Writer{&b, h, io.Discard, os.Stdout, new(strings.Builder)} {
		io.WriteString(w, "x")
		io.Copy(w, strings.NewReader("x"))
		io.Copy(w, bytes.NewReader(nil))
		io.Copy(w, quiet{})
	}
}

//ecs:system
func AskedHash(p Pos) {
	h := fnv.New32()
	if w, ok := h.(io.ByteWriter); ok {
		w.WriteByte(1)
	}
	h.(interface{ Later() }).Later() // want `calls hash.Hash.Later, which the analyzer cannot see into`
}

type fault struct{ seen int }

func (*fault) Error() string { return "fault" }

var lastFault = new(fault)

type failing struct{}

func (failing) Write([]byte) (int, error) { return 0, lastFault }

//ecs:system
func ReturnedError(p Pos) {
	_, err := fmt.Fprint(failing{}, p)
	err.(*fault).seen++ // want `writes memory behind package variable lastFault`
}

//ecs:system
func AskedError(l *Life) {
	if t, ok := fmt.Errorf("late: %w", errors.New("x")).(interface{ Timeout() bool }); ok && t.Timeout() {
		*l = 0
	}
}

//ecs:component
type Packet struct {
	Head   [8]byte
	Body   []byte
	Words  []uint16
	Reader *bytes.Reader
}

//ecs:system
func KeptByReset(p *Packet, a *arena.Arena) {
	p.Reader.Reset(arena.Alloc[byte](a, 8)) // want `keeps arena memory in Packet`
}

//ecs:system
func KeptByReader(p *Packet, a *arena.Arena) {
	p.Reader = bytes.NewReader(arena.Alloc[byte](a, 8)) // want `keeps arena memory in Packet`
	p.Reader = bytes.NewReader(p.Head[:])               // want `keeps a pointer into Packet`
}

//ecs:system
func ClonedForReader(p *Packet, a *arena.Arena) {
	scratch := arena.Alloc[byte](a, 8)
	bytes.NewReader(scratch).ReadByte()
	p.Reader = bytes.NewReader(bytes.Clone(scratch))
}

type scribbler struct{}

func (scribbler) Write(p []byte) (int, error) { clear(p); return len(p), nil }

//ecs:system
func HandedToWriter(p Packet) {
	bytes.NewReader(p.Body).WriteTo(scribbler{})        // want `writes memory behind Packet`
	binary.Write(scribbler{}, binary.BigEndian, p.Body) // want `writes memory behind Packet`
}

//ecs:system
func DecodedThroughPointer(p Packet) {
	words := p.Words
	binary.Decode(p.Body, binary.BigEndian, &words) // want `writes memory behind Packet`
}

type countingOrder struct{ binary.ByteOrder }

func (countingOrder) Uint16([]byte) uint16 { calls++; return 0 }

//ecs:system
func OwnOrder(p Packet) {
	binary.Decode(p.Body, countingOrder{binary.BigEndian}, new(uint16)) // want `writes package variable calls`
}
