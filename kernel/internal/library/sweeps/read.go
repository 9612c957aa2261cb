package sweeps

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"hypergame/games/job"
	"hypergame/internal/textfile"
	"hypergame/kernel/internal/cell"
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/tablefile"
)

var readText = bind.Builtin{
	Signature: "read_text(path)",
	Doc:       "The text of a file, in any usual encoding and perhaps gzipped, with `\\n` at the ends of its lines.",
	Example: `table([1, 2]).save("two.csv")
read_text("two.csv").split()
# => ['1', '2']`,
	Impl: textOf,
}

var readTable = bind.Builtin{
	Signature: "read_table(path, header=None, separator=None, decimal=None)",
	Doc: "The rows of a CSV file, as a list of dicts. Ints, floats and bools are recognised, a blank is None, and all else " +
		"is a string, as is a column of codes such as `007`. Commas, semicolons, tabs or spaces may separate the fields, and " +
		"decimals may have commas. Where the file leaves doubt, an error asks for `decimal`, or for `header`: the names of " +
		"the columns if it has none, or True.",
	Example: `table([(2, 0.5, game("-1/2"))], header=["n", "share", "value"]).save("results.csv")
read_table("results.csv")
# => [{'n': 2, 'share': 0.5, 'value': '-1/2'}]`,
	Impl: tableOf,
}

func textOf(ctx context.Context, path bind.Source) (string, error) {
	if info, err := os.Stat(string(path)); err == nil && !info.Mode().IsRegular() {
		return "", object.Errorf("OSError", "%s is not an ordinary file", path)
	}
	file, err := os.Open(string(path))
	if err != nil {
		return "", err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return "", err
	}
	text, err := textfile.Read(ctx, file, info.Size())
	if err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	return text, nil
}

func tableOptions(ctx context.Context, header object.Value, separator, decimal *string) (o tablefile.Options, err error) {
	o.HasHeader = header == object.True
	if !o.HasHeader && header != object.None {
		o.Names, err = bind.Unpack[[]string](ctx, header)
		if err != nil || len(o.Names) == 0 || len(slices.Compact(slices.Sorted(slices.Values(o.Names)))) < len(o.Names) {
			return o, object.Errorf("TypeError", "header: want True or a list of distinct names, got %s", object.Brief(header))
		}
	}
	if separator != nil {
		if len(*separator) != 1 || strings.ContainsAny(*separator, "\"\r\n\x00") {
			return o, errors.New(`separator: want one character, such as ";"`)
		}
		o.Separator = rune((*separator)[0])
	}
	if decimal != nil {
		if *decimal != "." && *decimal != "," {
			return o, errors.New(`decimal: want "." or ","`)
		}
		o.Decimal = (*decimal)[0]
	}
	return o, nil
}

func tableOf(ctx context.Context, path bind.Source, header object.Value, separator, decimal *string) (rows []object.Value, err error) {
	o, err := tableOptions(ctx, header, separator, decimal)
	if err != nil {
		return nil, err
	}
	o.Note = func(text string) { cell.From(ctx).Frontend().Print(fmt.Sprintf("note: %s: %s\n", path, text)) }
	text, err := textOf(ctx, path)
	if err != nil {
		return nil, err
	}
	names, columns, err := tablefile.Read(ctx, text, o)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	} else if names == nil {
		return nil, fmt.Errorf("%s: the file is empty", path)
	}
	if err := job.Reserve(ctx, len(columns[0]), 150+64*len(names)); err != nil {
		return nil, err
	}
	t := object.From(ctx)
	rows = []object.Value{}
	for i := range columns[0] {
		row := new(object.Dict)
		for j, name := range names {
			if err := t.Put(row, object.String(name), columns[j][i]); err != nil {
				return nil, err
			}
		}
		rows = append(rows, row)
		if t.Poll() != nil {
			return nil, context.Cause(ctx)
		}
	}
	return rows, nil
}
