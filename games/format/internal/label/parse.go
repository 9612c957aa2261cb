// Package label reads and writes positions as text.
package label

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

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

// ParseCell is like [Parse] for a cell of a table. It also refuses what a spreadsheet or a
// data frame may have meant otherwise: a missing value, or an int that is not in plain digits.
func ParseCell(text string) (graph.Position, error) {
	p, err := Parse(text)
	switch {
	case err != nil:
	case p.Kind() == graph.StringKind && slices.Contains(missingValues, text):
		err = fmt.Errorf("%s may mean that there is no move: leave the field blank if so, or write '%[1]s' if it is a position", text)
	case p.Kind() == graph.StringKind && isTypesetInt(text):
		err = fmt.Errorf("%.60q may be meant as an int: write it in plain digits, or in single quotes if it is a name", text)
	case strings.HasSuffix(text, ".000") && isTypesetInt(text):
		err = fmt.Errorf("%s may be in thousands: write it in plain digits", text)
	}
	return p, err
}

func isTypesetInt(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return !unicode.IsLetter(first) && typesetInt.MatchString(text) // most names need no regexp
}

// Size returns the length of the tuple or the single-quoted string that starts text, or 0.
func Size(text string) int {
	if text == "" || text[0] != '(' && text[0] != '\'' {
		return 0
	}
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
		return cutNumpyScalar(text, depth)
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

// cutNumpyScalar reads a value such as np.int64(1).
func cutNumpyScalar(text string, depth int) (p graph.Position, rest string, err error) {
	prefix := numpyScalar.FindString(text[:min(len(text), 16)])
	if prefix == "" || strings.HasPrefix(text[len(prefix):], "n") { // one within another could recurse without limit
		return p, "", errNoLiteral
	}
	p, rest, err = cutLiteral(text[len(prefix):], depth)
	rest, closed := strings.CutPrefix(rest, ")")
	if err == nil && !closed {
		err = errNoLiteral
	}
	return p, rest, err
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// cutInt takes no leading zero, so that the boards 011 and 11 stay apart.
func cutInt(text string) (p graph.Position, rest string, err error) {
	digits := strings.TrimPrefix(text, "-")
	n := 0
	small := int64(0) // the value, unless it overflows
	for n < len(digits) && isDigit(digits[n]) {
		small = 10*small + int64(digits[n]-'0')
		n++
	}
	numeral := text[:len(text)-len(digits)+n]
	rest = digits[n:]
	switch {
	case n == 0 || digits[0] == '0' && numeral != "0":
		return p, "", errNoLiteral
	case n > MaxDigits:
		return p, "", errLongInt
	case n <= 18 && text[0] == '-':
		return graph.Int(-small), rest, nil
	case n <= 18:
		return graph.Int(small), rest, nil
	}
	large, _ := new(big.Int).SetString(numeral, 10)
	return graph.BigInt(large), rest, nil
}

// cutString reads a string from just after its opening quote.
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

// cutTuple reads a tuple from just after its opening bracket.
func cutTuple(text string, depth int) (p graph.Position, rest string, err error) {
	items := make([]graph.Position, 0, 8)
	comma := true // whether another item may follow
	for {
		text = strings.TrimLeft(text, " ")
		rest, closed := strings.CutPrefix(text, ")")
		switch {
		case closed && (comma || len(items) > 1):
			return graph.Tuple(items...), rest, nil
		case closed && depth == 1 && p.Kind() == graph.SetKind:
			return p, rest, nil // a set that stands alone
		case !comma:
			return p, "", errNoLiteral
		case depth > graph.MaxNesting:
			return p, "", ErrNesting
		}
		if p, text, err = cutLiteral(text, depth); err != nil {
			return p, "", err
		}
		items = append(items, p)
		text, comma = strings.CutPrefix(strings.TrimLeft(text, " "), ",")
	}
}
