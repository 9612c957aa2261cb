package tablefile

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"hypergame/games/job"
	"hypergame/internal/delimited"
	"hypergame/internal/textfile"
	"hypergame/kernel/internal/cell/object"
)

// words are the fields that are neither numerals nor strings.
var words = map[string]object.Value{
	"": object.None, "True": object.True, "False": object.False, "TRUE": object.True, "FALSE": object.False,
	"inf": object.Float(math.Inf(1)), "+inf": object.Float(math.Inf(1)), "-inf": object.Float(math.Inf(-1)),
	"nan": object.Float(math.NaN()), "NaN": object.Float(math.NaN()),
}

// wordsOfR count only under a name in quotes, or in a column that is known to hold numbers.
var wordsOfR = map[string]object.Value{"NA": object.None, "Inf": words["inf"], "-Inf": words["-inf"]}

// A column says how to read the fields at one place.
type column struct {
	key       object.Value // its name, or else its place
	kind      object.Value // from Options.Types, or nil
	isNumeric bool         // by its kind, whatever the quotes
	isText    bool         // every field is a string
	quoted    bool         // its name is
	marks     marks        // those that some numeral of it needs
}

// values converts the fields, and returns the rows.
func (t *table) values(ctx context.Context, width int) ([]object.Value, error) {
	if err := job.Reserve(ctx, len(t.rows), 150+80*width); err != nil {
		return nil, err
	}
	columns, err := t.columns(ctx, width)
	if err != nil {
		return nil, err
	}
	meter := job.Start(ctx, "converting", "rows")
	rows := make([]object.Value, len(t.rows))
	for i, r := range t.rows {
		cells := make(object.Tuple, width)
		byName := new(object.Dict)
		for j, c := range columns {
			cells[j], err = t.value(r.At(j), c)
			if err == nil && c.kind != nil && cells[j] != object.None {
				cells[j], err = convert(ctx, cells[j], c.kind)
			}
			if err == nil {
				err = object.From(ctx).Put(byName, c.key, cells[j])
			}
			if err != nil {
				return nil, textfile.AtLine(r.Line, "column %s: %w", object.Brief(c.key), err)
			}
		}
		rows[i] = byName
		if t.Names == nil {
			rows[i] = cells
		}
		if err := meter.Step(1); err != nil {
			return nil, err
		}
	}
	return rows, nil
}

// columns describes each column. It has the decimal mark that its own numerals need, or else
// the one that all others agree on.
func (t *table) columns(ctx context.Context, width int) ([]column, error) {
	columns := make([]column, width)
	for j := range columns {
		columns[j] = column{key: object.MakeInt(j), quoted: t.header.At(j).Quoted}
		if t.Names != nil {
			columns[j].key = object.String(t.Names[j])
		}
	}
	for key, kind := range cmp.Or(t.Types, new(object.Dict)).Entries {
		j := slices.IndexFunc(columns, func(c column) bool { return c.key == key })
		if j < 0 {
			return nil, fmt.Errorf("types: %s is not one of the columns, which start with %s", object.Brief(key), object.Brief(columns[0].key))
		}
		columns[j].kind = kind
		columns[j].isNumeric = kind == object.IntType || kind == object.FloatType || kind == object.BoolType
	}
	var elsewhere marks
	for j := range columns {
		t.survey(ctx, j, &columns[j])
		if !columns[j].isText {
			elsewhere |= columns[j].marks
		}
	}
	for j, c := range columns {
		columns[j].marks = cmp.Or(map[byte]marks{'.': point, ',': comma}[t.Decimal], c.marks, elsewhere.single())
	}
	return columns, context.Cause(ctx)
}

// isString reports whether the quotes of a field make it a string. Those around "2,5" do not,
// if the user has said what the comma is.
func (t *table) isString(f delimited.Field, c column) bool {
	return f.Quoted && !c.isNumeric && (t.Decimal == 0 || !isCommaNumeral(f.Text))
}

// survey finds the marks of column j, and whether it is all text: codes such as 007, or lists
// such as 1,2. It notes what may be meant as a number but is read as a string.
func (t *table) survey(ctx context.Context, j int, c *column) {
	var hasCode, hasList, hasText, hasWordOfR bool
	var withComma, stray delimited.Row // the first with a comma in a numeral, and with a bare string
	numerals := 0
	for _, r := range slices.Backward(t.rows) {
		if ctx.Err() != nil {
			return
		}
		f := r.At(j)
		m := marksOf(f.Text)
		if m != 0 && strings.Contains(f.Text, ",") {
			withComma = r
		}
		if m != 0 && !t.isString(f, *c) {
			numerals++
			c.marks |= m.single()
		}
		if m == 0 && !f.Quoted && words[unmark(f.Text)] == nil && (!c.quoted || wordsOfR[f.Text] == nil) {
			stray = r
			hasWordOfR = hasWordOfR || wordsOfR[f.Text] != nil
		}
		hasText = hasText || m == 0 && f.Text != ""
		hasList = hasList || m == 0 && strings.Contains(f.Text, ",")
		hasCode = hasCode || !f.Quoted && len(f.Text) > 1 && f.Text[0] == '0' && isDigits(f.Text)
	}
	mayBeLists := withComma.Line > 0 && t.Decimal == 0 && !c.quoted && (hasList || t.Separator == ',')
	c.isText = !c.isNumeric && (c.kind != nil || hasCode || mayBeLists)
	switch {
	case c.kind != nil:
	case mayBeLists && !hasText:
		t.Note(fmt.Sprintf(`line %d: %q may be a list or a number, so the column %s is read as strings: for numbers give decimal="," or decimal="."`,
			withComma.Line, withComma.At(j).Text, object.Brief(c.key)))
	case !c.isText && stray.Line > 0 && (2*numerals > len(t.rows) || numerals > 0 && hasWordOfR):
		t.Note(fmt.Sprintf("line %d has the string %.60q in a column of numbers: types={%s: float} would insist on numbers, and read NA as None",
			stray.Line, stray.At(j).Text, object.Brief(c.key)))
	}
}

// value reads a field of a column.
func (t *table) value(f delimited.Field, c column) (object.Value, error) {
	text := unmark(f.Text)
	word := words[text]
	if c.quoted || c.isNumeric {
		word = cmp.Or(word, wordsOfR[text])
	}
	m := marksOf(f.Text)
	switch {
	case t.isString(f, c), c.isText && word != object.None:
		return object.String(text), nil
	case word != nil:
		return word, nil
	case m == 0 || c.marks != 0 && m&c.marks == 0:
		return object.String(text), nil
	case !strings.ContainsAny(text, ".,"), c.marks == 0 && t.Separator != ';' && !strings.Contains(text, ","):
		return parseNumber(text, point), nil
	case c.marks == point || c.marks == comma:
		return parseNumber(text, c.marks), nil
	}
	return nil, fmt.Errorf(`%s can be read in two ways: give decimal="." or decimal=",", or str in types`, text)
}

// convert gives a value the type that the user asked for, and refuses to change a number by it.
func convert(ctx context.Context, v, kind object.Value) (object.Value, error) {
	x, isNumber := object.AsFloat(v)
	switch {
	case kind == object.FloatType && !isNumber,
		kind == object.IntType && (!isNumber || v.Type() == object.FloatType && (x != math.Trunc(x) || math.Abs(x) >= 1<<53)),
		kind == object.BoolType && v.Type() != object.BoolType && (!isNumber || x != 0 && x != 1):
		return nil, fmt.Errorf("%s is not exactly of the type %s", object.Brief(v), kind)
	}
	return object.From(ctx).Call(kind, v)
}
