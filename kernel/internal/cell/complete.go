package cell

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/interp"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/cell/stdlib"
	"hypergame/kernel/internal/cell/syntax"
	"hypergame/kernel/internal/cpython"
	"hypergame/kernel/internal/repl"
)

// Complete implements [repl.Interpreter]. It runs none of the user's code.
func (s *Session) Complete(code string, cursor int) (matches []string, start, end int) {
	defer func() { _ = recover() }() // a fault in a value's AttrNames only costs the matches
	end = min(max(cursor, 0), len(code))
	start = end
	tokens := syntax.Scan(code[:end])
	if n := len(tokens); n > 0 && tokens[n-1].End() == end {
		switch last := tokens[n-1]; last.Kind {
		case syntax.Name:
			start = last.Offset
			tokens = tokens[:n-1]
		case syntax.OpenString:
			path := last.Text[strings.LastIndexAny(last.Text, `"'`)+1:]
			folder, name := filepath.Split(path)
			return fileNames(folder, name), end - len(name), end
		case syntax.Number, syntax.String, syntax.Comment:
			return nil, start, end
		}
	}
	var candidates []string
	switch before := strings.TrimSpace(code[:start]); {
	case before == "%%":
		candidates = sortedKeys(s.magics)
	case strings.HasPrefix(before, "%%") && !strings.HasPrefix(before, "%%time"):
	case strings.TrimSpace(code[strings.LastIndexByte(code[:start], '\n')+1:start]) == "%":
		candidates = sortedKeys(lineMagics)
	case len(importLine(tokens)) > 0:
		candidates = s.importable(importLine(tokens))
	case len(tokens) > 0 && tokens[len(tokens)-1].Text == ".":
		if value := s.guess(tokens[:len(tokens)-1]); value != nil && (!isComputed(value) || cpython.IsProxy(value)) {
			candidates = s.attrNames(value)
			if isPrivate(code[start:end]) {
				candidates = s.allAttrNames(value)
			}
		}
	default:
		// The cell's own names are not bound until it has run.
		candidates = slices.Concat(s.globals.Names(), s.library.names(), []string{"match", "case"}, syntax.Keywords, namesIn(tokens))
		slices.Sort(candidates)
		if n := len(tokens); n > 0 && (tokens[n-1].Text == "(" || tokens[n-1].Text == ",") {
			candidates = append(s.keywordsOf(s.peek(callee(tokens))), candidates...)
		}
	}
	matches = slices.DeleteFunc(slices.Compact(candidates), func(c string) bool { return !strings.HasPrefix(c, code[start:end]) })
	return matches, start, end
}

// importLine returns the last line of the tokens if it is an import.
func importLine(tokens []syntax.Token) []syntax.Token {
	start := len(tokens)
	for start > 0 && tokens[start-1].Kind != syntax.Newline {
		start--
	}
	if line := tokens[start:]; len(line) > 0 && (line[0].Text == "import" || line[0].Text == "from") {
		return line
	}
	return nil
}

// importable lists what may come next in an import. It runs no file, so it knows the members
// only of those that have been imported.
func (s *Session) importable(line []syntax.Token) []string {
	folder := folderOf(s.cellName)
	if i := slices.IndexFunc(line, func(t syntax.Token) bool { return t.Text == "import" }); i > 0 {
		name := strings.Join(dottedName(line[:i]), ".")
		if module, _ := s.builtinModule(name); module != nil { // the error is for one that is missing
			names, _ := s.publicNames(module)
			return slices.Sorted(slices.Values(names))
		}
		names := modulesIn(filepath.Join(folder, strings.ReplaceAll(name, ".", "/")))
		for _, m := range s.modules {
			if m.Name == name {
				names = append(names, s.attrNames(m.Module)...)
			}
		}
		slices.Sort(names)
		return names
	}
	prefix := ""
	if last := len(line) - 1; line[last].Text == "." {
		prefix = strings.Join(dottedName(line[:last]), ".") + "."
	}
	names := modulesIn(filepath.Join(folder, strings.ReplaceAll(prefix, ".", "/")))
	for _, name := range append(stdlib.Modules(), "import") {
		rest, ok := strings.CutPrefix(name, prefix)
		if ok && !strings.Contains(rest, ".") && !isPrivate(rest) {
			names = append(names, rest)
		}
	}
	slices.Sort(names)
	return names
}

