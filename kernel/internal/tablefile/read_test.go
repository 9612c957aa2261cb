package tablefile_test

import (
	"context"
	"strings"
	"testing"

	"hypergame/kernel/internal/cell"
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/celltest"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/tablefile"
)

// inCell calls f with the context of a running cell.
func inCell(t *testing.T, f func(ctx context.Context)) {
	run := bind.Builtin{Signature: "run()", Impl: func(ctx context.Context) error {
		f(ctx)
		return nil
	}}
	celltest.Run(t, cell.NewSession(bind.Topic{Builtins: []bind.Builtin{run}}), "run()")
}

// read returns the rows as Python shows them, or else the error, and the notes.
func read(ctx context.Context, text string, o tablefile.Options) (result, notes string, err error) {
	o.Note = func(note string) { notes += note }
	rows, err := tablefile.Read(ctx, text, o)
	if err == nil {
		result, err = object.Str(ctx, object.NewList(rows))
	}
	return result, notes, err
}

func TestRead(t *testing.T) {
	type options = tablefile.Options
	const plain = `[{'n': 1, 'x': 2.5}, {'n': 2, 'x': -0.5}]`
	names := options{Names: []string{"n", "x"}}
	tests := []struct {
		text    string
		options options
		want    string // or part of the error
		note    string // part of the notes; "" if there are none
	}{
		{text: "n,x\n1,2.5\n2,-0.5", want: plain},
		{text: "n;x\n1;2,5\n2;−0,5\n", want: plain},
		{text: "sep=|\nn|x\n1|2.5\n2|-.5\n", want: plain},
		{text: "n | x\n1 | 2.5\n2 | -.5\n", options: options{Separator: '|'}, want: plain},
		{text: "G|H\n{0|*}\n", want: `[{'G|H': '{0|*}'}]`, note: `separator="|"`},
		{text: "n\tx\t\n1\t2,5\t\n\t\t\n2\t-5E-1\t\n", want: plain},
		{text: " n    x\n 1  2.5\n 2 -0.5\n", want: plain},
		{text: "\"n\",\"x\"\n\"1\",\"2.5\"\n\"\",\"\"\n\"2\",\"-0.5\"\n", want: plain},
		{text: "n, x\n1, \"2,5\"\n2, \"-0,5\"\n", options: options{Decimal: ','}, want: plain},
		{text: "Results, so far\n\nn;x\n1;2,5\n2;-0,5\n", want: plain, note: "line 3 is the header"},
		{text: "Results,\n# from a, b and c\nn,x\n1,2.5\n# next\n2,-0.5\n", want: plain, note: "line 3 is the header"},
		{text: "#,b\nx;y,z\n", want: `[{'#': 'x;y', 'b': 'z'}]`},
		{text: "# run 1\nn x\n1 2.5\n# more\n2 -0.5\n", want: plain},
		{text: "1,2.5\n2,-0.5", options: names, want: plain},
		{text: "# A999999 nim values\n1 2.5\n2 -0.5", options: names, want: plain},
		{text: "1,2.5\n2,-0.5", options: options{Header: new(false)}, want: `[(1, 2.5), (2, -0.5)]`},
		{text: "n;x\n1.234;1.000,5\n1 000;2\n", want: `[{'n': 1234, 'x': 1000.5}, {'n': 1000, 'x': 2}]`},
		{text: "n,x\n\"1,234\",0.5\n", options: options{Decimal: '.'}, want: `[{'n': 1234, 'x': 0.5}]`},
		{text: "n;x\n1;1,234\n", options: options{Decimal: ','}, want: `[{'n': 1, 'x': 1.234}]`},
		{text: "name\nKayles game\n5\" nail\n", want: `[{'name': 'Kayles game'}, {'name': '5" nail'}]`},
		{text: "1,2\n3,4\n", options: options{Header: new(true)}, want: `[{'1': 3, '2': 4}]`},
		{text: "n,x\n", want: `[]`},
		{text: "n,x\n1\n", want: `[{'n': 1, 'x': None}]`, note: "line 2 is short"},
		{text: "p q\na b\n", want: `[{'p q': 'a b'}]`, note: `separator=" "`},

		// As R writes them.
		{text: "n x\n1 1 2.5\n2 2 -0.5\n", want: `[{'': 1, 'n': 1, 'x': 2.5}, {'': 2, 'n': 2, 'x': -0.5}]`},
		{text: "\"n\" \"x\"\n\"1\" 1 2.5\n\"2\" 2 -0.5\n", want: `[{'': '1', 'n': 1, 'x': 2.5}, {'': '2', 'n': 2, 'x': -0.5}]`},
		{text: "\"n\" \"x\"\n\"a\" 1 \"NA\"\n", want: `[{'': 'a', 'n': 1, 'x': 'NA'}]`},
		{text: "\"x\"\n\"1\" 5\n\"2\" 7\n", want: `[{'': '1', 'x': 5}, {'': '2', 'x': 7}]`},
		{text: "\"\",\"x\"\n\"1\",NA\n\"2\",-Inf\n", want: `[{'': '1', 'x': None}, {'': '2', 'x': -inf}]`},
		{text: "x\n0.5\nNA\n", want: `[{'x': 0.5}, {'x': 'NA'}]`, note: "read NA as None"},

		// As the first release wrote them, with no more quotes than CSV needs.
		{text: "heaps\n1\n\"1,2\"\n\"1,2,3\"\n", want: `[{'heaps': '1'}, {'heaps': '1,2'}, {'heaps': '1,2,3'}]`},
		{text: "heaps\n\"1,3\"\n\"1,30\"\n", want: `[{'heaps': '1,3'}, {'heaps': '1,30'}]`, note: `give decimal=","`},
		{text: "code,n\n007,1\n# 1,2\n100,3\n", want: `[{'code': '007', 'n': 1}, {'code': '# 1', 'n': 2}, {'code': '100', 'n': 3}]`},
		{text: "g\n{0|1}\n'-1/2\n", want: `[{'g': '{0|1}'}, {'g': '-1/2'}]`},
		{text: "# of heaps,x\n1,'-inf\n", want: `[{'# of heaps': 1, 'x': -inf}]`},

		{text: "n;x\n1;1,234\n", want: "line 2: column 'x': 1,234 can be read in two ways"},
		{text: "n;x\n1;1.234\n", want: "line 2: column 'x': 1.234 can be read in two ways"},
		{text: "n;x\n1;1,5\n2;1.5\n", want: "line 2: column 'x': 1,5 can be read in two ways"},
		{text: "n,x\n1,2,5\n2,3,5\n", want: "line 2: there are 3 fields, but 2 columns"},
		{text: "n,x\n1,2\n2,3,5\n", want: "line 3: there are 3 fields"},
		{text: "n,x\n1,\"2\n2,3\n", want: "line 2: a quote"},
		{text: "n,\"x\n", want: "line 1: a quote"},
		{text: "n,n\n1,2\n", want: `two columns have the name "n"`},
		{text: "a,1\nb,2\n", want: "line 1: this looks like data"},
		{text: "\"1\",\"2\"\n\"3\",\"4\"\n", want: "line 1: this looks like data"},
		{text: "# A999999 nim values\n0 0\n1 1\n", want: "line 2: this looks like data"},
		{text: "\n,\n", want: "the file is empty"},
	}
	inCell(t, func(ctx context.Context) {
		for _, test := range tests {
			got, notes, err := read(ctx, test.text, test.options)
			if err == nil && got != test.want || err != nil && !strings.Contains(err.Error(), test.want) {
				t.Errorf("%q: got %s, %v, want %s", test.text, got, err, test.want)
			}
			if !strings.Contains(notes, test.note) || test.note == "" && notes != "" {
				t.Errorf("%q: noted %q, want %q", test.text, notes, test.note)
			}
		}
	})
}
