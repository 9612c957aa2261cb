package nodelink

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"slices"
	"strings"

	"hypergame/games/job"
	"hypergame/internal/textfile"
)

// A decoder reads JSON one item of a list at a time, and knows its line.
type decoder struct {
	*json.Decoder
	text         string
	start        int // where the Decoder began
	line, offset int // the last place that was asked for
}

// decodeFrom returns a decoder at an offset of the text.
func decodeFrom(ctx context.Context, text string, start int) *decoder {
	// A Decoder doubles its reads while one value lasts, and a decoded value takes many times its text.
	check := func(n int) error { return cmp.Or(context.Cause(ctx), job.Reserve(ctx, n, 64)) }
	r := textfile.Watched{Reader: strings.NewReader(text[start:]), Check: check}
	d := &decoder{Decoder: json.NewDecoder(r), text: text, start: start, line: 1}
	d.UseNumber()
	return d
}

// withoutNaN replaces NaN and Infinity, which Python writes and JSON lacks, by {}. That keeps
// the offsets, and is refused if it stands for a position.
func withoutNaN(ctx context.Context, text string) (string, error) {
	if !strings.Contains(text, "NaN") && !strings.Contains(text, "Infinity") {
		return text, nil
	}
	if err := job.Reserve(ctx, len(text), 2); err != nil {
		return "", err
	}
	b := []byte(text)
	quoted := false
	for i := 0; i < len(b); i++ {
		c := b[i]
		switch {
		case c == '\\':
			i++
		case c == '"':
			quoted = !quoted
		case !quoted && (c == 'N' || c == 'I' || c == '-'):
			for _, word := range []string{"NaN", "Infinity", "-Infinity"} {
				if strings.HasPrefix(text[i:], word) {
					copy(b[i:i+len(word)], "{}       ")
				}
			}
		}
	}
	return string(b), nil
}

// here returns the line of what is read next, and moves offset to it.
func (d *decoder) here() int {
	next := len(d.text) - len(strings.TrimLeft(d.text[max(d.start+int(d.InputOffset()), d.offset):], ",: \t\n"))
	d.line += strings.Count(d.text[d.offset:next], "\n")
	d.offset = next
	return d.line
}

func (d *decoder) explain(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return errors.New("the JSON is cut short")
	}
	if _, ok := errors.AsType[*json.SyntaxError](err); ok {
		return textfile.AtLine(d.here(), "this is not valid JSON: %w", err)
	}
	return err
}

// within reads a list or an object, with next reading each item or member.
func (d *decoder) within(open json.Delim, next func() error) error {
	line := d.here()
	token, err := d.Token()
	if err == nil && token != open {
		return textfile.AtLine(line, "expected %v, as node-link data has the form %s", open, form)
	}
	for err == nil && d.More() {
		err = next()
	}
	if err == nil {
		_, err = d.Token() // it can only close what was opened
	}
	return err
}

// eachItem decodes the items of a list.
func eachItem[T any](d *decoder, visit func(line int, item T) error) error {
	return d.within('[', func() error {
		var item T
		line := d.here()
		if err := d.Decode(&item); err != nil {
			return err
		}
		return visit(line, item)
	})
}

// keyOf returns a key as an object spells it, which may be in another case.
func keyOf(members map[string]any, key string) (string, bool) {
	if _, ok := members[key]; ok {
		return key, true
	}
	for _, other := range slices.Sorted(maps.Keys(members)) {
		if strings.EqualFold(other, key) {
			return other, true
		}
	}
	return key, false
}

func lookUp(object any, key string) (value any, ok bool) {
	members, _ := object.(map[string]any)
	key, ok = keyOf(members, key)
	return members[key], ok
}
