package tablefile

import (
	"fmt"
	"strings"
	"testing"

	"hypergame/kernel/internal/cell/object"
)

func TestRead(t *testing.T) {
	const plain = `["n" "x"] [[1 2] [2.5 -0.5]]`
	for _, test := range []struct {
		text    string
		options Options
		want    string // or part of the error
	}{
		{text: "n,x\n1,2.5\n2,-0.5", want: plain},
		{text: "n;x\n1;2,5\n2;−0,5\n", want: plain},
		{text: "sep=|\nn|x\n1|2.5\n2|-.5\n", want: plain},
		{text: "n\tx\t\n1\t2,5\t\n\t\t\n2\t-5E-1\t\n", want: plain},
		{text: " n    x\n 1  2.5\n 2 -0.5\n", want: plain},
		{text: "n, x\n1, \"2,5\"\n2, \"-0,5\"\n", want: plain},
		{text: "Results, so far\n\nn;x\n1;2,5\n2;-0,5\n", want: plain},
		{text: "Results,\n# from a, b and c\nn,x\n1,2.5\n# next\n2,-0.5\n", want: plain},
		{text: "1,2.5\n2,-0.5", options: Options{Names: []string{"n", "x"}}, want: plain},
		{text: "n;x\n1.234;1.000,5\n1 000;2\n", want: `["n" "x"] [[1234 1000] [1000.5 2]]`},
		{text: "n,x\n\"1,234\",0.5\n", want: `["n" "x"] [[1234] [0.5]]`},
		{text: "n;x\n1;1,234\n", options: Options{Decimal: ','}, want: `["n" "x"] [[1] [1.234]]`},
		{text: "heaps,n\n\"1,2\",1\n\"1,2,3\",2\n", want: `["heaps" "n"] [['1,2' '1,2,3'] [1 2]]`},
		{text: "name\nKayles game\n5\" nail\n", want: `["name"] [['Kayles game' '5" nail']]`},
		{text: "1,2\n3,4\n", options: Options{HasHeader: true}, want: `["1" "2"] [[3] [4]]`},
		{text: "n,x\n", want: `["n" "x"] [[] []]`},
		{text: "n;x\n1;1,234\n", want: "line 2: 1,234 can be read in two ways"},
		{text: "n;x\n1;1.234\n", want: "line 2: 1.234 can be read in two ways"},
		{text: "n;x\n1;1,5\n2;1.5\n", want: "line 2: 1,5 can be read in two ways"},
		{text: "n,x\n1,2,5\n2,3,5\n", want: "line 2: there are 3 fields, but 2 columns"},
		{text: "n,x\n1,2\n2,3,5\n", want: "line 3: there are 3 fields"},
		{text: "n,x\n1,\"2\n2,3\n", want: "line 2: a quote"},
		{text: "n,n\n1,2\n", want: `two columns have the name "n"`},
		{text: "a,1\nb,2\n", want: "line 1: this looks like data"},
	} {
		test.options.Note = func(string) {}
		names, columns, err := Read(t.Context(), test.text, test.options)
		got := fmt.Sprintf("%q %v", names, reprs(columns))
		if err == nil && got != test.want || err != nil && !strings.Contains(err.Error(), test.want) {
			t.Errorf("%q: got %s, %v, want %s", test.text, got, err, test.want)
		}
	}
}

func reprs(columns [][]object.Value) [][]string {
	texts := make([][]string, len(columns))
	for j, column := range columns {
		for _, v := range column {
			texts[j] = append(texts[j], object.Brief(v))
		}
	}
	return texts
}
