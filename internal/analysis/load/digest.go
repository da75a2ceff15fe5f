package load

import (
	"crypto/sha256"
	"os"
)

// A Digest stands for the contents of a file.
type Digest [sha256.Size]byte

// Digest returns that of a file as it was when the program first read it. A file that cannot be read counts as empty.
func (p *Program) Digest(path string) Digest {
	d, ok := p.digests[path]
	if !ok {
		d = digestOnDisk(path)
		p.digests[path] = d
	}
	return d
}

// Unchanged reports whether every file that the program has read is still as it was then.
func (p *Program) Unchanged() bool {
	for path, d := range p.digests {
		if digestOnDisk(path) != d {
			return false
		}
	}
	return true
}

func digestOnDisk(path string) Digest {
	data, _ := os.ReadFile(path) // whoever needs the file reports it
	return sha256.Sum256(data)
}
