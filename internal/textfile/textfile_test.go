package textfile

import (
	"strings"
	"testing"
)

func TestRead(t *testing.T) {
	ascii := strings.Repeat("1,2\n", 50_000)
	for _, test := range []struct{ name, data, want, err string }{
		{name: "UTF-8 that ends in an accent", data: "café", want: "café"},
		{name: "UTF-8 with a mark", data: "\uFEFFé\r\nb\rc", want: "é\nb\nc"},
		{name: "late UTF-8", data: ascii + "λ", want: ascii + "λ"},
		{name: "a replacement character", data: "a\uFFFD", want: "a\uFFFD"},
		{name: "HTML", data: "é<meta charset=koi8-r>", want: "é<meta charset=koi8-r>"},
		{name: "Windows-1252", data: "caf\xe9;\x80 \x96 \x93\xfc\x94", want: "café;€ – “ü”"},
		{name: "late Windows-1252", data: ascii + "\xe9", want: ascii + "é"},
		{name: "UTF-16LE", data: "\xff\xfe\xe9\x00\r\x00\n\x00\x3d\xd8\x00\xde", want: "é\n😀"},
		{name: "UTF-16BE", data: "\xfe\xff\x22\x1e\x00a", want: "∞a"},
		{name: "empty"},
		{name: "a mixture", data: "é\n" + ascii + "\xe9", err: "line 50002: this is not UTF-8"},
		{name: "no character of Windows-1252", data: "\xe9\n\x81", err: "line 2: this is not UTF-8"},
		{name: "UTF-16 cut short", data: "\xff\xfea\x00b", err: "line 1: this is not UTF-8"},
		{name: "UTF-16 without a mark", data: "a\x00,\x00b\x00", err: "byte-order mark"},
		{name: "UTF-32", data: "\xff\xfe\x00\x00a\x00\x00\x00", err: "not a text file"},
	} {
		got, err := Read(t.Context(), strings.NewReader(test.data), int64(len(test.data)))
		if got != test.want || (err != nil) != (test.err != "") || err != nil && !strings.Contains(err.Error(), test.err) {
			t.Errorf("%s: got %.40q, %v", test.name, got, err)
		}
	}
}
