package cell

import (
	"strings"

	"hypergame/kernel/internal/cell/interp"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/cell/syntax"
)

// source returns the text that defines a function, a class, an instance's class or a module
// of the user's, or "".
func (s *Session) source(v object.Value) string {
	switch v := v.(type) {
	case *interp.Module:
		for _, m := range s.modules {
			if m.Module == v {
				return strings.TrimSpace(m.code)
			}
		}
	case *object.Property:
		return s.source(v.Get)
	case *object.Instance:
		return s.classSource(v.Type())
	case *object.Type:
		return s.classSource(v)
	}
	inner, _ := underlying(v)
	f, ok := inner.(*interp.Function)
	if !ok {
		return ""
	}
	tree, unit := f.Source()
	return definition(unit.Code, int(tree.Pos), int(tree.End))
}

// classSource looks for a class statement in the code that has bound the class to its name.
func (s *Session) classSource(class *object.Type) string {
	namespaces := []interp.Namespace{s.globals}
	for _, m := range s.modules {
		namespaces = append(namespaces, m.Globals)
	}
	for _, globals := range namespaces {
		if globals.Value(class.Name()) != object.Value(class) {
			continue
		}
		code := unixLines(globals[class.Name()].Source())
		start, end := classStatement(code, class.Name())
		return definition(code, start, end)
	}
	return ""
}

// classStatement returns the extent of the last class statement with a name, which is empty
// if there is none.
func classStatement(code, name string) (start, end int) {
	indentOf := func(t syntax.Token) int { return t.Offset - strings.LastIndexByte(code[:t.Offset], '\n') }
	tokens := syntax.Code(code)
	indent := 0 // of the statement, while it goes on
	for i, t := range tokens {
		if t.Kind == syntax.Newline {
			continue
		}
		if (i == 0 || tokens[i-1].Kind == syntax.Newline) && indentOf(t) <= indent {
			indent = 0
		}
		if t.Text == "class" && i+1 < len(tokens) && tokens[i+1].Text == name {
			start = t.Offset
			indent = indentOf(t)
		}
		if indent > 0 {
			end = t.End()
		}
	}
	return start, end
}

// definition returns code[start:end] with the decorators above it, and without their indentation.
func definition(code string, start, end int) string {
	lineStart := strings.LastIndexByte(code[:start], '\n') + 1
	margin := code[lineStart:start]
	if start == end || strings.TrimSpace(margin) != "" { // as for a lambda
		return code[start:end]
	}
	for lineStart > 0 {
		above := strings.LastIndexByte(code[:lineStart-1], '\n') + 1
		if !strings.HasPrefix(code[above:], margin+"@") {
			break
		}
		lineStart = above
	}
	return strings.ReplaceAll(code[lineStart+len(margin):end], "\n"+margin, "\n")
}
