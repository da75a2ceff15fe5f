package jsonfile

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ecsgen/ecsgen/runtime/internal/shape"
	"github.com/ecsgen/ecsgen/runtime/save/internal/migrate"
)

// place returns the offset that a message about n points at.
func (n node) place() int { return cmp.Or(n.keyAt, n.at) }

// where returns the start of a message about n. It scans all the text before it.
func (n node) where() string { return (&locator{doc: n.doc}).where(n.place()) }

// breaks returns how many lines end in text, by any system's line ends.
func breaks(text string) int {
	return strings.Count(text, "\n") + strings.Count(text, "\r") - strings.Count(text, "\r\n")
}

// A locator finds the lines and paths of places, which must come in order.
type locator struct {
	doc     *document
	at      int
	steps   []step // one for each open object and array
	counted int    // the offset up to which lines are counted
	breaks  int
}

// A step is the way into an object or an array.
type step struct {
	object bool
	keyAt  int // 0 between a comma and the next key
	index  int
}

func (l *locator) advance(place int) {
	text := l.doc.text
	for ; l.at < place || l.at == place && text[l.at] == '"'; l.at++ {
		last := len(l.steps) - 1
		switch text[l.at] {
		case '"':
			if last >= 0 && l.steps[last].keyAt == 0 {
				l.steps[last].keyAt = l.at
			}
			l.at = l.doc.stringEnd(l.at) - 1
		case '{', '[':
			l.steps = append(l.steps, step{object: text[l.at] == '{'})
		case '}', ']':
			l.steps = l.steps[:last]
		case ',':
			l.steps[last].keyAt = 0
			l.steps[last].index++
		}
	}
	l.counted, l.breaks = place, l.breaks+breaks(text[l.counted:place])
}

func (l *locator) where(place int) string {
	l.advance(place)
	path := ""
	for _, s := range slices.Backward(l.steps) {
		switch {
		case len(path) > 200:
			return fmt.Sprintf("line %d: …%s: ", l.breaks+1, path)
		case s.object:
			path = fmt.Sprintf(".%.200s%s", l.doc.member(s.keyAt).key(), path)
		default:
			path = fmt.Sprintf("[%d]%s", s.index, path)
		}
	}
	if path == "" {
		return fmt.Sprintf("line %d: ", l.breaks+1)
	}
	return fmt.Sprintf("line %d: %s: ", l.breaks+1, strings.TrimPrefix(path, "."))
}

// maxLosses is how many losses of a scene are listed.
const maxLosses = 1000

// losses has the first place at which each thing is lost.
type losses struct {
	list []loss
	seen map[subject]bool
	more bool // than maxLosses
}

type loss struct {
	place int
	text  string
}

// A subject tells losses apart. All the values of one field that do not fit are one loss.
type subject struct {
	shape        *shape.Shape
	name, format string
}

// add notes a loss of what has that shape and name. Without a list, as outside the user's values, a loss is a mistake.
func (l *losses) add(n node, s *shape.Shape, name, format string, args ...any) {
	switch key := (subject{s, name, format}); {
	case l == nil:
		n.fail(format, args...)
	case l.seen[key]:
	case len(l.list) == maxLosses:
		l.more = true
	default:
		l.seen[key], l.list = true, append(l.list, loss{n.place(), fmt.Sprintf(format, args...)})
	}
}

func newLosses() *losses { return &losses{seen: map[subject]bool{}} }

// report gives each loss its line and path, in one scan.
func (l *losses) report(doc *document, to *migrate.Losses) {
	slices.SortStableFunc(l.list, func(a, b loss) int { return cmp.Compare(a.place, b.place) })
	places := locator{doc: doc}
	for _, loss := range l.list {
		to.Add("%s%s", places.where(loss.place), loss.text)
	}
	if l.more {
		to.Add("and more than these %d", maxLosses)
	}
}
