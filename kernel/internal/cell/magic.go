package cell

import (
	"context"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/cell/syntax"
	"hypergame/kernel/internal/repl"
)

// This file has IPython's magics. As there, a line such as
//
//	x = %time f()
//
// is rewritten to a call before the cell is parsed: x = __magic__("%time f()", 1), where the
// number is the line's.

// A magic runs a command with its arguments. The cell is where that stands: for a line magic
// it has no code, and for a cell magic the lines that follow.
type magic func(s *Session, args string, at repl.Cell) (object.Value, error)

// The magics of every session. Some run cells, so they cannot be in the declaration.
var lineMagics, cellMagics map[string]magic

func init() {
	lineMagics = map[string]magic{
		"matplotlib": (*Session).matplotlib,
		"pip":        (*Session).pip,
		"run":        (*Session).runScript,
		"time":       (*Session).timeOnce,
		"timeit":     (*Session).timeOften,
		"who":        (*Session).who,
	}
	cellMagics = map[string]magic{"time": (*Session).timeOnce, "timeit": (*Session).timeOften}
}

// Magic makes run handle the cells that start with "%%name args". A
// [*repl.Error] that it returns is shown as it is.
func (s *Session) Magic(name string, run func(ctx context.Context, args string, body repl.Cell) error) {
	s.magics[name] = func(s *Session, args string, body repl.Cell) (object.Value, error) {
		return object.None, run(s.Context(), args, body)
	}
}

// runCell runs the code of a notebook's cell, with its magics, and returns its value.
func (s *Session) runCell(cell repl.Cell) (object.Value, error) {
	start, ok := magicStart(cell.Code)
	if !ok {
		if len(cell.Code) <= maxSource {
			cell.Code = rewriteMagics(unixLines(cell.Code), cell.FirstLine)
		}
		return s.exec(cell, s.globals)
	}
	header, body, _ := strings.Cut(strings.TrimLeftFunc(cell.Code[start:], unicode.IsSpace)[2:], "\n")
	name, args := cutWord(header)
	run := s.magics[name]
	if run == nil {
		return nil, unknownMagic("cell", "%%", name, s.magics)
	}
	cell.FirstLine += strings.Count(cell.Code[:start], "\n") + 1
	cell.Code = body
	return run(s, args, cell)
}

// magicStart returns where a cell's %% stands, if only comments come before it.
func magicStart(code string) (start int, ok bool) {
	for line := range strings.Lines(code) {
		text := strings.TrimSpace(line)
		if text != "" && text[0] != '#' {
			return start, strings.HasPrefix(text, "%%")
		}
		start += len(line)
	}
	return 0, false
}

// cutWord returns the text up to the first space, and the rest without the spaces around it.
func cutWord(text string) (word, rest string) {
	end := strings.IndexFunc(text, unicode.IsSpace)
	if end < 0 {
		return text, ""
	}
	return text[:end], strings.TrimSpace(text[end:])
}

func unknownMagic(kind, sign, name string, known map[string]magic) error {
	names := sortedKeys(known)
	advice := object.Suggest(name, names)
	if advice == "" {
		advice = ", only " + sign + strings.Join(names, ", "+sign)
	}
	return object.Errorf("UsageError", "there is no %s magic %s%s%s", kind, sign, name, advice)
}

// magicLine matches a line that is a magic or a command if a statement can start there.
// The group is the part from the sign on.
var magicLine = regexp.MustCompile(`(?m)^[ \t]*(?:[\pL_][\pL\d_., \t]*=[ \t]*)?(%\pL.*|![^=\n].*)$`)

// rewriteMagics replaces line magics by calls. Each line keeps its number.
func rewriteMagics(code string, firstLine int) string {
	var out strings.Builder
	done := 0 // the code before it is written, and a statement starts there
	line := firstLine
	for _, match := range magicLine.FindAllStringSubmatchIndex(code, -1) {
		start, sign, end := match[0], match[2], match[3]
		if !endsStatement(code[done:start]) {
			continue
		}
		line += strings.Count(code[done:start], "\n")
		text := code[sign:end]
		if strings.Contains(code[start:sign], "=") && text[0] == '!' { // an assignment takes the output
			text = "!!" + strings.TrimLeft(text, "!")
		}
		fmt.Fprintf(&out, "%s%s(%s, %d)", code[done:sign], magicFunction, strconv.Quote(text), line)
		done = end
	}
	return out.String() + code[done:]
}

