package decl

import (
	"fmt"
	"go/ast"
	"go/token"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/ecsgen/ecsgen/internal/model"
)

const prefix = "//ecs:"

// The keywords of the directives that declare no [model.Kind].
const (
	queryKeyword    = "query"
	systemKeyword   = "system"
	scheduleKeyword = "schedule"
	trustKeyword    = "trust"
	assumeKeyword   = "assume"
	callbackKeyword = "callback"
	hashKeyword     = "hash"
	defaultsKeyword = "defaults"
)

// The flags that say which systems take defaults: one of //ecs:defaults, and one of //ecs:system.
const (
	wholePackage = "package"
	noDefaults   = "nodefaults"
)

// grammar lists the options of each keyword. Those that take values end in "=".
var grammar = map[string][]string{
	queryKeyword: {"with=", "without=", "any="},
	systemKeyword: {
		"readonly=", "optional=", "reduce=", "with=", "without=", "any=", "added=", "removed=", "changed=", "touched=",
		"phase=", "enter=", "exit=", "after=", "before=", "if=", "in=", "every=",
		"was=", "last", "sync", "exclusive", "serial", "parallel", "simd", "simd=",
	},
	scheduleKeyword: {"uses=", "order=", "strict", "saved", "deterministic", "deterministic="},
	trustKeyword:    nil,
	assumeKeyword:   {"pure=", "local=", "concurrent=", "handle="},
	callbackKeyword: nil,
	hashKeyword:     nil,
}

func init() {
	grammar[defaultsKeyword] = append(slices.Clip(grammar[systemKeyword]), wholePackage)
	grammar[systemKeyword] = append(grammar[systemKeyword], noDefaults)
	for _, keyword := range model.Kinds {
		info := keyword.Info()
		grammar[info.Directive] = append(grammar[info.Directive], info.Options...)
	}
}

// A directive is one //ecs: line, with only the options that its keyword has.
type directive struct {
	keyword string
	pos     token.Pos
	text    string               // all that follows the keyword; of //ecs:assume, the reason
	name    word                 // of a schedule
	flags   map[string]token.Pos // the options without values
	values  map[string][]word    // the others, by key

	entries []hashEntry // of //ecs:hash
}

func newDirective(keyword string, pos token.Pos) *directive {
	return &directive{keyword: keyword, pos: pos, flags: map[string]token.Pos{}, values: map[string][]word{}}
}

func (d *directive) has(flag string) bool {
	_, ok := d.flags[flag]
	return ok
}

// kind returns the kind of type that d declares, or 0 if it declares none.
func (d *directive) kind() (found model.Kind) {
	for _, kind := range model.Kinds {
		switch info := kind.Info(); {
		case info.Directive != d.keyword, info.Of != 0:
		case info.Flag == "":
			found = kind
		case d.has(info.Flag):
			return kind
		}
	}
	return found
}

// A word is a piece of a directive.
type word struct {
	text string
	pos  token.Pos
}

// A fault is a mistake in how a directive is written.
type fault struct {
	pos token.Pos
	msg string
}

func faultf(pos token.Pos, format string, args ...any) fault {
	return fault{pos, fmt.Sprintf(format, args...)}
}

// parseDirective returns the directive in c, or nil if c has no known
// keyword, and the faults in it.
func parseDirective(c *ast.Comment) (*directive, []fault) {
	line, ok := strings.CutPrefix(c.Text, prefix)
	if !ok {
		return nil, nil
	}
	rest := strings.TrimLeftFunc(line, func(r rune) bool { return !unicode.IsSpace(r) && r != '/' })
	keyword := line[:len(line)-len(rest)]
	if _, ok := grammar[keyword]; !ok {
		return nil, []fault{unknownKeyword(c, keyword)}
	}
	d := newDirective(keyword, c.Slash)
	d.text = strings.TrimSpace(rest)
	if keyword == trustKeyword {
		if strings.HasPrefix(d.text, "//") { // a trailing comment, as after any directive
			d.text = ""
		}
		if d.text == "" {
			return d, []fault{faultf(d.pos, "//ecs:trust needs a reason; say why the function is safe, as in //ecs:trust guarded by mu")}
		}
		return d, nil
	}
	at := c.Slash + token.Pos(len(prefix)+len(keyword))
	if keyword == hashKeyword {
		return d, d.parseHashEntries(rest, at)
	}
	if keyword == assumeKeyword {
		return d, d.parseAssume(rest, at)
	}
	options, _, _ := strings.Cut(rest, "//")
	return d, d.parseOptions(split(options, at))
}

func unknownKeyword(c *ast.Comment, keyword string) fault {
	if meant, ok := nearMiss(c.Text); ok {
		return nearMissFault(c, meant)
	}
	if slices.Contains(model.Plain.Info().Options, keyword) {
		return faultf(c.Slash, "unknown directive //ecs:%s; write //ecs:component %s", keyword, keyword)
	}
	return faultf(c.Slash, "unknown directive //ecs:%s; %s", keyword, choose(keyword, sortedKeys(grammar), "the directives are"))
}

var wordPattern = regexp.MustCompile(`[=,]|[^=,\s\p{Z}]+`)

// split cuts text, which starts at pos, into names, commas and equals signs.
func split(text string, pos token.Pos) []word { return splitBy(wordPattern, text, pos) }

func splitBy(pattern *regexp.Regexp, text string, pos token.Pos) []word {
	var words []word
	for _, m := range pattern.FindAllStringIndex(text, -1) {
		words = append(words, word{text[m[0]:m[1]], pos + token.Pos(m[0])})
	}
	return words
}