// fileNames lists the entries of a folder that start with a prefix.
func fileNames(folder, prefix string) (names []string) {
	entries, _ := os.ReadDir(bind.ExpandHome(folder + ".")) // a string need not be a path
	for _, entry := range entries {
		name := entry.Name()
		if entry.IsDir() {
			name += "/"
		}
		if strings.HasPrefix(name, prefix) && (prefix != "" || name[0] != '.') {
			names = append(names, name)
		}
	}
	return names
}

// namesIn lists the names among tokens, other than attributes and keyword arguments.
func namesIn(tokens []syntax.Token) []string {
	var names []string
	for i, t := range tokens {
		isKeyword := t.Depth > 0 && i+1 < len(tokens) && tokens[i+1].Text == "="
		if t.Kind == syntax.Name && !isKeyword && (i == 0 || tokens[i-1].Text != ".") {
			names = append(names, t.Text)
		}
	}
	return names
}

// keywordsOf lists a function's keywords, each with its equals sign.
func (s *Session) keywordsOf(fn object.Value) []string {
	var names []string
	if cpython.IsProxy(fn) {
		names = cpython.Keywords(s.Thread(), fn)
	}
	fn, bound := underlying(fn)
	switch fn := fn.(type) {
	case *bind.Function:
		names = fn.Keywords()
	case *interp.Function:
		for _, param := range fn.Params[min(max(fn.NeedPlace, bound), fn.Named):fn.Named] {
			names = append(names, param.Name)
		}
	}
	for i := range names {
		names[i] += "="
	}
	return names
}

// dottedName returns the parts of the name a.b.c that the tokens end in, or nil.
func dottedName(tokens []syntax.Token) []string {
	var parts []string
	for i := len(tokens) - 1; i >= 0 && tokens[i].Kind == syntax.Name; i -= 2 {
		parts = append(parts, tokens[i].Text)
		if i == 0 || tokens[i-1].Text != "." {
			slices.Reverse(parts)
			return parts
		}
	}
	return nil
}

// callee returns the name in the innermost call that the tokens leave open.
func callee(tokens []syntax.Token) []string {
	closed := 0
	for i, t := range slices.Backward(tokens) {
		switch t.Text {
		case ")", "]", "}":
			closed++
		case "(", "[", "{":
			if closed > 0 {
				closed--
				continue
			}
			if name := dottedName(tokens[:i]); t.Text == "(" && name != nil && !slices.Contains(syntax.Keywords, name[0]) {
				return name
			}
		}
	}
	return nil
}

// A Sampler tells completion what indexing or calling it gives.
type Sampler interface {
	// Sample returns a value of that type. Only its AttrNames is called.
	Sample() object.Value
}

// guess returns a value with the attributes of the expression that the tokens end
// in, such as G[p] or solve(G), or nil. It calls nothing.
func (s *Session) guess(tokens []syntax.Token) object.Value {
	if len(tokens) == 0 {
		return nil
	}
	last := tokens[len(tokens)-1]
	if last.Kind == syntax.String {
		return object.String("")
	}
	if n := len(tokens); last.Kind == syntax.Name && n > 2 && tokens[n-2].Text == "." && dottedName(tokens) == nil {
		return s.attribute(s.guess(tokens[:n-2]), last.Text)
	}
	if last.Text != "]" && last.Text != ")" {
		return s.peek(dottedName(tokens))
	}
	open := len(tokens) - 2
	for open > 0 && tokens[open].Depth > last.Depth {
		open--
	}
	switch operand := s.guess(tokens[:max(open, 0)]).(type) {
	case *object.Type:
		if sampler, ok := operand.Constructor().(Sampler); ok {
			return sampler.Sample()
		}
		if operand.IsClass() && last.Text == ")" { // its instances have its attributes
			return operand
		}
	case Sampler:
		return operand.Sample()
	case object.Sequence:
		if slices.ContainsFunc(tokens[open:], func(t syntax.Token) bool { return t.Text == ":" }) {
			return operand
		} else if operand.Len() > 0 {
			return operand.Index(0)
		}
	}
	return nil
}

// peek returns the value of a dotted name if that needs no computation, or nil.
func (s *Session) peek(name []string) object.Value {
	if len(name) == 0 {
		return nil
	}
	value := s.globals.Value(name[0])
	if value == nil {
		value = host{s}.Builtin(name[0])
	}
	for _, part := range name[1:] {
		value = s.attribute(value, part)
	}
	return value
}

// attribute returns x.name, or nil. That may be a long computation, so it is read
// under a context that has ended.
func (s *Session) attribute(x object.Value, name string) object.Value {
	if x == nil {
		return nil
	}
	ended, cancel := context.WithCancel(s.Context())
	cancel()
	defer s.Thread().Enter(ended)()
	return s.stored(x, name)
}

