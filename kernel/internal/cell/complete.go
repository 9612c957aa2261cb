package cell

import (
	"context"
	"reflect"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"hypergame/kernel/internal/cell/source"
	"hypergame/kernel/internal/repl"
)

// Complete implements [repl.Interpreter]. It runs none of the user's code.
func (s *Session) Complete(code string, cursor int) (matches []string, start, end int) {
	defer func() { _ = recover() }() // a fault in a value's AttrNames only costs the matches
	end = min(max(cursor, 0), len(code))
	start = end
	tokens := source.Scan(code[:end])
	if n := len(tokens); n > 0 && tokens[n-1].End() == end {
		switch last := tokens[n-1]; last.Kind {
		case source.Name:
			start, tokens = last.Offset, tokens[:n-1]
		case source.Number, source.String, source.OpenString, source.Comment:
			return nil, start, end
		}
	}
	var candidates []string
	switch before := strings.TrimSpace(code[:start]); {
	case before == "%%":
		candidates = sortedKeys(s.magics)
	case strings.HasPrefix(before, "%%"):
	case len(tokens) > 0 && tokens[len(tokens)-1].Text == ".":
		if value := s.guess(tokens[:len(tokens)-1]); value != nil {
			candidates = attributes(value)
		}
	default:
		// The cell's own names are not bound until it has run.
		candidates = slices.Concat(s.names(s.globals), source.Keywords, namesIn(tokens))
		slices.Sort(candidates)
		if n := len(tokens); n > 0 && (tokens[n-1].Text == "(" || tokens[n-1].Text == ",") {
			candidates = append(keywordsOf(s.peek(callee(tokens))), candidates...)
		}
	}
	matches = slices.DeleteFunc(slices.Compact(candidates), func(c string) bool { return !strings.HasPrefix(c, code[start:end]) })
	return matches, start, end
}

// namesIn lists the names among tokens, other than attributes and keyword arguments.
func namesIn(tokens []source.Token) []string {
	var names []string
	for i, t := range tokens {
		isKeyword := t.Depth > 0 && i+1 < len(tokens) && tokens[i+1].Text == "="
		if t.Kind == source.Name && !isKeyword && (i == 0 || tokens[i-1].Text != ".") {
			names = append(names, t.Text)
		}
	}
	return names
}

// keywordsOf lists a function's keywords, each with its equals sign.
func keywordsOf(fn starlark.Value) []string {
	var names []string
	switch fn := fn.(type) {
	case *cached:
		return keywordsOf(fn.fn)
	case *function:
		if p, err := planFor(fn.about); err == nil {
			names = p.names()
		}
	case *starlark.Function:
		for i := range namedParams(fn) {
			name, _ := fn.Param(i)
			names = append(names, name)
		}
	}
	for i := range names {
		names[i] += "="
	}
	return names
}

// namedParams counts the parameters other than *args and **kwargs, which come last.
func namedParams(fn *starlark.Function) int {
	n := fn.NumParams()
	for _, starred := range []bool{fn.HasVarargs(), fn.HasKwargs()} {
		if starred {
			n--
		}
	}
	return n
}

// dottedName returns the parts of the name a.b.c that the tokens end in, or nil.
func dottedName(tokens []source.Token) []string {
	var parts []string
	for i := len(tokens) - 1; i >= 0 && tokens[i].Kind == source.Name; i -= 2 {
		parts = append(parts, tokens[i].Text)
		if i == 0 || tokens[i-1].Text != "." {
			slices.Reverse(parts)
			return parts
		}
	}
	return nil
}

// callee returns the name in the innermost call that the tokens leave open.
func callee(tokens []source.Token) []string {
	closed := 0
	for i, t := range slices.Backward(tokens) {
		switch t.Text {
		case ")", "]", "}":
			closed++
		case "(", "[", "{":
			if closed > 0 {
				closed--
			} else if name := dottedName(tokens[:i]); t.Text == "(" && name != nil && !slices.Contains(source.Keywords, name[0]) {
				return name
			}
		}
	}
	return nil
}

// A Sampler tells completion what indexing or calling it gives.
type Sampler interface {
	// Sample returns a value of that type. Only its AttrNames is called.
	Sample() starlark.Value
}

