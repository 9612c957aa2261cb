package packed

import (
	"slices"
	"testing"
)

// The tuple (True, P(-200), "\xF2\xFA", frozenset({False})), where P is a named tuple.
const (
	spelt = "\xF7\x04\xF2\xFA\x01P\xF7\x01\xF3\x8F\x03\xF6\x02\xF2\xFA\xF8\x01\xF1"
	plain = "\xF7\x04\x01\xF7\x01\xF3\x8F\x03\xF6\x02\xF2\xFA\xF8\x01\x00"
)

func TestPlainForm(t *testing.T) {
	got, rest := AppendPlain([]byte("before"), spelt+"\xF2")
	if string(got) != "before"+plain || rest != "\xF2" {
		t.Errorf("got %x and %x", got, rest)
	}
	if IsPlain(spelt) || !IsPlain(plain) || ComparePlain(spelt, plain) != 0 {
		t.Error("the two forms are told apart wrongly")
	}
}

func TestWalksSkipTheBytesOfStrings(t *testing.T) {
	if size := Size(spelt + plain); size != len(spelt) {
		t.Errorf("the size is %d", size)
	}
	if got := slices.Collect(Tokens(spelt+plain, True, Alias)); !slices.Equal(got, []string{"\xF2", "\xFA\x01P"}) {
		t.Errorf("got %x", got)
	}
}

func TestSpellingRestoresTheCode(t *testing.T) {
	if spelling := AppendSpelling(nil, []byte(plain)); spelling != nil {
		t.Errorf("a plain code has the spelling %x", spelling)
	}
	spelling := AppendSpelling(nil, []byte(spelt))
	if got := AppendWithSpelling(nil, []byte(plain), spelling); string(got) != spelt {
		t.Errorf("got %x from the spelling %x", got, spelling)
	}
}