// endsStatement reports whether some whole lines leave no string, bracket or line open.
func endsStatement(lines string) bool {
	tokens := syntax.Scan(lines)
	if len(tokens) == 0 {
		return true
	}
	last := tokens[len(tokens)-1]
	return last.Kind == syntax.Newline && last.End() == len(lines)
}

const magicFunction = "__magic__"

// lineMagic is the built-in that rewritten lines call.
func (s *Session) lineMagic() object.Value {
	return bind.Method(magicFunction, bind.Builtin{
		Signature: magicFunction + "(text, line)",
		Impl: func(_ context.Context, text string, line int) (object.Value, error) {
			value, err := s.runLine(text, repl.Cell{Name: s.cellName, FirstLine: line})
			if err != nil {
				return nil, magicError{err}
			}
			return value, nil
		},
	})
}

// A magicError keeps [object.Blame] from naming a function that the user did not write.
type magicError struct{ error }

func (e magicError) Unwrap() error { return e.error }
func (magicError) HasTraceback()   {}

func (s *Session) runLine(text string, at repl.Cell) (object.Value, error) {
	if s.machine.InFunction() {
		return nil, object.Errorf("UsageError", "a magic cannot stand within a function or a class, as it sees only global variables")
	}
	if s.calls >= maxCalls {
		return nil, object.Errorf("RecursionError", "magics are nested more than %d deep", maxCalls)
	}
	s.calls++
	defer func() { s.calls-- }()
	if command, ok := strings.CutPrefix(text, "!"); ok {
		return s.shell(command)
	}
	name, args := cutWord(strings.TrimPrefix(text, "%"))
	run := lineMagics[name]
	if run == nil {
		return nil, unknownMagic("line", "%", name, lineMagics)
	}
	return run(s, args, at)
}

// matplotlib is %matplotlib. Figures are always shown inline.
func (s *Session) matplotlib(args string, _ repl.Cell) (object.Value, error) {
	if word, _ := cutWord(args); word != "inline" && word != "" {
		return nil, object.Errorf("UsageError", "figures are always inline, so there is no %%matplotlib %s", word)
	}
	return object.None, nil
}

// who is %who, which lists the variables: all, or those of some types.
func (s *Session) who(args string, _ repl.Cell) (object.Value, error) {
	types := strings.Fields(args)
	names := slices.DeleteFunc(s.globals.Names(), func(name string) bool {
		return isPrivate(name) || len(types) > 0 && !slices.Contains(types, s.globals.Value(name).Type().Name())
	})
	if len(names) == 0 {
		s.Frontend().Print("There are no such variables.\n")
	} else {
		s.Frontend().Print(strings.Join(names, "\t") + "\n")
	}
	return object.None, nil
}

// runScript is %run. The file runs as the main program, and the notebook gets its variables.
func (s *Session) runScript(args string, _ repl.Cell) (object.Value, error) {
	path := args
	if len(path) > 1 && strings.ContainsAny(path[:1], `"'`) && path[0] == path[len(path)-1] {
		path = path[1 : len(path)-1]
	} else if len(strings.Fields(path)) != 1 {
		return nil, object.Errorf("UsageError", "%%run takes one file, and no options or arguments, as in %%run rules.py")
	}
	if filepath.Ext(path) == ".ipynb" {
		return nil, object.Errorf("UsageError", "%%run takes a script: make one with jupytext --to py %s", path)
	}
	path = bind.ExpandHome(path)
	if !isFile(path) && isFile(path+".py") {
		path += ".py"
	}
	m, err := s.moduleAt(location{name: "__main__", root: filepath.Dir(path), path: path})
	if err != nil {
		return nil, err
	}
	if err := s.runModule(m, isCleanExit); err != nil {
		return nil, err
	}
	for _, name := range m.Globals.Names() {
		if !strings.HasPrefix(name, "__") {
			s.Set(name, s.machine.Export(m.Module, name))
		}
	}
	return object.None, nil
}

// isCleanExit reports whether an error is that of sys.exit() or sys.exit(0).
func isCleanExit(err error) bool {
	return object.Is(err, "SystemExit") && slices.Contains([]string{"", "0", "None"}, err.Error())
}
