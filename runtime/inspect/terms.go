package inspect

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// A term is a word of a search, or a comparison if it has an operator.
type term struct {
	not               bool
	word, op, operand string // a quoted operand still has its quotes
}

// A token is a string, closed or not, an operator, known or not, or a word.
type token string

var tokenSyntax = regexp.MustCompile(`"(?:[^"\\]|\\.)*"?|` + "`[^`]*`?" + `|[<>=][<>=!]*|!=[<>=!]*|!?[^\s\pZ<>=!"]+|!`)

func (t token) isOperator() bool {
	return strings.ContainsAny(string(t[:1]), "<>=") || strings.HasPrefix(string(t), "!=")
}

func (t token) isQuoted() bool { return t[0] == '"' || t[0] == '`' }

var numberStart = regexp.MustCompile(`^[-+]?\.?\d`)

func (t token) isValue() bool { return t.isQuoted() || numberStart.MatchString(string(t)) }

// operators holds, for each one, what says the same with the sides swapped, and what says the opposite.
var operators = map[token]struct{ swapped, opposite string }{
	"=": {"=", "!="}, "==": {"==", "!="}, "!=": {"!=", "="},
	"<": {">", ">="}, "<=": {">=", ">"}, ">": {"<", "<="}, ">=": {"<=", "<"},
}

var misspeltOperators = map[token]string{"=>": ">=", "=<": "<=", "<>": "!=", "><": "!=", "=!": "!=", "!==": "!=", "===": "="}

const maxSearch = 4096

// splitTerms finds the mistakes that can be told without a world, so that none is blamed on a name.
func splitTerms(text string) ([]term, error) {
	if len(text) > maxSearch {
		return nil, fmt.Errorf("the search has %d bytes; shorten it to %d", len(text), maxSearch)
	}
	tokens, err := scan(text)
	if err != nil {
		return nil, err
	}
	var terms []term
	for len(tokens) > 0 {
		n := 1
		for n < len(tokens) && (tokens[n].isOperator() || tokens[n-1].isOperator()) {
			n++
		}
		t, err := newTerm(tokens[:n])
		if err != nil {
			return nil, err
		}
		terms, tokens = append(terms, t), tokens[n:]
	}
	return terms, nil
}

func scan(text string) (tokens []token, err error) {
	end := -1
	for _, at := range tokenSyntax.FindAllStringIndex(text, -1) {
		t := token(text[at[0]:at[1]])
		if at[0] == end {
			if before := tokens[len(tokens)-1]; !before.isOperator() && !t.isOperator() {
				return nil, fmt.Errorf(`%s runs into %s; put a space between terms, and quotes round the whole of a string, as in Name="Bo"`, before, t)
			}
		}
		if err := t.check(); err != nil {
			return nil, err
		}
		tokens, end = append(tokens, t), at[1]
	}
	return tokens, nil
}

var closedQuote = regexp.MustCompile(`^("(?:[^"\\]|\\.)*"|` + "`[^`]*`)$")

func (t token) check() error {
	_, known := operators[t]
	switch {
	case t.isOperator() && !known:
		return fmt.Errorf("%s is no operator; write %s", t, cmp.Or(misspeltOperators[t], "=, !=, <, <=, > or >="))
	case strings.IndexAny(string(t), "'‘’“”„") == 0:
		return fmt.Errorf(`%s has the wrong kind of quote; use straight double quotes, as in Name="Bo"`, t)
	case !t.isQuoted():
		return nil
	case !closedQuote.MatchString(string(t)):
		return fmt.Errorf("the quote in %s is not closed; end the string with %c", t, t[0])
	}
	if _, err := strconv.Unquote(string(t)); err != nil {
		return fmt.Errorf(`%s has an unknown escape; write a backslash as \\`, t)
	}
	return nil
}

// newTerm takes tokens that operators join.
func newTerm(tokens []token) (term, error) {
	first, last := tokens[0], tokens[len(tokens)-1]
	var typed string
	for i, t := range tokens {
		if i > 0 && t.isOperator() && tokens[i-1].isOperator() {
			return term{}, fmt.Errorf("%s %s is two operators; write one, with no space in it, such as >=", tokens[i-1], t)
		}
		typed += string(t)
	}
	t := term{not: first[0] == '-' || first[0] == '!', word: string(first)}
	if t.not {
		t.word = t.word[1:]
	}
	switch {
	case first.isOperator():
		return t, fmt.Errorf("%s has nothing on its left; put a field there, as in Health.HP%s", typed, typed)
	case last.isOperator():
		return t, fmt.Errorf(`%s has nothing on its right; give a value, such as 0, or "" for an empty string`, typed)
	case len(tokens) == 5 && first.isValue() && !tokens[2].isValue():
		return t, fmt.Errorf("%s chains two comparisons; write them apart, as %s%s%s %[2]s%[5]s%[6]s",
			typed, tokens[2], operators[tokens[1]].swapped, first, tokens[3], last)
	case len(tokens) > 3:
		return t, fmt.Errorf("%s has more than one operator; give each comparison one field and one value, with a space before the next", typed)
	case len(tokens) == 3 && first.isValue() && !last.isValue():
		return t, fmt.Errorf("%s has its value first; write %s%s%s", typed, last, operators[tokens[1]].swapped, first)
	case len(tokens) == 3 && first.isValue():
		return t, fmt.Errorf("%s compares two values; put a field on the left, as in Health.HP%s%s", typed, tokens[1], last)
	case first.isQuoted():
		return t, fmt.Errorf("%s is a string with no field; compare one with it, as in Name=%[1]s, or drop the quotes from a component", first)
	case t.word == "" || t.word[0] == '-':
		return t, errors.New("a minus or ! goes once, right before what to leave out, as in -Frozen")
	case len(tokens) == 3 && t.not:
		return t, fmt.Errorf("%s negates a comparison; write %s%s%s", typed, t.word, operators[tokens[1]].opposite, last)
	case len(tokens) == 3:
		t.op, t.operand = string(tokens[1]), string(last)
	}
	return t, nil
}
