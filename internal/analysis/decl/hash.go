package decl

import (
	"go/token"
	"go/types"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/ecsgen/ecsgen/internal/model"
	"github.com/ecsgen/ecsgen/runtime/strhash"
)

// A hashEntry is a string in //ecs:hash, with the end of its constant's name.
type hashEntry struct {
	word
	suffix string
}

// hashEntryPattern matches text, "text" or `text`, perhaps after Name=.
var hashEntryPattern = regexp.MustCompile("^(?:([\\pL\\p{Nd}_]+)\\s*=\\s*)?" +
	"(\"(?:[^\"\\\\]|\\\\.)*\"|`[^`]*`|[^\\s\\p{Z},=\"`]+)(?:$|[\\s\\p{Z},])")

// parseHashEntries reads the strings in text, which starts at pos. They are
// apart from the grammar of options, as they may hold any character.
func (d *directive) parseHashEntries(text string, pos token.Pos) (faults []fault) {
	for rest := text; ; {
		rest = strings.TrimLeftFunc(rest, func(r rune) bool { return unicode.IsSpace(r) || r == ',' })
		if rest == "" || strings.HasPrefix(rest, "//") {
			return faults
		}
		at := pos + token.Pos(len(text)-len(rest))
		m := hashEntryPattern.FindStringSubmatch(rest)
		if m == nil {
			return append(faults, faultf(at, `cannot read a string from %s; write text, "quoted text" or Name="text", with spaces between`, rest))
		}
		rest = rest[len(m[0]):]
		e := hashEntry{word{m[2], at}, model.Capitalize(m[1])}
		if strings.ContainsAny(e.text[:1], "\"`") {
			var err error
			e.text, err = strconv.Unquote(e.text)
			if err != nil {
				faults = append(faults, faultf(at, "%s is not a Go string; mend its escapes, or put it in back quotes", m[2]))
				continue
			}
		}
		if m[1] == "" {
			e.suffix = camelCase(e.text)
		}
		if e.suffix == "" {
			faults = append(faults, faultf(at, "%q has no letter or digit to name its constant by; write Name=%[1]q", e.text))
			continue
		}
		d.entries = append(d.entries, e)
	}
}

// camelCase joins the runs of letters and digits in text, each with a capital.
func camelCase(text string) string {
	var b strings.Builder
	for run := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		b.WriteString(model.Capitalize(run))
	}
	return b.String()
}

// hashers has the hash function of each type that can be a namespace.
var hashers = map[types.BasicKind]struct {
	bits int
	of   func(string) uint64
}{
	types.Uint8:  {8, hashAs[uint8]},
	types.Uint16: {16, hashAs[uint16]},
	types.Uint32: {32, hashAs[uint32]},
	types.Uint64: {64, hashAs[uint64]},
}

func hashAs[H strhash.Hash](text string) uint64 { return uint64(strhash.Of[H](text)) }

// readNamespaces reads the //ecs:hash sites and returns the others. A type may
// have several, and a directive of another kind too.
func (r *reader) readNamespaces(sites []site) (others []site) {
	var named []*types.Named
	byType := map[*types.Named][]site{}
	for _, s := range sites {
		if s.keyword != hashKeyword {
			others = append(others, s)
		} else if t := r.annotatedType(s); t != nil {
			if byType[t] == nil {
				named = append(named, t)
			}
			byType[t] = append(byType[t], s)
		}
	}
	for _, t := range named {
		r.readNamespace(t, byType[t])
	}
	return others
}

func (r *reader) readNamespace(t *types.Named, sites []site) {
	n := &model.Namespace{Name: nameOf(t.Obj()), Pos: r.pos(sites[0].spec.Name.Pos())}
	kind := types.Invalid
	if basic, ok := t.Underlying().(*types.Basic); ok {
		kind = basic.Kind()
	}
	hasher, ok := hashers[kind]
	if !ok {
		r.errorAt(n.Pos, "//ecs:hash needs an unsigned type of fixed width, and %s is %s; declare it as uint8, uint16, uint32 or uint64", n.Name.Ident, r.showType(t.Underlying()))
		return
	}
	n.Bits = hasher.bits
	r.pkg.Namespaces = append(r.pkg.Namespaces, n)
	for m := range t.Methods() {
		if m.Name() == "String" && r.fileAt(m.Pos()) != nil {
			r.errorf(m.Pos(), "%s.String clashes with the method that ecsgen generates for //ecs:hash; rename or remove it", n.Name.Ident)
		}
	}

	owners := map[uint64]model.Hashed{}
	for _, s := range sites {
		for _, e := range s.entries {
			h := model.Hashed{
				Text: e.text, Pos: r.pos(e.pos), Constant: n.Name.Ident + e.suffix,
				Value: hasher.of(e.text), Fingerprint: strhash.Fingerprint(e.text),
			}
			switch first, taken := owners[h.Value]; {
			case !taken:
				owners[h.Value] = h
				n.Strings = append(n.Strings, h)
			case first.Text == h.Text:
				r.errorAt(h.Pos, "%s declares %q twice; remove one", n.Name.Ident, h.Text)
			default:
				r.errorAt(h.Pos, "hash collision: %q and %q are both %s(0x%0*x); rename one, or make %[3]s wider", h.Text, first.Text, n.Name.Ident, n.Bits/4, h.Value)
			}
		}
	}
}

// eachHashName passes to add each name that the namespaces generate.
func (r *reader) eachHashName(add func(string, model.Pos, generatedName)) {
	for _, n := range r.pkg.Namespaces {
		add(n.InternName(), n.Pos, generatedName{"hash type " + n.Name.Ident, "rename the type"})
		for _, h := range n.Strings {
			text := strconv.Quote(h.Text)
			add(h.Constant, h.Pos, generatedName{"the string " + text, "name its constant by writing Name=" + text})
		}
	}
}
