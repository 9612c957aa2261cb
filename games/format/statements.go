package format

import (
	"context"
	"errors"
	"regexp"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/graph/formats/dot"
	"gonum.org/v1/gonum/graph/formats/dot/ast"

	"hypergame/games/job"
)

// The limits on one outer statement, such as a subgraph. Gonum's parser takes
// it in one piece, and recurses on it.
const (
	maxBraces = 1000
	maxTokens = 1 << 20
)

var (
	dotNumeral  = regexp.MustCompile(`^-?(\d+\.?\d*|\.\d+)$`)
	parserError = regexp.MustCompile(`(?s)^(\d+):\d+: error: (.*?)(?:; got: (.*))?$`)
)

// A dotScanner cuts a DOT file into its outer statements for gonum's parser.
// The parser cannot be interrupted, and its tree, which is many times the size
// of the text, keeps no line numbers.
type dotScanner struct {
	text     string
	token    string // the next one; "" at the end
	at, line int    // where it starts
}

func newDOTScanner(text string) *dotScanner {
	s := &dotScanner{text: text, line: 1}
	s.advance()
	return s
}

func (s *dotScanner) advance() {
	rest := s.text[s.at+len(s.token):]
	for {
		rest = strings.TrimLeft(rest, " \t\n")
		if strings.HasPrefix(rest, "#") || strings.HasPrefix(rest, "//") {
			_, rest, _ = strings.Cut(rest, "\n")
		} else if strings.HasPrefix(rest, "/*") {
			_, rest, _ = strings.Cut(rest[2:], "*/")
		} else {
			break
		}
	}
	at := len(s.text) - len(rest)
	s.token, s.at, s.line = rest[:tokenSize(rest)], at, s.line+strings.Count(s.text[s.at:at], "\n")
}

func inName(c byte) bool {
	return isDigit(c) || 'a' <= c|0x20 && c|0x20 <= 'z' || c == '_' || c == '.' || c >= 0x80
}

func tokenSize(text string) int {
	n := 1
	switch {
	case text == "":
		return 0
	case strings.HasPrefix(text, "->"), strings.HasPrefix(text, "--"):
		return 2
	case text[0] == '"':
		for ; n < len(text) && text[n] != '"'; n++ {
			if text[n] == '\\' {
				n++
			}
		}
		return min(n+1, len(text))
	case text[0] == '<':
		for depth := 1; n < len(text) && depth > 0; n++ {
			depth += strings.Count(text[n:n+1], "<") - strings.Count(text[n:n+1], ">")
		}
	case text[0] == '-' || inName(text[0]):
		for n < len(text) && inName(text[n]) {
			n++
		}
	}
	return n
}

func isID(token string) bool {
	return token != "" && (inName(token[0]) || token[0] == '"' || token[0] == '<' || token[0] == '-' && token != "->" && token != "--")
}

// header reads up to and including the opening brace.
func (s *dotScanner) header() (*ast.Graph, error) {
	var words []string
	line := s.line
	for ; s.token != "{"; s.advance() {
		if words = append(words, s.token); !isID(s.token) || len(words) > 3 {
			return nil, atLine(line, "a DOT file has the form digraph { a -> b }")
		}
	}
	s.advance()
	return parseDOT(line, strings.Join(words, " ")+"{}")
}

// statement returns the next outer statement, or more than one, and its line.
// There are none at the closing brace.
func (s *dotScanner) statement(ctx context.Context) ([]ast.Stmt, int, error) {
	line, depth, previous := s.line, 0, ""
	text := []byte("digraph{") // with the file's lines, and without its comments
	for tokens, at := 0, line; ; tokens++ {
		canEnd := previous == "]" || previous == "}" || isID(previous) && !strings.EqualFold(previous, "subgraph")
		switch {
		case s.token == "":
			return nil, 0, atLine(line, "the file ends before a closing brace, bracket or quote")
		case depth == 0 && (s.token == "}" || previous == ";" || canEnd && isID(s.token)):
			if err := job.Reserve(ctx, len(text), 64); err != nil {
				return nil, 0, err
			}
			g, err := parseDOT(line, string(text)+"}")
			if err != nil {
				return nil, 0, err
			}
			return g.Stmts, line, nil
		case s.token == "{" || s.token == "[":
			depth++
		case s.token == "}" || s.token == "]":
			depth = max(depth-1, 0)
		case s.token == "--":
			return nil, 0, atLine(s.line, "-- does not say which way a move goes: write ->")
		case fallsApart(s.token):
			return nil, 0, atLine(s.line, "Graphviz would read %.60s as two names: put it in quotes", s.token)
		}
		if depth > maxBraces || tokens > maxTokens {
			return nil, 0, atLine(line, "a statement or subgraph can have at most %s tokens, nested %d deep", job.Count(maxTokens), maxBraces)
		}
		text = append(append(append(text, strings.Repeat("\n", s.line-at)...), s.token...), ' ')
		at, previous = s.line+strings.Count(s.token, "\n"), s.token
		s.advance()
	}
}

// fallsApart reports whether a token is a bare name such as 2a or a.1.
func fallsApart(token string) bool {
	if !isID(token) || token[0] == '"' || token[0] == '<' || strings.Trim(token, "0123456789") == "" {
		return false
	}
	return (isDigit(token[0]) || strings.ContainsAny(token, ".-")) && !dotNumeral.MatchString(token)
}

// parseDOT parses a graph that starts at a line of the file.
func parseDOT(line int, text string) (*ast.Graph, error) {
	file, err := dot.ParseString(text)
	if err == nil {
		return file.Graphs[0], nil
	}
	if found := parserError.FindStringSubmatch(err.Error()); found != nil {
		n, _ := strconv.Atoi(found[1])
		if line, err = line+n-1, errors.New(found[2]); found[3] != "" {
			return nil, atLine(line, "this is not valid DOT: unexpected %.60s", found[3])
		}
	}
	return nil, atLine(line, "this is not valid DOT: %w", err)
}
