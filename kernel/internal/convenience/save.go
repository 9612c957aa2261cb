package convenience

import (
	"bufio"
	"cmp"
	"context"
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
	"hypergame/kernel/internal/tablefile"
)

func (t *table) save(ctx context.Context, name bind.Path) error {
	path := string(name)
	switch strings.ToLower(filepath.Ext(path)) {
	case ".csv":
		return atomicfile.Write(path, func(w io.Writer) error { return tablefile.Write(ctx, w, t.header, t.rows, len(t.numeric)) })
	case ".tex":
		return atomicfile.Write(path, func(w io.Writer) error { return t.writeTeX(ctx, w) })
	}
	return fmt.Errorf("want a path that ends in .csv or .tex, got %q", path)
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
	if t.header != nil {
		if err := writeTeXRow(ctx, out, t.header, len(columns)); err != nil {
			return err
		}
		fmt.Fprint(out, "\\hline\n")
	}
	meter := job.Start(ctx, "saving", "cells")
	for _, row := range t.rows {
		if err := cmp.Or(writeTeXRow(ctx, out, row, len(columns)), meter.Add(len(columns))); err != nil {
			return err
		}
	}
	fmt.Fprint(out, "\\hline\n\\end{tabular}\n")
	return out.Flush()
}

func writeTeXRow(ctx context.Context, w io.Writer, row []object.Value, width int) (err error) {
	cells := make([]string, width)
	for j, v := range row {
		if cells[j], err = texText(ctx, v); err != nil {
			return err
		}
	}
	text := strings.Join(cells, " & ") + ` \\`
	if strings.IndexAny(strings.TrimSpace(text), "*[") == 0 {
		text = "{}" + text // or the \\ that ends the row above would take it for its argument
	}
	_, err = fmt.Fprintln(w, text)
	return err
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
