package sheet

import (
	"strings"
	"testing"
	"unicode"
)

func TestNoCharacterVanishes(t *testing.T) {
	for _, r := range "∞μνΦ•↑⇑≳‖±¬♔é²⁻₁Ж中😀\x00\t\u200b\u202e\u2028\ufffd" {
		for _, bold := range []bool{false, true} {
			l := label{text: string(r), font: Font{10, bold}}
			if len(l.outline().path) == 0 {
				t.Errorf("%U has no ink", r)
			}
			if named := l.typeset().runs[0].standsFor != 0 || r == 0; named != (r == '中' || r == '😀' || !unicode.IsGraphic(r)) {
				t.Errorf("%U is shown by its number: %v", r, named)
			}
		}
	}
}

func TestWrap(t *testing.T) {
	f := Font{Size: 10} // a digit is 5.56 wide, and an ellipsis 10
	for text, want := range map[string]string{
		"":                           "",
		"12345":                      "12345",
		"1234 5678":                  "1234\n5678",
		"123,4567":                   "123,\n4567",
		"1\n2":                       "1\n2",
		"1\n2\n3":                    "1\n2…",
		strings.Repeat("0", 1000000): "00000\n000…",
	} {
		if got := f.Wrap(text, 30, 2); got != want {
			t.Errorf("%.20q wraps as %q, want %q", text, got, want)
		}
	}
}
