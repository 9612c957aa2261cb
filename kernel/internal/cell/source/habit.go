package source

import (
	"slices"
	"strings"
)

// Habit looks for a Python construct that cells lack, in the logical line where
// parsing failed. It returns the construct's offset and advice that shows the
// working form, or "".
func Habit(tokens []Token, failure int) (offset int, advice string) {
	// The parser stops at the culprit or just past it, which at the very start
	// of a line leaves two lines in question.
	if offset, advice = lineAt(tokens, failure).nearestHabit(failure); advice != "" {
		return offset, advice
	}
	if next := lineAt(tokens, failure+1); len(next) > 0 && next[0].Offset == failure {
		return failure, next.habit(0)
	}
	return 0, ""
}

// nearestHabit is Habit for one line, in which earlier tokens may be innocent.
func (l line) nearestHabit(failure int) (offset int, advice string) {
	for i, t := range l {
		if t.Offset > failure && advice != "" {
			break
		}
		if found := l.habit(i); found != "" {
			offset, advice = t.Offset, found
		}
	}
	return offset, advice
}

type line []Token

func lineAt(tokens []Token, offset int) line {
	start := 0
	for i, t := range tokens {
		if t.Kind != Newline {
			continue
		}
		if t.End() >= offset && i > start {
			return tokens[start:i]
		}
		start = i + 1
	}
	return tokens[start:]
}

// text returns the text of token i, or "" beyond the line.
func (l line) text(i int) string {
	if i < 0 || i >= len(l) {
		return ""
	}
	return l[i].Text
}

// follows reports whether token i comes after an operand.
func (l line) follows(i int) bool {
	if i == 0 {
		return false
	}
	before := l[i-1]
	return before.Kind != Symbol && !slices.Contains(Keywords, before.Text) || strings.Contains(")]}", before.Text)
}

// back looks left from token i, within its brackets, and returns the first
// token that is among the words, or else the opening bracket, or else "".
func (l line) back(i int, words string) string {
	wanted := strings.Fields(words)
	for _, t := range slices.Backward(l[max(i-1000, 0):i]) {
		if t.Depth < l[i].Depth || t.Depth == l[i].Depth && slices.Contains(wanted, t.Text) {
			return t.Text
		}
	}
	return ""
}

// bracket returns the index of the bracket that token i lies within, or -1.
func (l line) bracket(i int) int {
	for j := i - 1; j >= 0 && l[i].Depth > 0; j-- {
		if l[j].Depth < l[i].Depth {
			return j
		}
	}
	return -1
}

const comparisons = "< <= > >= == !="

func compares(symbol string) bool { return slices.Contains(strings.Fields(comparisons), symbol) }

func (l line) habit(i int) string {
	t := l[i]
	switch {
	case t.Kind == String && strings.Contains(t.prefix(), "f"):
		return `there are no f-strings: write "n = {}".format(n), or format(x, ".2f") for a number's layout`
	case t.Kind == String && i > 0 && l[i-1].Kind == String:
		return `strings side by side are not joined: write "a" + "b", or put a comma between them`
	case t.Kind == Symbol && compares(t.Text):
		if compares(l.back(i, comparisons+" and or if else for , : ; =")) {
			return "comparisons do not chain: write a < b and b < c"
		}
	}
	switch t.Text {
	case "**", "**=":
		if l.follows(i) {
			return "there is no ** operator: write pow(a, b)"
		}
		if l.text(l.bracket(i)) == "{" {
			return "there is no ** in a dict: write a | b"
		}
	case "*":
		if open := l.bracket(i); !l.follows(i) && l.back(i, "lambda :") != "lambda" && (l.text(open) != "(" || !l.follows(open)) {
			return "* unpacks only in a call: write a, b = x[0], x[1:] to split a list, and [a] + b to join"
		}
	case "for":
		if l.back(i, "") == "(" {
			return "there are no generator expressions: write a list, as in sum([f(x) for x in xs])"
		}
	case "{":
		if l.isSet(i) {
			return "there are no set literals: write set([1, 2]) or set([f(x) for x in xs])"
		}
	case "=":
		if t.Depth == 0 && l.back(i, "= ; : lambda") == "=" {
			return "assignments do not chain: write a = 1; b = a"
		}
		if first := l.text(0); t.Depth == 0 && l.back(i, ":") == "" && (first == "if" || first == "elif" || first == "while") {
			return "= assigns: write a == b to compare"
		}
	case ",":
		if next := l.text(i + 1); t.Depth == 0 && (next == "" || next == "=") {
			return "a tuple that ends in a comma needs parentheses: write (a,)"
		}
	case "assert":
		if i == 0 || l.text(i-1) == ":" || l.text(i-1) == ";" {
			return Instead["assert"]
		}
	case "else":
		if i == 0 {
			return "else must follow an if: after a loop, test a flag that the loop sets"
		}
	case "from":
		if i == 0 {
			return absent["import"]
		}
	case ":":
		if l.text(0) == "def" && t.Depth == 1 && l.back(i, "lambda ,") != "lambda" && l.bracket(i) == 2 {
			return absent["->"]
		}
		if i == 1 && l[0].Kind == Name && !slices.Contains(Keywords, l.text(0)) {
			return "there are no type annotations: write x = 1"
		}
	case "%", "!":
		if i == 0 {
			return "there are no line magics or shell commands; to time code, write t = clock() before it and clock() - t after"
		}
	}
	return absent[t.Text]
}

