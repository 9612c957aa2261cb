package syntax

import (
	"strings"

	"hypergame/kernel/internal/cell/object"
)

// A class statement becomes a call of a function, which is its body:
//
//	def A(<namespace>, <bases>, <keywords>):
//	    <namespace> = what the metaclass prepares
//	    … the body, whose assignments go to the namespace …
//	    __class__ = build a class from the three
//	    … the annotations …
//	    return __class__
//	A = A(None, bases, keywords)
//
// So a method can capture __class__ like any other variable, which is how super() works.

// An enclosure is what the parser must know about the definitions around it.
type enclosure struct {
	path        string       // the start of qualified names, such as "A.f.<locals>."
	className   string       // the innermost, or ""
	function    *Func        // the innermost, or nil directly within a class or a cell
	annotations *annotations // of the class directly around, or nil
}

func text(at Pos, s string) Node { return &Const{at, object.String(s)} }

// class reads a class statement, and returns its name and the expression that makes it.
func (p *parser) class(column int) (*Ident, Node) {
	at := p.pos()
	p.expect("class")
	written := p.peek(0)
	name := p.name()
	isGeneric := p.typeParameters()
	bases, keywords := p.classArguments(at)

	outer := p.enclosure
	notes := &annotations{dict: temporary(at), texts: &Display{Pos: at, Shape: Dict}}
	p.enclosure = enclosure{path: outer.path + written + ".", className: written, annotations: notes}
	fn := &Func{Pos: at, Name: written, QualifiedName: outer.path + written, IsClass: true, Positional: 3, Named: 3}
	body := p.suite(column)
	fn.End = p.end
	fn.Doc = docString(body)
	p.enclosure = outer

	variable := func(name string) *Ident { return &Ident{Pos: at, Name: name} }
	set := func(name string, x Node) {
		fn.Body = append(fn.Body, &Assign{at, []Node{variable(name)}, x})
	}
	header := func() []Node { return []Node{text(at, written), variable("<bases>"), variable("<keywords>")} }
	fn.Params = []Param{{Ident: variable("<namespace>")}, {Ident: variable("<bases>")}, {Ident: variable("<keywords>")}}
	set("<namespace>", &Intrinsic{at, PrepareClass, header()})
	set("__module__", variable("__name__"))
	set("__qualname__", text(at, fn.QualifiedName))
	if fn.Doc != "" {
		set("__doc__", text(at, fn.Doc))
	}
	if isGeneric {
		set("__type_params__", &Const{at, object.Tuple{}})
	}
	if notes.texts.Items != nil {
		fn.Body = append(fn.Body, assign(notes.dict, notes.texts))
		set("__annotations__", notes.dict)
	}
	fn.Body = append(fn.Body, body...)
	set("__class__", &Intrinsic{at, BuildClass, append(header(), variable("<namespace>"))})
	fn.Body = append(fn.Body, notes.evaluations...)
	fn.Body = append(fn.Body, &Return{at, variable("__class__")})
	return name, &Call{at, fn, []Node{none(at), bases, keywords}}
}

// classArguments reads what may stand in parentheses after the name of a class.
func (p *parser) classArguments(at Pos) (bases, keywords *Display) {
	bases = &Display{Pos: at, Shape: Tuple}
	keywords = &Display{Pos: at, Shape: Dict}
	if !p.accept("(") {
		return bases, keywords
	}
	for _, arg := range p.call(at, nil).Args {
		keyword, isKeyword := arg.(*Keyword)
		star, isStar := arg.(*Star)
		switch {
		case isKeyword:
			keywords.Items = append(keywords.Items, &Pair{at, text(at, keyword.Name), keyword.X})
		case isStar && star.Double:
			keywords.Items = append(keywords.Items, star)
		default:
			bases.Items = append(bases.Items, arg)
		}
	}
	return bases, keywords
}

// docString returns the text with which a body starts, without its indentation, or "".
func docString(body []Node) string {
	first, ok := body[0].(*Const)
	if !ok {
		return ""
	}
	doc, _ := first.Value.(object.String)
	lines := strings.Split(string(doc), "\n")
	margin := len(doc)
	for _, line := range lines[1:] {
		if rest := strings.TrimLeft(line, " "); rest != "" {
			margin = min(margin, len(line)-len(rest))
		}
	}
	lines[0] = strings.TrimLeft(lines[0], " ")
	for i := 1; i < len(lines); i++ {
		lines[i] = lines[i][min(margin, len(lines[i])):]
	}
	return strings.Join(lines, "\n")
}

// typeParameters skips [T] after the name of a function or a class, and reports whether it was
// there. Only annotations can use those.
func (p *parser) typeParameters() bool {
	depth := p.tokens[0].Depth
	if !p.accept("[") {
		return false
	}
	for p.tokens[0].Depth > depth {
		p.next()
	}
	p.expect("]")
	return true
}

// completeSuper gives super() within a method its two arguments.
func (p *parser) completeSuper(call *Call) {
	id, ok := call.Fn.(*Ident)
	if ok && id.Name == "super" && call.Args == nil && p.className != "" && p.function != nil && p.function.Positional > 0 {
		call.Args = []Node{&Ident{Pos: call.Pos, Name: "__class__"}, &Ident{Pos: call.Pos, Name: p.function.Params[0].Name}}
	}
}
