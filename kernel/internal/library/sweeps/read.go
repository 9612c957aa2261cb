package sweeps

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"hypergame/internal/textfile"
	"hypergame/kernel/internal/cell"
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/tablefile"
)

var readText = bind.Builtin{
	Signature: "read_text(path)",
	Doc:       "The text of a file, in UTF-8, UTF-16 or Windows-1252 and perhaps gzipped, with `\\n` at the ends of its lines.",
	Example: `table([1, 2]).save("two.csv")
read_text("two.csv").split()
# => ['1', '2']`,
	Impl: textOf,
}

var readTable = bind.Builtin{
	Signature: "read_table(path, header=None, separator=None, decimal=None, types=None)",
	Doc: "The rows of a CSV file, as a list of dicts. Ints, floats and bools are recognised, a blank is None, and all else " +
		"is a string, as is a field in quotes or a column of codes such as `007`. So what `table(rows).save` wrote comes " +
		"back as it was. Commas, semicolons, tabs or spaces may separate the fields.\n\n" +
		"Where the file leaves doubt, an error or a note asks for `separator`, `decimal` or `header`. `header` is True if " +
		"the first row names the columns, and otherwise their names, or False to get each row as a tuple. " +
		"`types={\"code\": str}` gives a column its type, or a function such as `game` that reads its text.",
	Example: `table([(2, 0.5, game("-1/2"))], header=["n", "share", "value"]).save("results.csv")
read_table("results.csv")
# => [{'n': 2, 'share': 0.5, 'value': '-1/2'}]
read_table("results.csv", types={"n": str, "value": game})[0]["value"] < 0
# => True`,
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

func tableOptions(ctx context.Context, header object.Value, separator, decimal *string, types object.Value) (o tablefile.Options, err error) {
	switch header {
	case object.None:
	case object.True, object.False:
		o.Header = new(header == object.True)
	default:
		o.Names, err = bind.Unpack[[]string](ctx, header)
		if err != nil || len(o.Names) == 0 || len(slices.Compact(slices.Sorted(slices.Values(o.Names)))) < len(o.Names) {
			return o, object.Errorf("TypeError", "header: want True, False or a list of distinct names, got %s", object.Brief(header))
		}
	}
	if types != object.None {
		dict, ok := types.(*object.Dict)
		if !ok {
			return o, fmt.Errorf("types: %w", object.Want(`a dict such as {"code": str}`, types))
		}
		for _, kind := range dict.Entries {
			if !object.IsCallable(kind) {
				return o, fmt.Errorf("types: %w", object.Want("a type or a function for each column", kind))
			}
		}
		o.Types = dict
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

func tableOf(ctx context.Context, path bind.Source, header object.Value, separator, decimal *string, types object.Value) ([]object.Value, error) {
	o, err := tableOptions(ctx, header, separator, decimal, types)
	if err != nil {
		return nil, err
	}
	o.Note = func(text string) { cell.From(ctx).Frontend().Print(fmt.Sprintf("note: %s: %s\n", path, text)) }
	text, err := textOf(ctx, path)
	if err != nil {
		return nil, err
	}
	rows, err := tablefile.Read(ctx, text, o)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return rows, nil
}