// guess returns a value with the attributes of the expression that the tokens end
// in, such as G[p] or solve(G), or nil. It calls nothing.
func (s *Session) guess(tokens []source.Token) starlark.Value {
	if len(tokens) == 0 {
		return nil
	}
	last := tokens[len(tokens)-1]
	if last.Kind == source.String {
		return starlark.String("")
	}
	if last.Text != "]" && last.Text != ")" {
		return s.peek(dottedName(tokens))
	}
	open := len(tokens) - 2
	for open > 0 && tokens[open].Depth > last.Depth {
		open--
	}
	switch operand := s.guess(tokens[:max(open, 0)]).(type) {
	case Sampler:
		return operand.Sample()
	case *function:
		result, _ := reflect.Zero(reflect.TypeOf(operand.about.Impl).Out(0)).Interface().(starlark.Value)
		return result
	case starlark.Indexable:
		if slices.ContainsFunc(tokens[open:], func(t source.Token) bool { return t.Text == ":" }) {
			return operand
		} else if operand.Len() > 0 {
			return operand.Index(0)
		}
	}
	return nil
}

// peek returns the value of a dotted name if that needs no computation, or nil.
// An attribute may be a long computation, so it is read under a context that
// has ended.
func (s *Session) peek(name []string) starlark.Value {
	if len(name) == 0 {
		return nil
	}
	value := s.builtin(name[0])
	if v := s.globals[name[0]]; v != nil {
		value = v.latest()
	}
	outer, thread := s.ctx, s.thread
	defer func() { s.ctx, s.thread = outer, thread }()
	ended, cancel := context.WithCancel(outer)
	cancel()
	s.enter(ended, s.front)
	s.thread.Cancel("stopped")
	for _, part := range name[1:] {
		if value == nil {
			break
		}
		var err error
		if value, err = s.attribute(part)(value); err != nil {
			return nil
		}
	}
	return value
}

// Inspect implements [repl.Interpreter].
func (s *Session) Inspect(code string, cursor int) *repl.Bundle {
	defer func() { _ = recover() }() // as in Complete
	tokens := source.Code(code)
	n := 0
	for n < len(tokens) && (tokens[n].Offset < cursor || tokens[n].Offset == cursor && tokens[n].Kind == source.Name) {
		n++
	}
	var here []string
	if n > 0 && tokens[n-1].End() >= cursor {
		here = dottedName(tokens[:n])
	}
	// Within a call the function matters more than an argument that is data.
	names := [][]string{here, callee(tokens[:n])}
	if !is[starlark.Callable](s.peek(here)) {
		slices.Reverse(names)
	}
	for _, name := range names {
		if value := s.peek(name); value != nil {
			return s.Help(value)
		}
	}
	return nil
}

// IsComplete implements [repl.Interpreter].
func (s *Session) IsComplete(code string) (status repl.Completeness, indent string) {
	lastLine := code[strings.LastIndexByte(code, '\n')+1:]
	indent = lastLine[:len(lastLine)-len(strings.TrimLeft(lastLine, " \t"))]
	ended := strings.TrimSpace(lastLine) == "" // a blank line ends a block
	if strings.HasPrefix(strings.TrimSpace(code), "%%") {
		// Other languages have blank lines of their own, so it takes two.
		if strings.HasSuffix(strings.TrimRight(code, " \t"), "\n\n") {
			return repl.Complete, ""
		}
		return repl.Incomplete, indent
	}
	all := source.Code(code)
	tokens := slices.DeleteFunc(slices.Clone(all), func(t source.Token) bool { return t.Kind == source.Newline })
	if _, asks := question(code); asks || len(tokens) == 0 {
		return repl.Complete, ""
	}
	switch last := tokens[len(tokens)-1]; {
	case last.Kind == source.OpenString && (strings.Contains(last.Text, `"""`) || strings.Contains(last.Text, "'''")):
		return repl.Incomplete, ""
	case last.Text == ":" && last.Depth == 0:
		return repl.Incomplete, indent + "    "
	case last.Kind != source.OpenString && last.Depth > 0, last.Text == `\`, strings.Contains("([{", last.Text):
		return repl.Incomplete, indent
	}
	if _, err := parse("", code, all); err != nil {
		return repl.Invalid, ""
	}
	// What counts is the start of the last statement, not of a continuation line.
	first := tokens[0]
	for i, t := range all[1:] {
		if all[i].Kind == source.Newline && t.Kind != source.Newline {
			first = t
		}
	}
	if _, column := source.Place(code, first.Offset); column > 1 && !ended {
		return repl.Incomplete, code[first.Offset-column+1 : first.Offset]
	}
	return repl.Complete, ""
}
