package cell

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/interp"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/cell/syntax"
	"hypergame/kernel/internal/cpython"
	"hypergame/kernel/internal/repl"
)

// question returns the name that a cell such as "f?" or "?f" asks about, and the number of its
// question marks. That is 0 for any other cell.
func question(code string) (name []string, marks int) {
	if len(code) > 1000 {
		return nil, 0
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
	if len(tokens) != max(2*len(name)-1, 0) {
		return nil, 0
	}
	return name, len(all) - len(tokens)
}

// answer returns the help for a question, or if that is asked for and known the source.
func (s *Session) answer(name []string, withSource bool) (*repl.Bundle, error) {
	if len(name) == 0 {
		return s.Help(nil), nil
	}
	value, err := s.exec(repl.Cell{Name: "question", FirstLine: 1, Code: name[0]}, s.globals)
	if err != nil {
		return nil, err
	}
	for _, part := range name[1:] {
		owner := value
		value = s.stored(owner, part)
		if value == nil {
			return nil, object.Errorf("AttributeError", "%s has no attribute %s%s", owner.Type(), part, object.Suggest(part, s.attrNames(owner)))
		}
	}
	if cpython.IsProxy(value) {
		return cpython.Help(s.Thread(), value, withSource), nil
	}
	if source := s.source(value); withSource && source != "" {
		return &repl.Bundle{Data: map[string]string{"text/plain": source, "text/markdown": "````python\n" + source + "\n````\n"}}, nil
	}
	return s.Help(value), nil
}

// Help describes a value, or for nil lists the library by topic. It runs none of the user's code.
func (s *Session) Help(v object.Value) *repl.Bundle {
	if v == nil {
		return s.contents()
	}
	if cpython.IsProxy(v) {
		return cpython.Help(s.Thread(), v, false)
	}
	for name, b := range s.library.index() {
		if v == object.String(name) || object.Address(v) != 0 && v == s.library.values[name] {
			return help(*b)
		}
	}
	heading := v.Type().Name() + ": " + object.Brief(v)
	switch v := v.(type) {
	case *object.Type:
		if constructor := v.Constructor(); constructor != nil {
			return s.Help(constructor)
		}
		return s.overview(classHeading(v), v)
	case *interp.Module:
		return s.overview("module "+v.Name, v)
	case *object.Property:
		return repl.Text(strings.TrimSpace("property\n\n" + cmp.Or(textOf(v.Doc), s.docOf(v.Get))))
	case *object.Instance:
		return s.overview(heading, v)
	}
	switch f, bound := underlying(v); f := f.(type) {
	case *bind.Function:
		return help(f.Builtin)
	case *interp.Function:
		return help(bind.Builtin{Signature: f.Name() + parameters(f, bound), Doc: cmp.Or(s.docOf(v), s.docOf(f))})
	}
	return s.overview(heading, v)
}

// overview describes a value by its docstring and its attributes.
func (s *Session) overview(heading string, v object.Value) *repl.Bundle {
	paragraphs := []string{heading}
	if doc := s.docOf(v); doc != "" {
		paragraphs = append(paragraphs, doc)
	}
	if names := s.attrNames(v); len(names) > 0 {
		paragraphs = append(paragraphs, "Attributes: "+strings.Join(names, ", "))
	}
	return repl.Text(strings.Join(paragraphs, "\n\n"))
}

// classHeading shows how a class is called, and what it inherits from.
func classHeading(class *object.Type) string {
	heading := "class " + class.Name()
	constructor, bound := underlying(class)
	if f, ok := constructor.(*interp.Function); ok {
		heading += parameters(f, bound)
	}
	var bases []string
	for _, base := range class.Bases() {
		if base != object.ObjectType {
			bases = append(bases, base.Name())
		}
	}
	if bases != nil {
		heading += ", which inherits from " + strings.Join(bases, " and ")
	}
	return heading
}

func (s *Session) docOf(v object.Value) string {
	return strings.TrimSpace(dedent(textOf(s.attribute(v, "__doc__"))))
}

func textOf(v object.Value) string {
	text, _ := v.(object.String)
	return string(text)
}

// underlying returns the function that a call of v comes down to, and how many of its
// arguments are given already. It looks through methods, classes, caches and functools.wraps.
func underlying(v object.Value) (f object.Value, bound int) {
	const maxWrappers = 100 // they may form a cycle
	for range maxWrappers {
		switch x := v.(type) {
		case *interp.Cached:
			v = x.Function
		case *object.StaticMethod:
			v = x.Function
		case *object.Bound:
			v = x.Function
			bound++
		case *object.Type:
			if x.Constructor() != nil {
				return x.Constructor(), bound
			}
			v = x.Lookup(object.Select("__init__"))
			if is[*object.Method](v) {
				v = x.Lookup(object.Select("__new__"))
			}
			bound++
		case *interp.Function:
			wrapped, _ := x.Attributes.Attr(context.Background(), "__wrapped__") // it never fails
			if wrapped == nil {
				return x, bound
			}
			v = wrapped
		default:
			return v, bound
		}
	}
	return v, bound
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
			width += len(name) + 1
			if width > 76 {
				plain.WriteString("\n   ")
				width = len(name) + 1
			}
			plain.WriteString(" " + name)
		}
		plain.WriteString("\n\n")
	}
	const more = "For more on one of them, write `help(name)` or `name?`. To use a file of your own, write `import mine` for `mine.py`."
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

// parameters writes those of a function in brackets, without the first few.
func parameters(fn *interp.Function, skip int) string {
	var params []string
	for i, param := range fn.Params[:fn.Named] {
		params = append(params, param.Name)
		if fn.Default(i) != nil {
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
	return "(" + strings.Join(params[min(skip, fn.Positional):], ", ") + ")"
}

// dedent removes from a docstring the indentation of its second line of text.
func dedent(doc string) string {
	first, rest, _ := strings.Cut(doc, "\n")
	text := strings.TrimLeft(rest, "\n")
	indent := text[:len(text)-len(strings.TrimLeft(text, " \t"))]
	return first + strings.ReplaceAll("\n"+rest, "\n"+indent, "\n")
}
