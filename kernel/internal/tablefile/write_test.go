package tablefile_test

import (
	"context"
	"encoding/csv"
	"math"
	"math/big"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/tablefile"
)

// fragments are what strings are made of: whatever means something to a reader of tables.
var fragments = []string{
	"", "1", "0", "007", "0.770", "1,3", "1,30", "1,2,3", "1 000", "1.234", "-2", "1e5", "True", "NA", "Inf", "inf", "nan", "None",
	"a", "x.o", "é∞", "{0|*}", ",", ";", "\t", "|", " ", "\n", `"`, "'", "=", "+", "-", "@", "#", "# ", "% ", "// ", "sep=;", "\uFEFF", "\u00a0",
}

func randomString(rng *rand.Rand) string {
	text := fragments[rng.IntN(len(fragments))]
	for rng.IntN(3) == 0 {
		text += fragments[rng.IntN(len(fragments))]
	}
	return text
}

var scalars = []object.Value{
	object.True, object.False, object.MakeInt(0), object.MakeInt(1), object.MakeInt(2), object.MakeInt(-1000),
	object.MakeBigInt(new(big.Int).Lsh(big.NewInt(-3), 200)), object.Float(1.234), object.Float(-0.5), object.Float(100),
	object.Float(1e-9), object.Float(1e22), object.Float(math.Inf(1)), object.Float(math.Inf(-1)), object.Float(math.NaN()),
}

// randomRows returns a few rows, with a random share of strings and of None.
func randomRows(rng *rand.Rand, width int) [][]object.Value {
	stringShare := rng.IntN(5)
	noneShare := rng.IntN(3)
	rows := make([][]object.Value, 1+rng.IntN(4))
	for i := range rows {
		for range width {
			v := scalars[rng.IntN(len(scalars))]
			if rng.IntN(4) < noneShare {
				v = object.None
			} else if rng.IntN(4) < stringShare {
				v = object.String(randomString(rng))
			}
			rows[i] = append(rows[i], v)
		}
	}
	return rows
}

// randomHeader returns distinct names. The first has a word in it, so that they cannot all be data.
func randomHeader(rng *rand.Rand, width int) (header []object.Value) {
	for len(header) < width {
		name := randomString(rng)
		if len(header) == 0 || strings.ContainsAny(name, "0123456789") {
			name += "n" + randomString(rng)
		}
		if !slices.Contains(header, object.Value(object.String(name))) {
			header = append(header, object.String(name))
		}
	}
	return header
}

func TestRoundTrip(t *testing.T) {
	rng := rand.New(rand.NewPCG(25, 1))
	inCell(t, func(ctx context.Context) {
		for i := 0; i < 6000 && !t.Failed(); i++ {
			width := 1 + rng.IntN(3)
			var header []object.Value
			if i%3 > 0 {
				header = randomHeader(rng, width)
			}
			checkRoundTrip(ctx, t, header, randomRows(rng, width))
		}
	})
}

func checkRoundTrip(ctx context.Context, t *testing.T, header []object.Value, rows [][]object.Value) {
	var file strings.Builder
	if err := tablefile.Write(ctx, &file, header, rows, len(rows[0])); err != nil {
		t.Error(err)
	}
	text := file.String()
	checkOrdinary(t, text)

	var o tablefile.Options
	if header == nil {
		if got, _, err := read(ctx, text, o); err == nil || !strings.Contains(err.Error(), "header=") {
			t.Errorf("%q has no header, but gave %s, %v", text, got, err)
		}
		o.Header = new(false)
	}
	var expected []object.Value
	for _, row := range rows {
		dict := new(object.Dict)
		for j, name := range header {
			_ = object.From(ctx).Put(dict, name, row[j])
		}
		if header == nil {
			expected = append(expected, object.Tuple(row))
		} else {
			expected = append(expected, dict)
		}
	}
	want, _ := object.Str(ctx, object.NewList(expected))
	got, notes, err := read(ctx, text, o)
	if got != want || notes != "" && !strings.Contains(notes, "in a column of numbers") {
		t.Errorf("%q\n got %s, %v, noting %q\nwant %s", text, got, err, notes, want)
	}
}

var (
	formula        = regexp.MustCompile(`^\s*[=+@-]`)
	negativeNumber = regexp.MustCompile(`^-[\d.]+$`)
)

// checkOrdinary checks that a text is strict CSV with rows of one length, and has no formula.
func checkOrdinary(t *testing.T, text string) {
	records, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	if err != nil {
		t.Errorf("%q: %v", text, err)
	}
	for _, field := range slices.Concat(records...) {
		if formula.MatchString(field) && !negativeNumber.MatchString(field) {
			t.Errorf("%q has the formula %q", text, field)
		}
	}
}
