package cell

import (
	"fmt"
	"slices"
	"strings"

	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/interp"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/cell/syntax"
	"hypergame/kernel/internal/repl"
)

// question returns the name that a cell such as "f?" or "?f" asks about.
func question(code string) (name []string, ok bool) {
	if len(code) > 1000 {
		return nil, false
	}
	all := slices.DeleteFunc(syntax.Code(code), func(t syntax.Token) bool { return t.Kind == syntax.Newline })
	tokens := all
	for len(tokens) > 0 && tokens[0].Text == "?" {
		tokens = tokens[1:]
	}
	for len(tokens) > 0 && tokens[len(tokens)-1].Text == "?" {
		tokens = tokens[:len(tokens)-1]
	}
	name = dottedName(tokens)
	return name, len(tokens) < len(all) && len(tokens) == max(2*len(name)-1, 0)
}

// answer returns the help for a question.
func (s *Session) answer(name []string) (*repl.Bundle, error) {
	if len(name) == 0 {
		return s.Help(nil), nil
	}
	value, err := s.exec(repl.Cell{Name: "question", FirstLine: 1, Code: strings.Join(name, ".")}, s.globals)
	if err != nil {
		return nil, err
	}
	return s.Help(value), nil
}

// Help describes a value, or for nil lists the library by topic.
func (s *Session) Help(v object.Value) *repl.Bundle {
	for name, b := range s.library.index() {
		if v == object.String(name) || object.Address(v) != 0 && v == s.library.values[name] {
			return help(*b)
		}
	}
	switch v := v.(type) {
	case nil:
		return s.contents()
	case *bind.Function:
		return help(v.Builtin)
	case *object.Type:
		if constructor := v.Constructor(); constructor != nil {
			return s.Help(constructor)
		}
	case *interp.Cached:
		return s.Help(v.Function)
	case *interp.Function:
		return help(bind.Builtin{Signature: signatureOf(v), Doc: dedent(v.Doc)})
	}
	text := v.Type().Name() + ": " + object.Brief(v)
	if names := s.attrNames(v); len(names) > 0 {
		text += "\n\nAttributes: " + strings.Join(names, ", ")
	}
	return repl.Text(text)
}

func (s *Session) contents() *repl.Bundle {
	var plain, markdown strings.Builder
	for _, topic := range s.library.topics {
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
	const more = "For more on one of them, write `help(name)` or `name?`. To use a file of your own, write `load(\"file.py\", \"name\")`."
	return &repl.Bundle{Data: map[string]string{"text/plain": plain.String() + more, "text/markdown": markdown.String() + more}}
}

func help(b bind.Builtin) *repl.Bundle {
	plain := strings.TrimSpace(b.Signature + "\n\n" + strings.TrimSpace(b.Doc))
	if example := strings.TrimSpace(b.Example); example != "" {
		plain += "\n\nExample:\n    " + strings.ReplaceAll(example, "\n", "\n    ")
	}
	return &repl.Bundle{Data: map[string]string{"text/plain": plain, "text/markdown": describe(b)}}
}

func describe(b bind.Builtin) string {
	text := fmt.Sprintf("`%s`\n\n%s\n", b.Signature, strings.TrimSpace(b.Doc))
	if example := strings.TrimSpace(b.Example); example != "" {
		text += "\n```python\n" + example + "\n```\n"
	}
	return text
}

// Reference returns the reference page for the topics, in Markdown.
func Reference(topics []bind.Topic) string {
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
			fmt.Fprintf(&page, "\n### %s\n\n%s", b.Name(), describe(b))
		}
	}
	return page.String()
}

func signatureOf(fn *interp.Function) string {
	var params []string
	for i, param := range fn.Params[:fn.Named] {
		if params = append(params, param.Name); fn.Default(i) != nil {
			params[i] += "=" + object.Brief(fn.Default(i))
		}
	}
	if fn.HasArgs {
		params = slices.Insert(params, fn.Positional, "*"+fn.Params[fn.Named].Name)
	} else if fn.Named > fn.Positional {
		params = slices.Insert(params, fn.Positional, "*")
	}
	if fn.HasKeywords {
		params = append(params, "**"+fn.Params[len(fn.Params)-1].Name)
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
