package convenience

import (
	"bufio"
	"cmp"
	"context"
	"encoding/csv"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"unicode"

	"hypergame/games/job"
	"hypergame/internal/atomicfile"
	"hypergame/internal/tex"
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/object"
)

func (t *table) save(ctx context.Context, name bind.Path) error {
	path := string(name)
	switch strings.ToLower(filepath.Ext(path)) {
	case ".csv":
		return atomicfile.Write(path, func(w io.Writer) error { return t.writeCSV(ctx, w) })
	case ".tex":
		return atomicfile.Write(path, func(w io.Writer) error { return t.writeTeX(ctx, w) })
	}
	return fmt.Errorf("want a path that ends in .csv or .tex, got %q", path)
}

// lines gives write the texts of the header, if there is one, and of each row.
func (t *table) lines(ctx context.Context, text func(context.Context, object.Value) (string, error), write func(line []string, isHeader bool) error) error {
	meter := job.Start(ctx, "saving", "cells")
	line := make([]string, len(t.numeric))
	one := func(row []object.Value, isHeader bool) (err error) {
		clear(line)
		for j, v := range row {
			if line[j], err = text(ctx, v); err != nil {
				return err
			}
		}
		if err := meter.Add(len(line)); err != nil {
			return err
		}
		return write(line, isHeader)
	}
	if t.header != nil {
		if err := one(t.header, true); err != nil {
			return err
		}
	}
	for _, row := range t.rows {
		if err := one(row, false); err != nil {
			return err
		}
	}
	return nil
}

func (t *table) writeCSV(ctx context.Context, w io.Writer) error {
	out := csv.NewWriter(w)
	if err := t.lines(ctx, csvText, func(line []string, _ bool) error { return out.Write(line) }); err != nil {
		return err
	}
	out.Flush()
	return out.Error()
}

// csvText marks with an apostrophe what a spreadsheet would run as a formula. A
// plain numeral such as -2 is left, whatever its type.
func csvText(ctx context.Context, v object.Value) (string, error) {
	if v == object.None {
		return "", nil
	}
	text, err := object.Str(ctx, v)
	isNumeral := isNumber(v) && !strings.HasSuffix(text, "inf") || len(text) > 1 && text[0] == '-' && strings.Trim(text[1:], "0123456789") == ""
	if !isNumeral && (strings.IndexAny(strings.TrimLeft(text, " \n"), "=+-@") == 0 || strings.IndexAny(text, "\t\r") == 0) {
		text = "'" + text
	}
	return text, err
}

func (t *table) writeTeX(ctx context.Context, w io.Writer) error {
	var columns []byte
	for _, numeric := range t.numeric {
		columns = append(columns, 'l')
		if numeric {
			columns[len(columns)-1] = 'r'
		}
	}
	out := bufio.NewWriter(w) // it keeps its first error for Flush
	fmt.Fprintf(out, "\\begin{tabular}{%s}\n\\hline\n", cmp.Or(string(columns), "l"))
	err := t.lines(ctx, texText, func(line []string, isHeader bool) error {
		text := strings.Join(line, " & ") + ` \\`
		if strings.IndexAny(strings.TrimSpace(text), "*[") == 0 {
			text = "{}" + text // or the \\ before would take it for its own
		}
		if isHeader {
			text += "\n\\hline"
		}
		_, err := fmt.Fprintln(out, text)
		return err
	})
	if err != nil {
		return err
	}
	fmt.Fprint(out, "\\hline\n\\end{tabular}\n")
	return out.Flush()
}

func texText(ctx context.Context, v object.Value) (string, error) {
	if texer, ok := v.(object.Texer); ok && texer.TeX() != "" {
		return texer.TeX(), nil
	}
	text, err := object.Str(ctx, v)
	if isNumber(v) && strings.HasPrefix(text, "-") {
		return "$-$" + text[1:], err
	}
	return escapeTeX(text), err
}

// texEscapes covers TeX's own characters, and those that its default font prints
// wrongly or joins.
var texEscapes = map[rune]string{
	'\\': `\textbackslash{}`, '~': `\textasciitilde{}`, '^': `\textasciicircum{}`, '"': `\texttt{"}`, '`': "{}`",
	'#': `\#`, '$': `\$`, '%': `\%`, '&': `\&`, '_': `\_`, '{': `\{`, '}': `\}`,
}

// escapeTeX returns LaTeX that prints a text as it stands, on one line.
func escapeTeX(text string) string {
	var b strings.Builder
	runes := []rune(text)
	previous := ' '
	for i, r := range runes {
		if unicode.IsSpace(r) || unicode.IsControl(r) {
			r = ' '
		}
		symbol, _ := tex.Symbol(r)
		switch {
		case r == ' ' && (previous == ' ' || i == len(runes)-1):
			symbol = `\mbox{ }` // TeX drops spaces in a run, and at the ends of a cell
		case r == '-' && previous == '-':
			symbol = "{}-"
		}
		b.WriteString(cmp.Or(symbol, texEscapes[r], string(r)))
		previous = r
	}
	return b.String()
}
