package cell

import (
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"hypergame/kernel/internal/cell/source"
	"hypergame/kernel/internal/repl"
)

// question returns the name that a cell such as "f?" or "?f" asks about.
func question(code string) (name []string, ok bool) {
	code = strings.TrimSpace(code)
	bare := strings.Trim(code, "?")
	if bare == code || len(bare) > 200 {
		return nil, false
	}
	tokens := source.Scan(bare)
	name = dottedName(tokens)
	return name, len(tokens) == max(2*len(name)-1, 0)
}

// answer returns the help for a question.
func (s *Session) answer(name []string) (*repl.Bundle, error) {
	if len(name) == 0 {
		return s.Help(nil), nil
	}
	value, err := s.exec(repl.Cell{Name: "question", FirstLine: 1, Code: strings.Join(name, ".")}, s.globals, true)
	if err != nil {
		return nil, err
	}
	return s.Help(value), nil
}

// Help describes a value, or for nil lists the library by topic.
func (s *Session) Help(v starlark.Value) *repl.Bundle {
	switch v := v.(type) {
	case nil:
		return s.contents()
	case *function:
		return v.about.help()
	case *cached:
		return s.Help(v.fn)
	case starlark.String:
		if b := s.library.index()[string(v)]; b != nil {
			return b.help()
		}
	case *starlark.Function:
		return Builtin{Signature: signatureOf(v), Doc: dedent(v.Doc())}.help()
	}
	for _, name := range s.library.values.Keys() {
		if address(v) != 0 && s.library.values[name] == v {
			return s.library.byName[name].help()
		}
	}
	text := v.Type() + ": " + Brief(v)
	if names := attributes(v); len(names) > 0 {
		text += "\n\nAttributes: " + strings.Join(names, ", ")
	}
	return repl.Text(text)
}

func (s *Session) contents() *repl.Bundle {
	var plain, markdown strings.Builder
	for _, topic := range slices.Concat(s.library.topics, []Topic{Language()}) {
		var names []string
		for _, b := range topic.Builtins {
			names = append(names, b.Name())
		}
		fmt.Fprintf(&markdown, "**%s**: `%s`\n\n", topic.Name, strings.Join(names, "`, `"))
		plain.WriteString(topic.Name + "\n   ")
		width := 0
		for _, name := range names {
			if width += len(name) + 1; width > 76 {
				plain.WriteString("\n   ")
				width = len(name) + 1
			}
			plain.WriteString(" " + name)
		}
		plain.WriteString("\n\n")
	}
	const more = "For more on one of them, write `help(name)` or `name?`. To use a file of your own, write `load(\"file.star\", \"name\")`."
	return &repl.Bundle{Data: map[string]string{"text/plain": plain.String() + more, "text/markdown": markdown.String() + more}}
}

func (b Builtin) help() *repl.Bundle {
	plain := strings.TrimSpace(b.Signature + "\n\n" + strings.TrimSpace(b.Doc))
	if example := strings.TrimSpace(b.Example); example != "" {
		plain += "\n\nExample:\n    " + strings.ReplaceAll(example, "\n", "\n    ")
	}
	return &repl.Bundle{Data: map[string]string{"text/plain": plain, "text/markdown": b.markdown()}}
}

func (b Builtin) markdown() string {
	text := fmt.Sprintf("`%s`\n\n%s\n", b.Signature, strings.TrimSpace(b.Doc))
	if example := strings.TrimSpace(b.Example); example != "" {
		text += "\n```python\n" + example + "\n```\n"
	}
	return text
}

// Reference returns the reference page for the topics, in Markdown.
func Reference(topics []Topic) string {
	var page strings.Builder
	page.WriteString("# Reference\n\nEvery name here is there without an import. In an example, `# =>` marks what the cell shows.\n\n")
	page.WriteString("| topic | names |\n| --- | --- |\n")
	for _, topic := range topics {
		var links []string
		for _, b := range topic.Builtins {
			links = append(links, fmt.Sprintf("[%s](#%s)", b.Name(), strings.ToLower(b.Name())))
		}
		fmt.Fprintf(&page, "| %s | %s |\n", topic.Name, strings.Join(links, ", "))
	}
	for _, topic := range topics {
		fmt.Fprintf(&page, "\n## %s\n", topic.Name)
		for _, b := range topic.Builtins {
			fmt.Fprintf(&page, "\n### %s\n\n%s", b.Name(), b.markdown())
		}
	}
	return page.String()
}

func signatureOf(fn *starlark.Function) string {
	var params []string
	named := namedParams(fn)
	star := "*"
	if fn.HasVarargs() {
		name, _ := fn.Param(named)
		star += name
	}
	for i := range named + 1 {
		if i == named-fn.NumKwonlyParams() && (i < named || fn.HasVarargs()) {
			params = append(params, star)
		}
		if i == named {
			break
		}
		param, _ := fn.Param(i)
		if fallback := fn.ParamDefault(i); fallback != nil {
			param += "=" + Brief(fallback)
		}
		params = append(params, param)
	}
	if fn.HasKwargs() {
		name, _ := fn.Param(fn.NumParams() - 1)
		params = append(params, "**"+name)
	}
	return fn.Name() + "(" + strings.Join(params, ", ") + ")"
}

// dedent removes from a docstring the indentation of its second line of text.
func dedent(doc string) string {
	first, rest, _ := strings.Cut(doc, "\n")
	text := strings.TrimLeft(rest, "\n")
	indent := text[:len(text)-len(strings.TrimLeft(text, " \t"))]
	return first + strings.ReplaceAll("\n"+rest, "\n"+indent, "\n")
}
