package tablefile

import (
	"context"
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"hypergame/games/job"
	"hypergame/internal/textfile"
	"hypergame/kernel/internal/cell/object"
)

// marks are the decimal marks under which a field is a number.
type marks uint8

const (
	point marks = 1 << iota
	comma
)

func numeral(decimal, thousands string) *regexp.Regexp {
	whole := `(\d+|[1-9]\d{0,2}((` + thousands + `\d{3})+|([ '’\x{a0}\x{202f}\x{2009}]\d{3})+))`
	return regexp.MustCompile(`^[-+−]?(` + whole + `(` + decimal + `\d+)?|` + decimal + `\d+)([eE][-+]?\d+)?$`)
}

var numerals = map[marks]*regexp.Regexp{point: numeral(`\.`, `,`), comma: numeral(`,`, `\.`)}

func marksOf(field string) (m marks) {
	if field != "" && strings.Trim(field, "0123456789") == "" {
		return point | comma
	}
	for mark, pattern := range numerals {
		if pattern.MatchString(field) {
			m |= mark
		}
	}
	return m
}

func isNumeral(field string) bool { return marksOf(field) != 0 }

// convert gives each column the decimal mark that its own numbers show, or else
// that of the other columns.
func (o Options) convert(ctx context.Context, rows []row, width int) ([][]object.Value, error) {
	meter := job.Start(ctx, "reading", "fields")
	shown := make([]marks, width)
	isCode := make([]bool, width)
	anywhere := marks(0)
	for j := range width {
		isText := false
		for _, r := range rows {
			field := r.field(j)
			m := marksOf(field)
			if m != point|comma {
				shown[j] |= m
			}
			isText = isText || m == 0 && strings.Contains(field, ",")
			isCode[j] = isCode[j] || m != 0 && len(field) > 1 && field[0] == '0' && strings.Trim(field, "0123456789") == ""
			if err := meter.Step(1); err != nil {
				return nil, err
			}
		}
		isCode[j] = isCode[j] || isText && shown[j] == comma && o.Decimal == 0 // such as "1,2" beside "1,2,3"
		if !isCode[j] {
			anywhere |= shown[j]
		}
	}
	columns := make([][]object.Value, width)
	for j := range columns {
		mark := shown[j]
		if o.Decimal != 0 {
			mark = map[byte]marks{'.': point, ',': comma}[o.Decimal]
		} else if mark == 0 && anywhere != point|comma {
			mark = anywhere
		}
		for _, r := range rows {
			var v object.Value = object.String(r.field(j))
			var err error
			if !isCode[j] || r.field(j) == "" {
				v, err = o.value(r, j, mark)
			}
			if err == nil {
				err = meter.Step(1)
			}
			if err != nil {
				return nil, err
			}
			columns[j] = append(columns[j], v)
		}
		o.noteStray(rows, columns[j])
	}
	return columns, nil
}

// noteStray tells of text among numbers, which may be a unit or a number misspelt.
func (o Options) noteStray(rows []row, column []object.Value) {
	numbers, stray := 0, -1
	for i, v := range slices.Backward(column) {
		switch v.(type) {
		case object.Int, *object.BigInt, object.Float:
			numbers++
		case object.String:
			stray = i
		}
	}
	if stray >= 0 && 2*numbers > len(column) {
		o.Note(fmt.Sprintf("line %d has the string %s in a column of numbers", rows[stray].line, object.Brief(column[stray])))
	}
}

var words = map[string]object.Value{
	"": object.None, "True": object.True, "False": object.False, "TRUE": object.True, "FALSE": object.False,
}

// maxDigits keeps an int within what a cell can hold.
const maxDigits = object.MaxIntBits / 4

// value reads a field of a column that has shown some marks.
func (o Options) value(r row, j int, mark marks) (object.Value, error) {
	field := r.field(j)
	if v, ok := words[field]; ok {
		return v, nil
	}
	switch text := unmarked(field); text {
	case "inf", "+inf", "-inf", "nan", "NaN":
		f, err := strconv.ParseFloat(text, 64)
		return object.Float(f), err
	}
	m := marksOf(field)
	switch {
	case m == 0 || mark != 0 && m&mark == 0 || len(field) > maxDigits:
		return object.String(unmarked(field)), nil
	case !strings.ContainsAny(field, ".,"), mark == 0 && o.Separator != ';' && !strings.Contains(field, ","):
		mark = point
	case mark != point && mark != comma:
		return nil, textfile.AtLine(r.line, `%s can be read in two ways in this column: give decimal="." or decimal=","`, field)
	}
	plain := strings.Map(func(c rune) rune {
		switch {
		case c == '−':
			return '-'
		case c == '.' && mark == point, c == ',' && mark == comma:
			return '.'
		case strings.ContainsRune("0123456789+-eE", c):
			return c
		}
		return -1
	}, field)
	if n, ok := new(big.Int).SetString(plain, 10); ok {
		return object.MakeBigInt(n), nil
	}
	if f, err := strconv.ParseFloat(plain, 64); err == nil {
		return object.Float(f), nil
	}
	return object.String(field), nil // too large for a float
}