var (
	getAttribute = object.ObjectType.Lookup(object.Select("__getattribute__"))
	specialGet   = object.Select("__get__")
)

// stored returns x.name, or nil. It runs no code of a class: it gives a property itself, and
// leaves out __getattr__.
func (s *Session) stored(x object.Value, name string) object.Value {
	if cpython.IsProxy(x) {
		return cpython.PeekAttr(s.Thread(), x, name)
	}
	selector := object.Select(name)
	members := []object.Value{x.Type().Lookup(selector)}
	if class, ok := x.(*object.Type); ok {
		members = append(members, class.Lookup(selector))
	}
	if i := slices.IndexFunc(members, isComputed); i >= 0 {
		if self, ok := x.(*object.Instance); ok && self.Attributes.Named(selector) != nil { // as for cached_property
			return self.Attributes.Named(selector)
		}
		return members[i]
	}
	value, err := s.Thread().Call(getAttribute, x, object.String(name))
	if err != nil {
		return nil
	}
	return value
}

// isComputed reports whether an attribute of a class gets its value from the user's code.
func isComputed(member object.Value) bool {
	return is[*object.Property](member) || is[*object.Instance](member) && member.Type().Lookup(specialGet) != nil
}

// attrNames lists the attributes of x that do not start with an underscore.
func (s *Session) attrNames(x object.Value) []string {
	return slices.DeleteFunc(s.allAttrNames(x), isPrivate)
}

func (s *Session) allAttrNames(x object.Value) []string {
	if cpython.IsProxy(x) {
		return cpython.AttrNames(s.Thread(), x)
	}
	return s.Thread().AttrNames(x)
}

// Inspect implements [repl.Interpreter].
func (s *Session) Inspect(code string, cursor int) *repl.Bundle {
	defer func() { _ = recover() }() // as in Complete
	tokens := syntax.Code(code)
	n := 0
	for n < len(tokens) && (tokens[n].Offset < cursor || tokens[n].Offset == cursor && tokens[n].Kind == syntax.Name) {
		n++
	}
	var here []string
	if n > 0 && tokens[n-1].End() >= cursor {
		here = dottedName(tokens[:n])
	}
	// Within a call the function matters more than an argument that is data.
	names := [][]string{here, callee(tokens[:n])}
	if value := s.peek(here); value == nil || !object.IsCallable(value) {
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
	if _, ok := magicStart(code); ok {
		// Other languages have blank lines of their own, so it takes two.
		if strings.HasSuffix(strings.TrimRight(code, " \t"), "\n\n") {
			return repl.Complete, ""
		}
		return repl.Incomplete, indent
	}
	code = rewriteMagics(code, 1)
	all := syntax.Code(code)
	tokens := slices.DeleteFunc(slices.Clone(all), func(t syntax.Token) bool { return t.Kind == syntax.Newline })
	if _, marks := question(code); marks > 0 || len(tokens) == 0 {
		return repl.Complete, ""
	}
	switch last := tokens[len(tokens)-1]; {
	case last.Kind == syntax.OpenString && (strings.Contains(last.Text, `"""`) || strings.Contains(last.Text, "'''")):
		return repl.Incomplete, ""
	case last.Text == ":" && last.Depth == 0:
		return repl.Incomplete, indent + "    "
	case last.Kind != syntax.OpenString && last.Depth > 0, last.Text == `\`, strings.Contains("([{", last.Text):
		return repl.Incomplete, indent
	}
	// What counts is the start of the last statement, not of a continuation line.
	first := tokens[0]
	for i, t := range all[1:] {
		if all[i].Kind == syntax.Newline && t.Kind != syntax.Newline {
			first = t
		}
	}
	// Text that is wrong only at its end may go on, after a decorator or in a try without its except.
	if _, err := syntax.Parse(code); err != nil {
		failure, _ := errors.AsType[*syntax.Error](err)
		awaitsMore := first.Text == "@" || slices.ContainsFunc(tokens, func(t syntax.Token) bool { return t.Text == "try" })
		if int(failure.Pos) == len(code) && !ended && awaitsMore {
			return repl.Incomplete, indent
		}
		return repl.Invalid, ""
	}
	if _, column := syntax.Place(code, first.Offset); column > 1 && !ended {
		return repl.Incomplete, code[first.Offset-column+1 : first.Offset]
	}
	return repl.Complete, ""
}