// parseOptions reads options of the forms flag and key=a,b. Space may stand
// around the signs, and a comma between options.
func (d *directive) parseOptions(words []word) (faults []fault) {
	is := func(i int, text string) bool { return i < len(words) && words[i].text == text }
	// A name that "=" follows is the next option's key.
	isValue := func(i int) bool { return i < len(words) && !is(i, ",") && !is(i, "=") && !is(i+1, "=") }

	i := 0
	if d.keyword == scheduleKeyword && isValue(0) && !slices.Contains(grammar[d.keyword], words[0].text) {
		d.name, i = words[0], 1
	}
	for i < len(words) {
		key := words[i]
		i++
		switch {
		case key.text == ",":
		case key.text == "=":
			faults = append(faults, faultf(key.pos, `"=" has no option before it; write options as key=A,B`))
		case !is(i, "="):
			faults = append(faults, d.setFlag(key)...)
		default:
			var values []word
			for i++; isValue(i); i++ {
				values = append(values, words[i])
				i++
				if !is(i, ",") {
					break
				}
			}
			faults = append(faults, d.setValues(key, values)...)
		}
	}
	return faults
}

func (d *directive) setFlag(key word) []fault {
	switch known := grammar[d.keyword]; {
	case slices.Contains(known, key.text):
		d.flags[key.text] = key.pos
		return nil
	case slices.Contains(known, key.text+"="):
		return d.setValues(key, nil)
	case slices.Contains(known, "phase=") && slices.Contains(phaseNames(), key.text):
		return []fault{faultf(key.pos, "unknown option %s of //ecs:%s; write phase=%[1]s", key.text, d.keyword)}
	}
	for i, w := range d.values["every"] {
		if _, err := time.ParseDuration(w.text + key.text); err == nil {
			d.values["every"][i].text += key.text
			return []fault{faultf(key.pos, "the duration in every= has a space in it; write every=%s%s", w.text, key.text)}
		}
	}
	return []fault{d.unknownOption(key, key.text)}
}

func (d *directive) setValues(key word, values []word) (faults []fault) {
	switch known := grammar[d.keyword]; {
	case slices.Contains(known, key.text) && !slices.Contains(known, key.text+"="):
		return []fault{faultf(key.pos, "option %s takes no value; write it alone, or leave it out", key.text)}
	case !slices.Contains(known, key.text+"="):
		return []fault{d.unknownOption(key, key.text+"=")}
	case len(values) == 0:
		return []fault{faultf(key.pos, "option %s= has no value; add one after the sign, or remove the option", key.text)}
	}
	single := slices.Contains([]string{"phase", "order", "inline", "deterministic", "simd", "every"}, key.text)
	for _, v := range values {
		have := d.values[key.text]
		switch {
		case slices.ContainsFunc(have, func(w word) bool { return w.text == v.text }):
			faults = append(faults, faultf(v.pos, "%s= names %s twice; remove one", key.text, v.text))
		case single && len(have) > 0:
			faults = append(faults, faultf(v.pos, "%s= takes one value; choose %s or %s", key.text, have[0].text, v.text))
		default:
			d.values[key.text] = append(have, v)
		}
	}
	return faults
}

func (d *directive) unknownOption(key word, spelt string) fault {
	if f, ok := d.hooksFault(key); ok {
		return f
	}
	remedy := "it takes none, so remove it"
	owners := slices.DeleteFunc(sortedKeys(grammar), func(keyword string) bool {
		return keyword == defaultsKeyword || !slices.Contains(grammar[keyword], spelt)
	})
	switch known := grammar[d.keyword]; {
	case len(known) == 0:
	case len(owners) == 1: // it is spelt right, so the nearest spelling is no help
		remedy = "it belongs to //ecs:" + owners[0] + ", and the options here are " + strings.Join(known, ", ")
	default:
		lead := "the options are"
		if len(d.values) > 0 {
			lead = "separate an option's values with commas; " + lead
		}
		remedy = choose(spelt, known, lead)
	}
	return faultf(key.pos, "unknown option %s of //ecs:%s; %s", spelt, d.keyword, remedy)
}

var nearMissPattern = regexp.MustCompile(`(?i)^(?:///?|/\*+)[\s\p{Z}]*[@+#]?(?:ecs|esc|ecsgen)(:|\s*:\s*|::|[-_;： ])(\pL+)(?:\s*\*/$|$|\s(.*))`)

// nearMiss returns the keyword of the directive that a comment looks like an attempt at.
func nearMiss(comment string) (keyword string, ok bool) {
	m := nearMissPattern.FindStringSubmatch(comment)
	if m == nil {
		return "", false
	}
	separator, name := m[1], m[2]
	keyword, ok = closest(name, sortedKeys(grammar))
	if !ok || separator == ":" {
		return keyword, ok
	}
	// In any looser form it could be a sentence, unless the rest parses too.
	rest, _, _ := strings.Cut(strings.TrimSuffix(m[3], "*/"), "//")
	d := newDirective(keyword, token.NoPos)
	if !strings.Contains(separator, ":") && name != keyword || strings.HasPrefix(strings.TrimLeft(comment, "/* "), "ECS ") {
		return "", false
	}
	return keyword, keyword == trustKeyword || len(d.parseOptions(split(rest, token.NoPos))) == 0
}

func nearMissFault(c *ast.Comment, keyword string) fault {
	line, _, _ := strings.Cut(c.Text, "\n")
	return faultf(c.Slash, "%q is not a directive; did you mean //ecs:%s? It is written in lower case, with no space before the options", line, keyword)
}
