package entity

import (
	"encoding/binary"
	"fmt"
	"strconv"
	"strings"
)

// Parse returns the handle that is written as in "12v3", whether or not any entity could have it.
func Parse(text string) (Entity, bool) {
	before, after, _ := strings.Cut(text, "v")
	index, err1 := strconv.ParseUint(before, 10, 32)
	gen, err2 := strconv.ParseUint(after, 10, 32)
	return Entity{uint32(index), uint32(gen)}, err1 == nil && err2 == nil
}

// MarshalText returns what String does. It never fails, since loggers prefer it to String.
func (e Entity) MarshalText() ([]byte, error) { return []byte(e.String()), nil }

// UnmarshalText undoes MarshalText. It refuses a provisional handle, which means nothing outside its Commands.
func (e *Entity) UnmarshalText(text []byte) error {
	parsed, ok := Parse(string(text))
	switch {
	case string(text) == Entity{}.String():
		*e = Entity{}
	case ok && parsed.gen-1 < MaxGeneration:
		*e = parsed
	default:
		return fmt.Errorf(`ecs: %.40q is not the handle of an entity; write its index and generation, as in "12v3", or "none"`, text)
	}
	return nil
}

// MarshalBinary returns 8 bytes: the index and the generation, little-endian.
func (e Entity) MarshalBinary() ([]byte, error) {
	return binary.LittleEndian.AppendUint64(nil, Bits(e)), nil
}

// UnmarshalBinary undoes MarshalBinary.
func (e *Entity) UnmarshalBinary(data []byte) error {
	if len(data) != 8 {
		return fmt.Errorf("ecs: the handle of an entity takes 8 bytes, not %d; pass what MarshalBinary returned", len(data))
	}
	*e = FromBits(binary.LittleEndian.Uint64(data))
	return nil
}
