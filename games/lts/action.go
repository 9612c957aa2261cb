package lts

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// An alphabet numbers actions, and gives all spellings of an action one number. The
// zero value is ready.
type alphabet struct {
	numbers   map[string]int32 // by normal form
	spellings []string         // the first that was met, by number
}

// add returns the number of each of some actions.
func (a *alphabet) add(actions []string) []int32 {
	if a.numbers == nil {
		a.numbers = map[string]int32{}
	}
	numbers := make([]int32, len(actions))
	for i, action := range actions {
		key := normalForm(action)
		if _, known := a.numbers[key]; !known {
			a.numbers[key] = int32(len(a.spellings))
			a.spellings = append(a.spellings, action)
		}
		numbers[i] = a.numbers[key]
	}
	return numbers
}

// find returns the number of an action, if it has one.
func (a *alphabet) find(action string) (number int32, ok bool) {
	number, ok = a.numbers[normalForm(action)]
	return number, ok
}

// respell returns the first spelling of each of some actions, which it adds.
func (a *alphabet) respell(actions []string) []string {
	spellings := make([]string, len(actions))
	for i, number := range a.add(actions) {
		spellings[i] = a.spellings[number]
	}
	return spellings
}

// normalForm returns a text that is the same for all spellings of an action.
//
// As in mCRL2, a multi-action such as send(1, 2)|tick is a bag: the order of its parts
// does not matter but their number does, and tau is the empty one. Spaces around signs
// do not matter either. Any other text is an action that has only that spelling.
func normalForm(action string) string {
	var parts []string
	rest, more := action, true
	for more {
		var part string
		part, rest = cutPart(rest)
		if part == "" {
			return action
		}
		if part != "tau" {
			parts = append(parts, part)
		}
		rest, more = strings.CutPrefix(rest, "|")
		if !more && rest != "" {
			return action
		}
	}
	if len(parts) == 0 {
		return "tau"
	}
	slices.Sort(parts)
	return strings.Join(parts, "|")
}

// cutPart splits a name and its arguments, if it has any, from the start of a text.
// The part is empty if there is no such thing, or if it holds a string.
func cutPart(text string) (part, rest string) {
	text = strings.TrimSpace(text)
	if first, _ := utf8.DecodeRuneInString(text); !unicode.IsLetter(first) && first != '_' {
		return "", text
	}
	rest = strings.TrimSpace(strings.TrimLeftFunc(text, inWord))
	if strings.HasPrefix(rest, "(") {
		end := closingBracket(rest)
		if end < 0 || strings.Contains(rest[:end], `"`) {
			return "", text
		}
		rest = strings.TrimSpace(rest[end+1:])
	}
	return squeeze(text[:len(text)-len(rest)]), rest
}

// closingBracket returns the index of the bracket that closes the one at the start of
// a text, or -1.
func closingBracket(text string) int {
	depth := 0
	for i, r := range text {
		switch r {
		case '(':
			depth++
		case ')':
			depth--
		}
		if depth == 0 {
			return i
		}
	}
	return -1
}

// squeeze drops spaces, except for one between two words.
func squeeze(text string) string {
	var b strings.Builder
	for field := range strings.FieldsSeq(text) {
		last, _ := utf8.DecodeLastRuneInString(b.String())
		first, _ := utf8.DecodeRuneInString(field)
		if inWord(last) && inWord(first) {
			b.WriteByte(' ')
		}
		b.WriteString(field)
	}
	return b.String()
}
