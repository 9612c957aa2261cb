// Package syntax reads the text of a cell, which is Python with a load statement,
// into a tree whose names are resolved. The statements class, with and match have no nodes
// of their own, and are written with simpler ones. The scanner also serves the editor, and
// so takes any text.
package syntax

import "hypergame/kernel/internal/cell/object"

// A Pos is the offset in the text, in bytes, at which a traceback points.
type Pos int32

// At implements [Node].
func (p Pos) At() Pos { return p }

// A Node is an expression or a statement.
type Node interface{ At() Pos }

// An Error is a fault in the text.
type Error struct {
	Pos
	Message string
}

func (e *Error) Error() string { return e.Message }

// A Shape is what a display or a comprehension makes.
type Shape uint8

// The shapes.
const (
	Tuple Shape = iota
	List
	Set
	Dict
	Generator
)

// The expressions.
type (
	// An Ident is a mention of a variable. A temporary has no name.
	Ident struct {
		Pos
		Name    string
		Binding *Binding

		// Namespace is set in the body of a class that binds the name. It holds the dict where
		// that is done, and Binding is then the global that serves until it has been.
		Namespace *Binding
	}
	// A Const is a literal.
	Const struct {
		Pos
		Value object.Value
	}
	// A Text is an f-string, of constants and fields.
	Text struct {
		Pos
		Parts []Node
	}
	// A Field is {X!Conversion:Spec} in an f-string.
	Field struct {
		Pos
		X, Spec    Node
		Conversion byte // or 0
	}
	// A Unary is Op X, where Op is +, -, ~ or not.
	Unary struct {
		Pos
		Op string
		X  Node
	}
	// A Binary is X Op Y, for arithmetic, and and or.
	Binary struct {
		Pos
		Op   string
		X, Y Node
	}
	// A Compare is X followed by a chain of links, whose own X is nil.
	Compare struct {
		Pos
		X     Node
		Links []Binary
	}
	// A Cond is True if Test else False.
	Cond struct {
		Pos
		Test, True, False Node
	}
	// A Display lists items, which may be starred, and in a dict are pairs.
	Display struct {
		Pos
		Shape Shape
		Items []Node
	}
	// A Pair is Key: Value.
	Pair struct {
		Pos
		Key, Value Node
	}
	// A Star is *X, or **X.
	Star struct {
		Pos
		X      Node
		Double bool
	}
	// A Comprehension is Item followed by clauses.
	Comprehension struct {
		Pos
		Shape   Shape
		Item    Node
		Clauses []Clause
		Locals  []*Binding
		Func    *Func // for a generator, which is a function of its first iterable
	}
	// An Index is X[Key].
	Index struct {
		Pos
		X, Key Node
	}
	// A Slice is X[low:high:step], with the constant None for what is left out.
	Slice struct {
		Pos
		X      Node
		Bounds [3]Node
	}
	// An Attr is X.Name.
	Attr struct {
		Pos
		X    Node
		Name string
	}
	// A Call has arguments that may be starred or be keywords.
	Call struct {
		Pos
		Fn   Node
		Args []Node
	}
	// A Keyword is Name=X.
	Keyword struct {
		Pos
		Name string
		X    Node
	}
	// A Walrus is Target := X.
	Walrus struct {
		Pos
		Target *Ident
		X      Node
	}
	// A Bind assigns X to any target, and is then true.
	Bind struct {
		Pos
		Target, X Node
	}
	// An Intrinsic is an operation that has no syntax of its own.
	Intrinsic struct {
		Pos
		Kind IntrinsicKind
		Args []Node
	}
	// A Yield is yield X, or yield from X.
	Yield struct {
		Pos
		X    Node
		From bool
	}
	// An Import gives a module or a member of one, or for load a name in a file.
	// The name * binds all members.
	Import struct {
		Pos
		From, Name string
		File       bool
	}
)

// An IntrinsicKind says what an [Intrinsic] does.
type IntrinsicKind uint8

// The kinds, with their arguments.
const (
	PrepareClass  IntrinsicKind = iota // name, bases, keywords: gives the namespace
	BuildClass                         // name, bases, keywords, namespace
	MakeSlice                          // start, stop, step
	Enter                              // manager: calls __enter__
	ExitMethod                         // manager: gives its __exit__
	ExitWith                           // that method, exception: calls it
	MatchSequence                      // subject, length, whether it may be longer: gives a bool
	MatchMapping                       // subject, keys, whether to add a dict of the rest: gives the values or None
	MatchClass                         // subject, class, number of positional fields, names of others: gives the fields or None
)

// A Clause is "for Target in X", or "if X" when Target is nil.
type Clause struct{ Target, X Node }

// A Func is a def, a lambda, a generator expression, the body of a class or a whole
// cell. As an expression it makes the function.
type Func struct {
	Pos
	End           Pos // just after the last token of a def or a lambda
	Name          string
	QualifiedName string
	Doc           string
	Body          []Node

	// Params has the positional ones, those that need a keyword, *args and **kwargs.
	Params                []Param
	Positional, Named     int // how many may go without a keyword, and may have one
	NeedPlace             int // how many stand before a /
	HasArgs, HasKeywords  bool
	Yields, IsClass       bool
	Comprehension         *Comprehension // in place of a body
	Consumer              *Call          // the call whose first argument that is
	Locals, Free, Globals []*Binding     // the last two count those of inner functions too
}

// A Param is a parameter with its default, if any.
type Param struct {
	*Ident
	Default Node
}

// A Binding is a variable.
type Binding struct {
	Name    string
	Global  bool
	Captors []*Func // the inner functions through which it is used
	Rebound bool    // whether its own scope binds it in more than one place
	Deleted bool    // whether it may become unbound again
	Walrus  bool    // whether it may change in the middle of an expression
}

// The statements. An expression is one too, and a def or an import is an assignment.
type (
	// An Assign gives X to each target.
	Assign struct {
		Pos
		Targets []Node
		X       Node
	}
	// An Update is X Op= Y.
	Update Binary
	// A Delete is del Target.
	Delete struct {
		Pos
		Target Node
	}
	// An If has any elif within Else.
	If struct {
		Pos
		Test       Node
		Body, Else []Node
	}
	// A Loop is a for, or a while if its clause has no target.
	Loop struct {
		Pos
		Clause
		Body, Else []Node
	}
	// A Branch is break or continue.
	Branch struct {
		Pos
		Break bool
	}
	// A Return has the constant None if it is bare.
	Return struct {
		Pos
		X Node
	}
	// A Raise has no X if it is bare. With Assertion, X is the message if there is one.
	Raise struct {
		Pos
		X, Cause  Node
		Assertion bool
	}
	// A Try has at least one handler or a finally.
	Try struct {
		Pos
		Body, Else, Finally []Node
		Handlers            []Handler
	}
	// A Declare is global or nonlocal.
	Declare struct {
		Pos
		Global bool
		Names  []*Ident
	}
)

// A Handler is "except Kinds as Name", either of which may be nil.
type Handler struct {
	Kinds Node
	Name  *Ident
	Body  []Node
}
