package dot

import (
	"regexp"
	"slices"
	"strings"

	"hypergame/internal/textfile"
)

var (
	keywords = []string{"node", "edge", "graph", "digraph", "subgraph", "strict"}
	numeral  = regexp.MustCompile(`^-?(\d+\.?\d*|\.\d+)$`)
	unescape = strings.NewReplacer(`\\`, `\\`, `\"`, `"`, "\\\n", "")
)

// A scanner cuts a file into tokens. After an error it is at the end.
type scanner struct {
	token string // the next one; "" at the end
	line  int    // where it starts
	rest  string // from there on
	err   error
}

// check keeps the first error.
func (s *scanner) check(err error) {
	if err != nil && s.err == nil {
		s.err = err
		s.token, s.rest = "", ""
	}
}

// advance moves to the next token, past space and comments.
func (s *scanner) advance() {
	rest := s.rest[len(s.token):]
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
	s.line += strings.Count(s.rest[:len(s.rest)-len(rest)], "\n")
	s.token = rest[:tokenSize(rest)]
	s.rest = rest
}

// accept passes over the next token if it is the given sign or keyword.
func (s *scanner) accept(token string) bool {
	ok := len(s.token) == len(token) && strings.EqualFold(s.token, token)
	if ok {
		s.advance()
	}
	return ok
}

func (s *scanner) expect(token string) {
	if !s.accept(token) {
		s.unexpected()
	}
}

func (s *scanner) unexpected() {
	if s.token == s.rest {
		s.check(textfile.AtLine(s.line, "the file ends before a closing brace, bracket or quote"))
	}
	s.check(textfile.AtLine(s.line, "this is not valid DOT: unexpected %.60q", s.token))
}

// id reads a name, a numeral, HTML, or quoted strings joined by +.
func (s *scanner) id() string {
	var id strings.Builder
	for {
		token := s.token
		switch {
		case token != s.rest && (token[0] == '"' || token[0] == '<'):
			id.WriteString(unescape.Replace(token[1 : len(token)-1]))
		case token == s.rest || id.Len() > 0 || !isWord(token):
			s.unexpected()
		case fallsApart(token):
			s.check(textfile.AtLine(s.line, "Graphviz would read %.60s as two names: put it in quotes", token))
		default:
			s.advance()
			return token
		}
		s.advance()
		if !s.accept("+") {
			return id.String()
		}
	}
}

// inName reports whether a byte may be part of a name or a numeral.
func inName(c byte) bool {
	return '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z' || c == '_' || c == '.' || c >= 0x80
}

// tokenSize returns the length of the token that starts text.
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

// isWord reports whether a token has the form of a name or a numeral, and is no keyword.
func isWord(token string) bool {
	return (inName(token[0]) || len(token) > 1 && token[0] == '-' && inName(token[1])) &&
		(token[0] < 'A' || !slices.Contains(keywords, strings.ToLower(token)))
}

// fallsApart reports whether a word is two to Graphviz, as 2a and a.1 are.
func fallsApart(word string) bool {
	return strings.Trim(word, "0123456789") != "" && (word[0] <= '9' || strings.Contains(word, ".")) && !numeral.MatchString(word)
}
