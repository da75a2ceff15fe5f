// Package binaryfile writes and reads the binary format that docs/save-format.md specifies.
package binaryfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"slices"

	"github.com/ecsgen/ecsgen/runtime/save/internal/format"
)

const headerSize = 24

// The limits of docs/save-format.md, beside those of package shape.
const (
	maxBody    = min(1<<36, math.MaxInt/2)
	maxTable   = 1 << 20 // shapes, types, systems, or fields of a struct
	maxName    = 1 << 12
	maxNesting = 100     // of arrays and structs, with no slice or map between
	maxFree    = 1 << 28 // bytes of memory for elements that take none in the file
)

var le = binary.LittleEndian

func crc(sum uint32, data []byte) uint32 {
	return crc32.Update(sum, crc32.MakeTable(crc32.Castagnoli), data)
}

// writeFrame writes a file whose body is tables, then state.
func writeFrame(dst io.Writer, contents format.Contents, version uint32, tables, state []byte) error {
	size := uint64(len(tables)) + uint64(len(state))
	if size > maxBody {
		return fmt.Errorf("the world takes %d bytes, over the limit of %d", size, maxBody)
	}
	head := le.AppendUint64(le.AppendUint32([]byte(contents.Magic()), version), size)
	head = append(le.AppendUint32(head, crc(0, head)), tables...)
	for _, part := range [][]byte{head, state, le.AppendUint32(nil, crc(crc(0, tables), state))} {
		if _, err := dst.Write(part); err != nil {
			return err
		}
	}
	return nil
}

func corrupt(why string, args ...any) error {
	return fmt.Errorf("%w: %w; restore it from a copy", format.ErrCorrupt, fmt.Errorf(why, args...))
}

func ended(err error) bool { return errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) }

// readHeader returns the size of the body. A world will do where entities are wanted.
func readHeader(src io.Reader, wanted format.Contents) (int, error) {
	head := make([]byte, headerSize)
	n, err := io.ReadFull(src, head)
	magic := format.Magic
	if bytes.HasPrefix(head, []byte(format.EntitiesMagic[:3])) {
		magic = format.EntitiesMagic
	}
	switch start := head[:min(n, len(magic))]; {
	case err != nil && !ended(err):
		return 0, err
	case n == 0:
		return 0, fmt.Errorf("%w: the input is empty (%w)", format.ErrForeign, io.EOF)
	case string(start) == format.EntitiesMagic && wanted == format.World:
		return 0, format.ErrOnlyEntities
	case string(start) == magic[:len(start)]:
	case bytes.HasPrefix(start, []byte(magic[:4])):
		return 0, corrupt("its first bytes have changed, as they do when it is copied as text")
	case bytes.HasPrefix(bytes.TrimLeft(head, "\ufeff \t\r\n"), []byte("{")):
		return 0, fmt.Errorf("%w in the binary format: it looks like JSON, so use ReadJSON or a name that ends in .json", format.ErrForeign)
	default:
		return 0, fmt.Errorf("%w: it begins with %q", format.ErrForeign, start)
	}
	switch v, size := le.Uint32(head[8:]), le.Uint64(head[12:]); {
	case err != nil:
		return 0, corrupt("it is truncated within its header (%w)", io.ErrUnexpectedEOF)
	case v > format.Newest:
		return 0, format.Newer(uint64(v), format.Newest)
	case v == 0 || le.Uint32(head[20:]) != crc(0, head[:20]):
		return 0, corrupt("its header fails its checksum")
	case size > maxBody:
		return 0, corrupt("it claims %d bytes, over the limit of %d", size, maxBody)
	default:
		return int(size), nil
	}
}

// readFrame returns the body of one file, in the memory of buf, and reads no
// further. It takes memory only as the bytes arrive, whatever the header claims.
func readFrame(src io.Reader, wanted format.Contents, buf []byte) ([]byte, error) {
	size, err := readHeader(src, wanted)
	if err != nil {
		return buf, err
	}
	for buf = buf[:0]; len(buf) < size+4; {
		rest := size + 4 - len(buf)
		buf = slices.Grow(buf, min(rest, max(1<<16, 3*min(len(buf), rest/3+1))))
		n, err := io.ReadFull(src, buf[len(buf):min(cap(buf), size+4)])
		buf = buf[:len(buf)+n]
		if ended(err) {
			return buf, corrupt("it is truncated after %d of %d bytes (%w)", headerSize+len(buf), headerSize+size+4, io.ErrUnexpectedEOF)
		} else if err != nil {
			return buf, err
		}
	}
	if le.Uint32(buf[size:]) != crc(0, buf[:size]) {
		return buf, corrupt("it fails its checksum")
	}
	return buf[:size], nil
}
