package delimited

import (
	"fmt"
	"strings"
	"testing"

	"hypergame/games/job"
)

// brackets is a Literal that keeps round brackets whole.
func brackets(text string) int {
	if !strings.HasPrefix(text, "(") {
		return 0
	}
	return strings.IndexByte(text, ')') + 1
}

// show writes each row after its line: # for a comment, ! if it is broken, and fields in <> or quotes.
func show(t *testing.T, d Dialect, text string) string {
	var b strings.Builder
	for row, err := range d.Rows(t.Context(), text) {
		if err != nil {
			return b.String() + " " + err.Error()
		}
		fmt.Fprintf(&b, " %d", row.Line)
		if row.Comment {
			b.WriteString("#")
		}
		if row.Err != nil {
			b.WriteString("!")
		}
		for _, f := range row.Fields {
			if f.Quoted {
				fmt.Fprintf(&b, "%q", f.Text)
			} else {
				fmt.Fprintf(&b, "<%s>", f.Text)
			}
		}
	}
	return b.String()
}

func TestRows(t *testing.T) {
	for _, test := range []struct {
		separator  rune
		text, want string
	}{
		{',', "a , \" b\",\n\n,,\n \n\"\"\n", ` 1<a>" b"<> 5""`},
		{',', "\"a\nb\",\"c\",d\ne", ` 1"a\nb""c"<d> 3<e>`},
		{',', "(1, 2) ,(3,4),(5,6)x", ` 1<(1, 2)><(3,4)><(5,6)x>`},
		{',', "5\" nail,\"b\"\na,\"b\" \n", ` 1<5" nail>"b" 2<a>"b"`},
		{',', "\"Nim\" moves\na\n\"b\nc", ` 1! 2<a> line 3: a quote (") is not closed at the end of its field`},
		{';', "sep=;\n% a\n//\n%a\n#a;b", ` 2#<% a> 3#<//> 4<%a> 5#<#a><b>`},
		{'\t', "\ta\t\t b \n", ` 1<><a><><b>`},
		{Spaces, "  a\t (1,  2)\t\"b c\" \na # b # c\n# the \"best\", so far", ` 1<a><(1,  2)>"b c" 2<a><#><b> 3#!`},
	} {
		if got := show(t, Dialect{test.separator, brackets}, test.text); got != test.want {
			t.Errorf("%q\n got %s\nwant %s", test.text, got, test.want)
		}
	}
}

func TestSamples(t *testing.T) {
	for text, want := range map[string]rune{
		"a,b\nc,d":                            ',',
		"n;x\n1;2,5":                          ';',
		"n,x\n1,\"a\nb;c\nd;e\nf;g\nh;i\"":    ',',
		"Rome,Rome\nNew York,Rome":            ',',
		"# a, b\nn x\n1 2,5":                  Spaces,
		"Results, so far\n\nn\tx\ty\n1\t2\t3": '\t',
		"sep=:\na,b:c":                        ':',
		"\"x\"\n\"1\" 5\n\"2\" 7":             Spaces,
	} {
		if got := Samples(t.Context(), text, Dialect{})[0].Separator; got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestALongRowKeepsToTheBudget(t *testing.T) {
	text := strings.Repeat(",", 4<<20) + "a"
	ctx := job.WithBudget(t.Context(), job.InUse()+32<<20)
	var last error
	for _, err := range (Dialect{Separator: ','}).Rows(ctx, text) {
		last = err
	}
	if !job.OverBudget(last) {
		t.Errorf("got %v", last)
	}
}
