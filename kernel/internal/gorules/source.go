package gorules

import (
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"strconv"
	"strings"

	"hypergame/kernel/internal/gorules/child"
	"hypergame/kernel/internal/repl"
)

var (
	//go:embed child/child.go
	childSource string
	//go:embed child/walk.go
	walkSource string
	//go:embed child/table.go
	tableSource string
	//go:embed child/table_linux.go
	linuxSource string
)

// The files around a cell. The cell is a package of its own, so that its names cannot clash with
// ours. Its import of child makes that start first, and a line directive keeps its line numbers.
const (
	cellFile   = "cell.go"
	cellHeader = "package rules\nimport _ \"cell/child\"\n//line " + cellFile + ":1:1\n"
	childStart = "package child\nfunc init() { Start() }\n"
	mainFormat = `package main
import ("cell/child"; "cell/rules")
func main() { child.Serve[rules.Position]([child.Functions]any{%s}) }
`
)

const (
	positionForm  = "type Position [2]int32 // an integer type, or an array of one"
	movesForm     = "func %s(p Position, yield func(Position))"
	canonicalForm = "func Canonical(p Position) Position"
)

var functionNames = [child.Functions]string{"Moves", "Left", "Right", "Canonical", "Parts", "Unmoves", "LeftUnmoves", "RightUnmoves"}

// A source is a cell that parses and declares Position.
type source struct {
	cell      repl.Cell
	text      string // the cell as a Go file
	position  place  // of the type
	functions [child.Functions]place
	inputs    []input
	impure    []impureUse
}

// A place is a line and a column of the cell, counted from 1, the column in
// bytes. Either is 0 if unknown.
type place struct{ line, column int }

func parse(cell repl.Cell) (*source, error) {
	cell.Code = strings.TrimPrefix(cell.Code, "\uFEFF")
	s := &source{cell: cell, text: cellHeader + withoutPackageClause(cell.Code) + "\n"}
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, "", s.text, parser.SkipObjectResolution)
	if list, ok := errors.AsType[scanner.ErrorList](err); ok {
		return nil, s.compileError(place{list[0].Pos.Line, list[0].Pos.Column}, list[0].Msg)
	}
	if err != nil {
		return nil, err
	}
	placeOf := func(n ast.Node) place {
		at := files.Position(n.Pos())
		return place{at.Line, at.Column}
	}
	for _, spec := range file.Imports[1:] {
		path, _ := strconv.Unquote(spec.Path.Value)
		root, _, _ := strings.Cut(path, "/")
		if strings.Contains(root, ".") || root == "C" || root == "cell" {
			return nil, s.compileError(placeOf(spec.Path), "a Go cell can import only the standard library, not "+spec.Path.Value)
		}
	}
	declare := func(name *ast.Ident) {
		for f := range functionNames {
			if name.Name == functionNames[f] {
				s.functions[f] = placeOf(name)
			}
		}
	}
	ast.Inspect(file, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.File:
			return true
		case *ast.GenDecl:
			return n.Tok != token.CONST
		case *ast.TypeSpec:
			if n.Name.Name == "Position" {
				s.position = placeOf(n.Name)
			}
		case *ast.ValueSpec:
			for _, name := range n.Names {
				declare(name)
			}
		case *ast.FuncDecl:
			if n.Recv == nil && n.Type.TypeParams == nil {
				declare(n.Name)
			}
		}
		return false
	})
	if s.position.line == 0 {
		return nil, s.positionError()
	}
	s.findInputs(file, placeOf)
	return s, nil
}

// withoutPackageClause turns a package clause, and the comments before it,
// into spaces.
func withoutPackageClause(code string) string {
	file, err := parser.ParseFile(token.NewFileSet(), "", code, parser.PackageClauseOnly)
	if err != nil {
		return code
	}
	blank := []byte(code)
	end := int(file.Name.End() - file.FileStart)
	if end < len(blank) && blank[end] == ';' {
		end++
	}
	for i := range end {
		if blank[i] != '\n' {
			blank[i] = ' '
		}
	}
	return string(blank)
}

// files returns the cell's program, by path within its module.
func (s *source) files() map[string]string {
	var declared []string
	for f, at := range s.functions {
		if at.line > 0 {
			declared = append(declared, fmt.Sprintf("%d: rules.%s", f, functionNames[f]))
		}
	}
	return map[string]string{
		"main.go":              fmt.Sprintf(mainFormat, strings.Join(declared, ", ")),
		"rules/" + cellFile:    s.text,
		"child/child.go":       childSource,
		"child/walk.go":        walkSource,
		"child/table.go":       tableSource,
		"child/table_linux.go": linuxSource,
		"child/start.go":       childStart,
	}
}

// check returns an error unless the declarations make a ruleset. A helper may
// be called Moves, Left, Right, Parts or Unmoves if it has another signature.
func (s *source) check(shape child.Shape) error {
	moves := shape.Fits[child.Moves]
	left := shape.Fits[child.Left]
	right := shape.Fits[child.Right]
	missing := child.Moves
	switch {
	case shape.Width == 0:
		return s.positionError()
	case s.functions[child.Canonical].line > 0 && !shape.Fits[child.Canonical]:
		return s.compileError(s.functions[child.Canonical], "Canonical must have the form\n    "+canonicalForm)
	case moves && (left || right):
		return s.compileError(s.functions[child.Moves],
			"declare Moves for an impartial game, or Left and Right for a partizan one, and give helpers other names")
	case moves || left && right:
		return s.checkUnmoves(shape)
	case left:
		missing = child.Right
	case right, s.functions[child.Moves].line == 0 && s.functions[child.Left].line > 0:
		missing = child.Left
	}
	message := "the cell must declare\n    " + fmt.Sprintf(movesForm, functionNames[missing])
	if missing == child.Moves {
		message += "\nor, for a partizan game, Left and Right in that form"
	}
	return s.compileError(cmp.Or(s.functions[missing], s.functions[child.Left], s.functions[child.Right]), message)
}

func (s *source) positionError() error {
	return s.compileError(s.position, "the cell must declare its positions in the form\n    "+positionForm)
}
