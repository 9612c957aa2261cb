package tablefile

import (
	"bufio"
	"cmp"
	"context"
	"io"
	"slices"
	"strings"

	"hypergame/games/job"
	"hypergame/internal/delimited"
	"hypergame/internal/textfile"
	"hypergame/kernel/internal/cell/object"
)

// Write writes rows of at most width cells as CSV, under a header unless that is nil.
//
// [Read] gives back None, bools, ints, floats and strings, and the text of any other value. If
// there is no header and it could take the first row for one, a row of empty names comes first.
func Write(ctx context.Context, w io.Writer, header []object.Value, rows [][]object.Value, width int) error {
	if width == 0 {
		return nil
	}
	head, err := headerRow(ctx, header, rows, width)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(w) // it keeps its first error for Flush
	if head.Width() > 0 {
		writeRow(out, head)
	}
	meter := job.Start(ctx, "saving", "cells")
	for _, cells := range rows {
		row, err := encodeRow(ctx, cells, width)
		if err := cmp.Or(err, meter.Add(width)); err != nil {
			return err
		}
		if isAllNone(cells) { // a blank row would be skipped
			row.Fields[0].Text = "NA"
		}
		writeRow(out, row)
	}
	return out.Flush()
}

// headerRow returns the header to write, which is blank if none is needed. It quotes the name of
// a column that has NA, or a string such as "1,3".
func headerRow(ctx context.Context, header []object.Value, rows [][]object.Value, width int) (delimited.Row, error) {
	head, err := encodeRow(ctx, header, width)
	if err != nil {
		return head, err
	}
	var first []delimited.Row
	for i, cells := range rows {
		if isAllNone(cells) {
			head.Fields[0].Quoted = true
		}
		for j, v := range cells {
			if text, ok := object.AsString(v); ok && isCommaNumeral(text) {
				head.Fields[j].Quoted = true
			}
		}
		if i < 2 && header == nil {
			row, err := encodeRow(ctx, cells, width)
			if err != nil {
				return head, err
			}
			first = append(first, row)
		}
	}
	if header == nil && head.Width() == 0 && first[0].Width() == width && looksLikeData(first[0], first[1:], false) {
		return head, nil
	}
	for j, name := range head.Fields {
		head.Fields[j].Quoted = name.Quoted || needsQuotes(name.Text, width)
	}
	return head, nil
}

func isAllNone(cells []object.Value) bool {
	return !slices.ContainsFunc(cells, func(v object.Value) bool { return v != object.None })
}

func encodeRow(ctx context.Context, cells []object.Value, width int) (delimited.Row, error) {
	row := delimited.Row{Fields: make([]delimited.Field, width)}
	for j, v := range cells {
		if v == object.None {
			continue
		}
		text, err := object.Str(ctx, v)
		if err != nil {
			return row, err
		}
		_, isString := object.AsString(v)
		isValue := !isString && text != "" && (words[text] != nil || isNumeral(text) && !isCommaNumeral(text))
		isNegative := strings.HasPrefix(text, "-") && (isDigits(text[1:]) || isValue && isNumeral(text))
		row.Fields[j] = delimited.Field{Text: text, Quoted: !isValue && needsQuotes(text, width)}
		if needsMark(text) && !isNegative {
			row.Fields[j].Text = "'" + text
		}
	}
	return row, nil
}

// writeRow does not use encoding/csv, which cannot be told to quote a field.
func writeRow(out *bufio.Writer, row delimited.Row) {
	for j, f := range row.Fields {
		if j > 0 {
			_ = out.WriteByte(',')
		}
		if f.Quoted {
			f.Text = `"` + strings.ReplaceAll(f.Text, `"`, `""`) + `"`
		}
		_, _ = out.WriteString(f.Text)
	}
	_ = out.WriteByte('\n')
}

// needsQuotes reports whether a string would be misread without quotes, in a table of some width:
// as another value, as several fields, or as a comment.
func needsQuotes(text string, width int) bool {
	return words[text] != nil || wordsOfR[text] != nil || isNumeral(text) ||
		strings.ContainsAny(text, ",;\t\"\r\n") || width == 1 && strings.ContainsAny(text, delimited.Separators) ||
		text != strings.TrimSpace(text) || strings.HasPrefix(text, textfile.ByteOrderMark) ||
		delimited.IsComment(text) || strings.HasPrefix(text, "sep=")
}

// needsMark reports whether a text is written after an apostrophe: if a spreadsheet would run it
// as a formula, or if it would seem to be such a text with its apostrophe.
func needsMark(text string) bool {
	return strings.IndexAny(strings.TrimLeft(strings.TrimLeft(text, "'"), " \r\n"), "=+-@\t") == 0
}

// unmark drops the apostrophe that Write adds.
func unmark(text string) string {
	if rest, ok := strings.CutPrefix(text, "'"); ok && needsMark(rest) {
		return rest
	}
	return text
}
