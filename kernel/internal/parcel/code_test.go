package parcel

import (
	"testing"

	"hypergame/kernel/internal/cell/syntax"
)

// spell returns the spelling of the function that the first statement assigns, or that
// the first statement within it does.
func spell(t *testing.T, text string) string {
	t.Helper()
	cell, err := syntax.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	first := cell.Body[0]
	if outer, ok := first.(*syntax.If); ok {
		first = outer.Body[0]
	}
	f := first.(*syntax.Assign).X.(*syntax.Func)
	return spelling(text, int(f.Pos), int(f.End))
}

func TestSpelling(t *testing.T) {
	const (
		inside  = "def f ( x ) : \n\tif x : \n\t\tg ( ) \n\t\th ( '#' ) "
		outside = "def f ( x ) : \n\tif x : \n\t\tg ( ) \n\th ( '#' ) "
	)
	for text, want := range map[string]string{
		"def f(x):\n if x:\n  g()\n  h('#')":                                   inside,
		"def f(x):\n if x:\n  g()\n h('#')\nother = 1":                         outside,
		"def f(x): # a\r\n\r\n\tif x:\n\t\tg(\n)\n# b\n\th \\\n('#') # c\n\n":  outside,
		"if 1:\n  def f(x):\n\tif x:\n         g()\n        h('#')\n  other()": outside,
		"def f(): g(); h()\nk()":                                               "def f ( ) : g ( ) ; h ( ) ",
		"f = (lambda x: x +\n  1)":                                             "lambda x : x + 1 ",
		"f = lambda: lambda: f'{a  }'; g()":                                    "lambda : lambda : f'{a  }' ",
	} {
		if got := spell(t, text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