// isSet reports whether the brace at i opens a display without keys.
func (l line) isSet(i int) bool {
	for j, t := range l[i+1:] {
		if t.Depth <= l[i].Depth {
			return j > 0
		}
		if t.Depth == l[i].Depth+1 && (t.Text == ":" || t.Text == "**") {
			return false
		}
	}
	return false
}

const noExceptions = `there is no try: test first, as in "if key in d:", and stop with fail("why")`

// absent has advice for the words that are always an error.
var absent = map[string]string{
	"is":       "there is no is: write x == None or x != None",
	"import":   `there is no import: the library, math and json are there already, and load("file.star", "name") reads a file of your own`,
	"class":    `there are no classes: use a tuple or a dict, as in p = {"x": 1}, and functions`,
	"try":      noExceptions,
	"except":   noExceptions,
	"finally":  noExceptions,
	"raise":    `there is no raise: write fail("why")`,
	"yield":    "there is no yield: gather the items with out.append(x), then return out",
	"del":      "there is no del: write x = None to free a variable, and d.pop(key) or xs.pop(i) to remove an item",
	"global":   noRebinding,
	"nonlocal": noRebinding,
	"with":     "there is no with: read(path) and write(G, path) open and close their files",
	":=":       "there is no := operator: write x = value on a line of its own",
	"@":        "there are no decorators: write f = cache(f) after the def",
	"->":       "there are no type annotations: write def f(x):",
	"&&":       "write a and b",
	"||":       "write a or b",
}

const noRebinding = `a function cannot rebind an outer variable: keep the state in a dict, as in state["n"] += 1`

// Instead has advice for the names that Python knows and cells do not.
var Instead = map[string]string{
	"assert":      `there is no assert: write check(condition, "message")`,
	"isinstance":  `write type(x) == "int"`,
	"map":         "write [f(x) for x in xs]",
	"filter":      "write [x for x in xs if f(x)]",
	"frozenset":   "write tuple(sorted(xs))",
	"next":        "write xs[0]",
	"bin":         `write format(n, "#b")`,
	"hex":         `write format(n, "#x")`,
	"itertools":   "product, combinations and permutations need no prefix",
	"functools":   "write f = cache(f)",
	"lru_cache":   "write f = cache(f)",
	"time":        "clock() gives the time in seconds",
	"defaultdict": "write d.get(key, 0) or d.setdefault(key, [])",
	"Counter":     "count in a dict, as in d[x] = d.get(x, 0) + 1",
	"deque":       "use a list, and an index for its front",
	"Fraction":    `numbers such as game("3/4") are exact, if the denominator is a power of 2`,
	"open":        "read(path) and write(G, path) are for graphs, and table(rows).save(path) for other data",
	"grundy":      "write nim_value(g)",
}

// InsteadOfAttribute is [Instead] for attributes, as "type.name".
var InsteadOfAttribute = map[string]string{
	"int.bit_length": `write len(format(n, "b")), for n > 0`,
	"int.bit_count":  `write format(n, "b").count("1")`,
	"string.ljust":   `write format(s, "<10")`,
	"string.rjust":   `write format(s, ">10")`,
	"string.center":  `write format(s, "^10")`,
	"string.zfill":   `write format(s, "0>10")`,
	"graph.nodes":    "write G.positions",
	"graph.edges":    "write G.moves",
}
