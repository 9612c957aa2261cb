// Package label reads and writes positions as text.
package label

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"hypergame/games/graph"
)

// MaxDigits limits an int, as decimal conversion is quadratic.
const MaxDigits = 100_000

// setOpening comes before the tuple of a set's members. Python prints frozenset({1, 2}), and
// that is a string, like any other name that a program gives a node.
const setOpening = "frozenset("

// ErrNesting is the error for a position that no file may hold.
var ErrNesting = fmt.Errorf("a position in a file can nest at most %d tuples", graph.MaxNesting)

var (
	errLongInt   = fmt.Errorf("an int in a text file can have at most %d digits: use .hgame", MaxDigits)
	errNoLiteral = errors.New("not a literal")

	decimal = regexp.MustCompile(`^-?(0|[1-9]\d*)(\.\d+|(\.\d+)?[eE][+-]\d+)$`)

	// How NumPy's scalars print inside a tuple, up to the value.
	numpyScalar = regexp.MustCompile(`^np\.(u?int\d+|str_)\(`)

	constants = map[string]graph.Position{"None": {}, "False": graph.Bool(false), "True": graph.Bool(true)}
)

// Parse returns the position that a text stands for: what it means in
// Python if it is the literal of a position, and otherwise the string itself.
func Parse(text string) (graph.Position, error) {
	p, rest, err := cutLiteral(text, 0)
	switch {
	case err == nil && rest == "":
		return p, nil
	case err != nil && !errors.Is(err, errNoLiteral):
		return p, err
	case strings.ContainsAny(text, ".+-") && decimal.MatchString(text):
		return parseFloat(text)
	}
	return graph.String(norm.NFC.String(text)), nil // é is one position, however it was typed
}

// Number is like [Parse] for a text that is known to be a number.
func Number(text string) (graph.Position, error) {
	if p, rest, err := cutInt(text); rest == "" && !errors.Is(err, errNoLiteral) {
		return p, err
	}
	return parseFloat(text)
}

// Size returns the length of the literal that starts text, or 0.
func Size(text string) int {
	if _, rest, err := cutLiteral(text, 0); err == nil {
		return len(text) - len(rest)
	}
	return 0
}

// parseFloat recovers an int that a program has written as a float.
func parseFloat(text string) (graph.Position, error) {
	x, _ := strconv.ParseFloat(text, 64)
	switch {
	case x != math.Trunc(x):
		return graph.Position{}, fmt.Errorf("%.60s is a fraction, and no position: write '%.60[1]s' if it is a name", text)
	case math.Abs(x) >= 1<<53 || strings.Contains(text, "E"): // a spreadsheet keeps fewer digits still
		return graph.Position{}, fmt.Errorf("%.60s may have been rounded: save the positions as ints or as text", text)
	}
	return graph.Int(int64(x)), nil
}

// cutLiteral reads the Python literal that starts text.
func cutLiteral(text string, depth int) (p graph.Position, rest string, err error) {
	switch {
	case text == "":
	case text[0] == '(':
		return cutTuple(text[1:], depth+1)
	case text[0] == '\'' || text[0] == '"':
		return cutString(text[1:], text[0])
	case text[0] == '-' || isDigit(text[0]):
		return cutInt(text)
	case depth > 0 && text[0] == 'n':
		if prefix := numpyScalar.FindString(text[:min(len(text), 16)]); prefix != "" && !strings.HasPrefix(text[len(prefix):], "n") {
			if p, rest, err = cutLiteral(text[len(prefix):], depth); err != nil || strings.HasPrefix(rest, ")") {
				return p, strings.TrimPrefix(rest, ")"), err
			}
		}
	case depth > 0 && strings.HasPrefix(text, setOpening+"("):
		return cutSet(text[len(setOpening)+1:], depth+1)
	default:
		for _, size := range []int{len("None"), len("False")} {
			if p, ok := constants[text[:min(size, len(text))]]; ok {
				return p, text[min(size, len(text)):], nil
			}
		}
	}
	return p, "", errNoLiteral
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// cutInt takes no leading zero, so that the boards 011 and 11 stay apart.
func cutInt(text string) (p graph.Position, rest string, err error) {
	digits := strings.TrimPrefix(text, "-")
	n := 0
	for n < len(digits) && isDigit(digits[n]) {
		n++
	}
	numeral := text[:len(text)-len(digits)+n]
	rest = digits[n:]
	switch {
	case n == 0 || digits[0] == '0' && numeral != "0":
		return p, "", errNoLiteral
	case n > MaxDigits:
		return p, "", errLongInt
	}
	if small, err := strconv.ParseInt(numeral, 10, 64); err == nil {
		return graph.Int(small), rest, nil
	}
	large, _ := new(big.Int).SetString(numeral, 10)
	return graph.BigInt(large), rest, nil
}

func cutString(text string, quote byte) (p graph.Position, rest string, err error) {
	var s []byte
	for text != "" && text[0] != quote {
		octal := len(text) > 1 && text[0] == '\\' && isDigit(text[1]) // a byte; any other escape is a character
		r, _, tail, err := strconv.UnquoteChar(text, quote)
		if err != nil {
			break
		}
		if octal {
			s = append(s, byte(r))
		} else {
			s = append(s, string(r)...)
		}
		text = tail
	}
	if text == "" || text[0] != quote {
		return p, "", errNoLiteral
	}
	return graph.String(string(s)), text[1:], nil
}

// cutSet reads a set from its first member on.
func cutSet(text string, depth int) (p graph.Position, rest string, err error) {
	tuple, rest, err := cutTuple(text, depth)
	if err != nil {
		return p, "", err
	}
	rest, closed := strings.CutPrefix(rest, ")")
	if !closed {
		return p, "", errNoLiteral
	}
	members, _ := tuple.Items()
	return graph.Set(members...), rest, nil
}

func cutTuple(text string, depth int) (p graph.Position, rest string, err error) {
	items := make([]graph.Position, 0, 8)
	for comma := true; ; text, comma = strings.CutPrefix(strings.TrimLeft(text, " "), ",") {
		text = strings.TrimLeft(text, " ")
		if rest, closed := strings.CutPrefix(text, ")"); closed && (comma || len(items) > 1) {
			return graph.Tuple(items...), rest, nil
		}
		if rest, closed := strings.CutPrefix(text, ")"); closed && depth == 1 && p.Kind() == graph.SetKind {
			return p, rest, nil // a set that stands alone
		}
		if !comma {
			return p, "", errNoLiteral
		} else if depth > graph.MaxNesting {
			return p, "", ErrNesting
		}
		if p, text, err = cutLiteral(text, depth); err != nil {
			return p, "", err
		}
		items = append(items, p)
	}
}
