package syntax

import "hypergame/kernel/internal/cell/object"

// Only a class keeps its annotations. CPython evaluates them when they are first asked for, so
// they may name the class itself, or what does not exist yet. Here __annotations__ starts with
// their texts, and once the class is built each is replaced by its value, if it has one by then.

// annotations are those of one class.
type annotations struct {
	dict        *Ident   // the variable that holds __annotations__
	texts       *Display // its first contents
	evaluations []Node

	reading    bool // whether one is being read
	looksAhead bool // whether that names a class which is defined further on
}

// annotation reads what follows the colon in "target: annotation".
func (p *parser) annotation(target Node) {
	id, isName := target.(*Ident)
	notes := p.annotations
	if !isName || notes == nil {
		p.expression()
		return
	}
	at := p.pos()
	notes.reading = true
	notes.looksAhead = false
	value := p.expression()
	notes.reading = false
	notes.texts.Items = append(notes.texts.Items, &Pair{at, text(at, id.Name), text(at, p.text[at:p.end])})
	// When a cell runs again, a name that is defined further on still has its old value.
	if notes.looksAhead || p.annotationsAreText {
		return
	}
	notes.evaluations = append(notes.evaluations, &Try{
		Pos:      at,
		Body:     []Node{assign(&Index{at, notes.dict, text(at, id.Name)}, value)},
		Handlers: []Handler{{Kinds: &Const{at, object.ExceptionTypes["Exception"]}, Body: []Node{none(at)}}},
	})
}

// variable reads a name in an expression.
func (p *parser) variable() *Ident {
	id := p.name()
	if p.annotations == nil || !p.annotations.reading {
		return id
	}
	if id.Name == p.className {
		id.Name = "__class__"
	} else if p.lastClassNamed(id.Name) > id.Pos {
		p.annotations.looksAhead = true
	}
	return id
}

// lastClassNamed returns where the last class statement with a name stands, if that is further on.
func (p *parser) lastClassNamed(name string) Pos {
	if p.classes == nil {
		p.classes = map[string]Pos{}
		for i, t := range p.tokens {
			if t.Text == "class" {
				p.classes[p.peek(i+1)] = Pos(t.Offset)
			}
		}
	}
	return p.classes[name]
}
