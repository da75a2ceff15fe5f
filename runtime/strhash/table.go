package strhash

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"sync"
)

// ErrCollision is wrapped by the error for two strings with one hash.
var ErrCollision = errors.New("hash collision")

// A Table knows the strings of one namespace, and so can print a hash and catch
// a collision. It is safe for concurrent use, in systems too.
type Table[H Hash] struct {
	name    string
	mu      sync.RWMutex
	entries map[H]entry
}

type entry struct {
	text        string
	stripped    bool // only the fingerprint is known
	fingerprint uint64
}

func (e entry) is(text string) bool {
	if e.stripped {
		return e.fingerprint == Fingerprint(text)
	}
	return e.text == text
}

func (e entry) String() string {
	if e.stripped {
		return "a declared string that this build leaves out"
	}
	return strconv.Quote(e.text)
}

// NewTable returns a table of the declared strings, for the namespace called
// name. It panics if two of them collide.
func NewTable[H Hash](name string, declared ...string) *Table[H] {
	t := &Table[H]{name: name, entries: make(map[H]entry, len(declared))}
	for _, text := range declared {
		if _, err := t.Intern(text); err != nil {
			panic(err)
		}
	}
	return t
}

// NewStrippedTable is [NewTable] for a program that must not hold the declared
// strings. It takes the hash and the [Fingerprint] of each instead.
func NewStrippedTable[H Hash](name string, declared map[H]uint64) *Table[H] {
	t := NewTable[H](name)
	for h, fingerprint := range declared {
		t.entries[h] = entry{stripped: true, fingerprint: fingerprint}
	}
	return t
}

// Intern returns the hash of text, and adds text to the table for good. If
// another string has that hash, it returns 0 and an error that names both.
func (t *Table[H]) Intern(text string) (H, error) {
	h := Of[H](text)
	e, ok := t.lookup(h)
	if !ok {
		t.mu.Lock()
		e, ok = t.entries[h]
		if !ok {
			// The copy lets go of a larger text that this one may be a part of.
			e = entry{text: strings.Clone(text)}
			t.entries[h] = e
		}
		t.mu.Unlock()
	}
	if e.is(text) {
		return h, nil
	}
	return 0, fmt.Errorf("%w: %q and %v are both %s; rename one, or make %s wider",
		ErrCollision, text, e, t.number(h), t.name)
}

// Format returns the string that h stands for. If the table does not have it,
// and always under the tag ecsrelease, it returns the form Sound(0x1f3a).
func (t *Table[H]) Format(h H) string {
	if e, ok := t.lookup(h); ok && !e.stripped && !Release {
		return e.text
	}
	return t.number(h)
}

func (t *Table[H]) lookup(h H) (entry, bool) {
	t.mu.RLock()
	defer t.mu.RUnlock()
	e, ok := t.entries[h]
	return e, ok
}

func (t *Table[H]) number(h H) string {
	return fmt.Sprintf("%s(0x%0*x)", t.name, width[H]()/4, uint64(h))
}
