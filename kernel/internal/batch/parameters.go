package batch

import (
	"fmt"
	"math"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A Parameter is a name and its value, as they stand on a command line.
type Parameter struct{ Name, Value string }

var (
	identifier = regexp.MustCompile(`^[\pL_][\pL0-9_]*$`)
	integer    = regexp.MustCompile(`^[-+]?\d+(_\d+)*$`)
	decimal    = regexp.MustCompile(`^[-+]?(\d+(_\d+)*\.?\d*|\.\d+)([eE][-+]?\d+)?$|^(?i)[-+]?(inf|infinity|nan)$`)
)

// literal returns the Python source for the value of a parameter. It reads the value as papermill
// does: as a constant, an int, a float or else a string.
func literal(value string) string {
	number := strings.TrimSpace(value)
	digits := strings.ReplaceAll(number, "_", "")
	switch {
	case value == "True" || value == "False" || value == "None":
		return value
	case integer.MatchString(number):
		n, _ := new(big.Int).SetString(digits, 10)
		return n.String()
	case decimal.MatchString(number):
		f, _ := strconv.ParseFloat(digits, 64) // infinite if out of range
		text := strconv.FormatFloat(f, 'g', -1, 64)
		if math.IsInf(f, 0) || math.IsNaN(f) {
			return fmt.Sprintf("float(%q)", strings.ToLower(text))
		}
		if !strings.ContainsAny(text, ".e") {
			text += ".0"
		}
		return text
	}
	return strconv.Quote(value)
}

// inject adds a cell that binds some parameters, after the one tagged "parameters".
// It replaces that of an earlier run. A value that the document would ignore is an
// error, since the results would pass for those of that value.
func (d *Document) inject(parameters []Parameter) error {
	if len(parameters) == 0 {
		return nil
	}
	d.cells = slices.DeleteFunc(d.cells, func(c cell) bool { return c.hasTag("injected-parameters") })
	at := slices.IndexFunc(d.cells, func(c cell) bool { return c.hasTag("parameters") })
	source := "# Parameters"
	for _, p := range parameters {
		if !identifier.MatchString(p.Name) {
			return fmt.Errorf("-p wants a name and then a value, but %q is no name", p.Name)
		}
		mention := `(^|[^\pL0-9_])` + p.Name + `($|[^\pL0-9_])`
		assignment := `(?m)^` + p.Name + ` *(:[^=\n]*)?=[^=]`
		if !d.codeMatches(mention) {
			return fmt.Errorf("%s never mentions the parameter %s", d.name, p.Name)
		}
		if at < 0 && d.codeMatches(assignment) {
			return fmt.Errorf(`%s sets %s itself: put that in a cell tagged "parameters", which in a script starts with # %%%% tags=["parameters"]`, d.name, p.Name)
		}
		source += "\n" + p.Name + " = " + literal(p.Value)
	}
	fields := object{"cell_type": "code", "metadata": object{"tags": []any{"injected-parameters"}}}
	d.cells = slices.Insert(d.cells, at+1, cell{fields: fields, source: source})
	return nil
}

// codeMatches reports whether a regular expression matches in some cell of code.
func (d *Document) codeMatches(pattern string) bool {
	re := regexp.MustCompile(pattern)
	return slices.ContainsFunc(d.cells, func(c cell) bool { return c.isCode() && re.MatchString(c.source) })
}
