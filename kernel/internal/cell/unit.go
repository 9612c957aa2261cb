package cell

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"hypergame/games/job"
	"hypergame/kernel/internal/cell/source"
	"hypergame/kernel/internal/repl"
)

// Limits on the text of a cell. The compiler recurses on the depth of the tree
// and on the number of branches, and cannot be interrupted.
const (
	maxSource      = 16 << 20
	maxSyntaxDepth = 5000
	maxBranches    = 100_000
	maxNumeral     = 100_000
	tokenCost      = 400 // bytes that compiling takes for a token, at worst
)

var dialect = &syntax.FileOptions{
	Set: true, While: true, TopLevelControl: true, GlobalReassign: true, LoadBindsGlobally: true, Recursion: true,
}

// A unit is a compiled cell or file.
type unit struct {
	repl.Cell
	functions map[place]*definition
}

type place struct{ line, column int32 }

func placeOf(p syntax.Position) place { return place{p.Line, p.Col} }

// A definition is what the text of a def or lambda says.
type definition struct {
	name    string
	params  []string
	globals []*variable // those it mentions, in inner functions too
}

// definition returns what is known of a function's text, which is nothing if it
// did not come from a cell.
func (s *Session) definition(fn *starlark.Function) *definition {
	if u := s.units[fn.Position().Filename()]; u != nil {
		return u.functions[placeOf(fn.Position())]
	}
	return new(definition)
}

// exec runs code among the given globals, and returns the value of its last
// expression or None.
func (s *Session) exec(cell repl.Cell, globals namespace, onlyExpression bool) (starlark.Value, error) {
	if len(cell.Code) > maxSource {
		return nil, Errorf("SyntaxError", "%s is longer than %s: keep large data in a file of its own format", cell.Name, job.Bytes(maxSource))
	}
	cell.Code = strings.TrimPrefix(cell.Code, "\ufeff")
	cell.Code = strings.ReplaceAll(strings.ReplaceAll(cell.Code, "\r\n", "\n"), "\r", "\n")

	if err := job.Reserve(s.ctx, source.Count(cell.Code), tokenCost); err != nil {
		return nil, fmt.Errorf("%s is too long to compile: %w", cell.Name, err)
	}

	// Cells may share a name, so Starlark knows them by number.
	s.compiled++
	id, u := strconv.Itoa(s.compiled), &unit{cell, map[place]*definition{}}
	s.units[id] = u
	defer func() {
		if len(u.functions) == 0 {
			s.passing = append(s.passing, id)
		}
	}()

	tokens := source.Code(cell.Code)
	file, err := parse(id, cell.Code, tokens)
	if err != nil {
		return nil, err
	}
	result := &variable{s: s, value: starlark.None}
	r := newRewriter(s, u, globals)
	var last *syntax.ExprStmt
	if len(file.Stmts) > 0 {
		last, _ = file.Stmts[len(file.Stmts)-1].(*syntax.ExprStmt)
	}
	if onlyExpression && (last == nil || len(file.Stmts) > 1) {
		return nil, Errorf("SyntaxError", "want one expression")
	}
	file.Stmts = r.statements(file.Stmts)
	if last != nil && !endsInSemicolon(tokens) {
		at := syntax.Start(last)
		file.Stmts[len(file.Stmts)-1] = assign(field(r.hide(result, at)), last.X, at)
	}
	if r.err != nil {
		return nil, r.err
	}
	err = starlark.ExecREPLChunk(file, s.thread, r.hidden)
	value := result.value
	result.set(nil) // the cell's functions keep the variable alive
	return value, err
}

func endsInSemicolon(tokens []source.Token) bool {
	for _, t := range slices.Backward(tokens) {
		if t.Kind != source.Newline {
			return t.Text == ";"
		}
	}
	return false
}

// parse returns the resolved syntax tree of code, or a [syntax.Error].
func parse(id, code string, tokens []source.Token) (*syntax.File, error) {
	errorAt := func(offset int, message string) error {
		line, column := source.Place(code, offset)
		return syntax.Error{Pos: syntax.MakePosition(&id, int32(line), int32(column)), Msg: message}
	}
	for _, t := range tokens {
		if t.Kind == source.Number && len(t.Text) > maxNumeral {
			return nil, errorAt(t.Offset, "a numeral may have at most "+job.Count(maxNumeral)+" digits")
		}
	}
	file, err := dialect.Parse(id, source.Respell(code, tokens), 0)
	if failure, ok := errors.AsType[syntax.Error](err); ok {
		if offset, advice := source.Habit(tokens, source.Offset(code, int(failure.Pos.Line), int(failure.Pos.Col))); advice != "" {
			return nil, errorAt(offset, advice)
		}
	}
	if err != nil {
		return nil, err
	}
	if err := checkSize(file); err != nil {
		return nil, err
	}
	every := func(string) bool { return true }
	if list, ok := errors.AsType[resolve.ErrorList](resolve.File(file, every, every)); ok {
		return nil, syntax.Error(list[0])
	}
	return file, nil
}

// checkSize refuses a tree that would overflow the stack. The parser limits
// only what it reads by recursion, which a chain such as 1+1+… is not.
func checkSize(file *syntax.File) (err error) {
	at := syntax.MakePosition(&file.Path, 1, 1)
	depth, branches := 0, 0
	syntax.Walk(file, func(n syntax.Node) bool {
		switch n := n.(type) {
		case nil:
			depth--
			return true
		case *syntax.BinaryExpr:
			at = n.OpPos
			if n.Op == syntax.AND || n.Op == syntax.OR {
				branches++
			}
		case *syntax.Ident:
			at = n.NamePos
		case *syntax.IfStmt, *syntax.ForStmt, *syntax.WhileStmt, *syntax.CondExpr, *syntax.ForClause, *syntax.IfClause:
			branches++
		}
		switch {
		case err != nil:
		case depth >= maxSyntaxDepth:
			err = syntax.Error{Pos: at, Msg: "this is nested or chained more than " + job.Count(maxSyntaxDepth) + " deep: use a list and a loop, or sum"}
		case branches > maxBranches:
			err = syntax.Error{Pos: at, Msg: "a cell may have at most " + job.Count(maxBranches) + " branches and loops"}
		default:
			depth++
		}
		return err == nil
	})
	return err
}
