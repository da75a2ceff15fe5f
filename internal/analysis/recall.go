package analysis

import (
	"bytes"
	"encoding/gob"
)

// Facts returns all that the importers of a checked package need to know of it, for [Program.Recall] in a later program.
func (p *Program) Facts(path string) ([]byte, error) {
	var b bytes.Buffer
	err := gob.NewEncoder(&b).Encode(p.describe(path))
	return b.Bytes(), err
}

// Recall has the program know a package by its facts, as a vet tool does, and so neither load nor check it.
// They must have been made from the same source, of the package and of all that it imports.
func (p *Program) Recall(path string, facts []byte) { p.recalled[path] = facts }

// recall returns the package that some facts describe, or nil if there are none.
func (p *Program) recall(path string) *unit {
	var s packageSummary
	if facts := p.recalled[path]; facts == nil || gob.NewDecoder(bytes.NewReader(facts)).Decode(&s) != nil {
		return nil
	}
	return s.unit()
}
