package stdlib

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"hypergame/games/job"
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/object"
)

var openBuiltin = impure(`open(file, mode="r", buffering=-1, encoding=None, errors=None, newline=None)`,
	"A text file in UTF-8, to read, or with the mode `\"w\"`, `\"a\"` or `\"x\"` to write.",
	"with open(\"heaps.txt\", \"w\") as f:\n    print(3, 5, file=f)\nopen(\"heaps.txt\").read()\n# => '3 5\\n'", openFile)

// A textFile has no buffer for writing: a program may rely on CPython to close a file that it
// has dropped, and nothing here would.
type textFile struct {
	name, mode string
	file       *os.File      // nil once it is closed
	reader     *bufio.Reader // nil unless it is read
	newline    *string       // nil if \r and \r\n are read as \n, "" if they only end lines, and otherwise "\n"
}

var textFileType = object.NewIteratorType("_io.TextIOWrapper")

type openOptions struct {
	Buffering                 int
	Encoding, Errors, Newline *string
}

func (o openOptions) check() error {
	switch encoding := strings.ToLower(*cmp.Or(o.Encoding, new("utf8"))); {
	case strings.NewReplacer("-", "", "_", "").Replace(encoding) != "utf8":
		return object.Errorf("NotImplementedError", "a file can only be in UTF-8 here, not %s", encoding)
	case o.Errors != nil && *o.Errors != "strict":
		return object.Errorf("NotImplementedError", `errors can only be "strict" here`)
	case o.Newline != nil && *o.Newline != "" && *o.Newline != "\n":
		return object.Errorf("NotImplementedError", `newline can only be None, "" or "\n" here`)
	}
	return nil
}

var openFlags = map[string]int{
	"r": os.O_RDONLY,
	"w": os.O_WRONLY | os.O_CREATE | os.O_TRUNC,
	"a": os.O_WRONLY | os.O_CREATE | os.O_APPEND,
	"x": os.O_WRONLY | os.O_CREATE | os.O_EXCL,
}

func openFile(ctx context.Context, given bind.Path, mode string, options openOptions) (*textFile, error) {
	flags, known := openFlags[strings.Replace(mode, "t", "", 1)]
	switch {
	case strings.ContainsAny(mode, "b+"):
		return nil, object.Errorf("NotImplementedError", `a file holds text here, and is either read or written: the mode can be "r", "w", "a" or "x"; `+
			`a library can open any file, as with pathlib.Path(name).open(%q)`, mode)
	case !known:
		return nil, fmt.Errorf(`the mode must be "r", "w", "a" or "x", got %q`, mode)
	}
	if err := options.check(); err != nil {
		return nil, err
	}
	path := string(given)
	name := object.String(given)
	if flags == os.O_RDONLY {
		if _, err := bind.Unpack[bind.Source](ctx, name); err != nil { // which tells a sweep
			return nil, err
		}
	}
	// A pipe or a device could keep an interrupt waiting.
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return nil, object.Errorf("IsADirectoryError", "%s is a folder", path)
	} else if err == nil && !info.Mode().IsRegular() && path != os.DevNull {
		return nil, object.Errorf("OSError", "%s is not an ordinary file", path)
	}
	file, err := os.OpenFile(path, flags, 0o666)
	if err != nil {
		return nil, err
	}
	f := &textFile{name: string(name), mode: mode, file: file, newline: options.Newline}
	if flags == os.O_RDONLY {
		f.reader = bufio.NewReader(file)
	}
	return f, nil
}

func (*textFile) Type() *object.Type { return textFileType }

func (f *textFile) String() string {
	return fmt.Sprintf("<_io.TextIOWrapper name=%s mode='%s' encoding='UTF-8'>", object.Brief(object.String(f.name)), f.mode)
}

func (f *textFile) methods() bind.Members {
	return bind.Members{
		{Signature: "read(size=-1)", Doc: "So many characters, or all that are left.", Impl: f.reading(false)},
		{Signature: "readline(size=-1)", Doc: "The next line with its end, or an empty string after the last.", Impl: f.reading(true)},
		{Signature: "readlines()", Doc: "The lines that are left.", Impl: func(ctx context.Context) (*object.List, error) { return object.From(ctx).NewList(f) }},
		{Signature: "write(text)", Doc: "Writes a string, and gives its length.", Impl: f.write},
		{Signature: "writelines(lines)", Doc: "Writes strings, and adds nothing between them.", Impl: f.writeLines},
		{Signature: "seek(offset)", Doc: "Goes to the start for 0, or to a place that `tell` gave.", Impl: f.seek},
		{Signature: "tell()", Doc: "The place in the file, in bytes.", Impl: f.tell},
		{Signature: "flush()", Doc: "Does nothing, as all is written at once.", Impl: func(context.Context) error { return f.requireOpen() }},
		{Signature: "close()", Doc: "Closes the file.", Impl: f.close},
		{Signature: "__enter__()", Impl: func(context.Context) (*textFile, error) { return f, f.requireOpen() }},
		{Signature: "__exit__(*exception)", Impl: func(ctx context.Context, _ object.Tuple) error { return f.close(ctx) }},
	}
}

// AttrNames implements [object.Attributer].
func (f *textFile) AttrNames() []string {
	return append(f.methods().AttrNames(), "closed", "mode", "name")
}

// Attr implements [object.Attributer].
func (f *textFile) Attr(ctx context.Context, name string) (object.Value, error) {
	switch name {
	case "closed":
		return object.Bool(f.file == nil), nil
	case "mode":
		return object.String(f.mode), nil
	case "name":
		return object.String(f.name), nil
	}
	return f.methods().Attr(ctx, name)
}

func (f *textFile) requireOpen() error {
	if f.file == nil {
		return fmt.Errorf("%s is closed", f.name)
	}
	return nil
}

// require returns an error unless the file is open for reading, or else for writing.
func (f *textFile) require(reading bool) error {
	if f.file != nil && reading != (f.reader != nil) {
		return object.Errorf("OSError", "%s was opened with the mode %q, which does not allow this", f.name, f.mode)
	}
	return f.requireOpen()
}

// Next implements [object.Iterator].
func (f *textFile) Next(t *object.Thread) (object.Value, error) {
	line, err := f.read(t, -1, true)
	if line == "" || err != nil {
		return nil, err
	}
	return object.String(line), nil
}

func (f *textFile) reading(oneLine bool) func(context.Context, *shortInt) (string, error) {
	return func(ctx context.Context, size *shortInt) (string, error) {
		return f.read(object.From(ctx), int(*cmp.Or(size, new(shortInt(-1)))), oneLine)
	}
}

// read returns at most so many characters, unless that is negative.
func (f *textFile) read(t *object.Thread, most int, oneLine bool) (string, error) {
	if err := f.require(true); err != nil {
		return "", err
	}
	var text []byte
	for ; most != 0; most-- {
		r, endsLine, err := f.readRune()
		if errors.Is(err, io.EOF) {
			break
		}
		if err == nil && len(text) > 1<<16 {
			text, err = job.Grow(t.Context(), text, utf8.UTFMax)
		}
		if err := cmp.Or(err, t.Poll()); err != nil {
			return "", err
		}
		text = utf8.AppendRune(text, r)
		if oneLine && endsLine {
			break
		}
	}
	return string(text), nil
}

func (f *textFile) readRune() (r rune, endsLine bool, err error) {
	r, size, err := f.reader.ReadRune()
	if r == utf8.RuneError && size == 1 {
		return 0, false, object.Errorf("UnicodeDecodeError", "%s is not in UTF-8", f.name)
	}
	if r != '\r' || f.newline != nil && *f.newline != "" {
		return r, r == '\n', err
	}
	next, _ := f.reader.Peek(1) // an error comes again with the next read
	beforeNewline := string(next) == "\n"
	switch {
	case f.newline != nil:
		return r, !beforeNewline, nil
	case beforeNewline:
		return f.readRune()
	}
	return '\n', true, nil
}

func (f *textFile) write(_ context.Context, text string) (int, error) {
	if err := f.require(false); err != nil {
		return 0, err
	}
	_, err := f.file.WriteString(text)
	return utf8.RuneCountInString(text), err
}

func (f *textFile) writeLines(ctx context.Context, lines object.Value) error {
	return object.From(ctx).Each(lines, func(line object.Value) error {
		text, err := bind.Unpack[string](ctx, line)
		if err == nil {
			_, err = f.write(ctx, text)
		}
		return err
	})
}

func (f *textFile) seek(_ context.Context, offset int64) (int64, error) {
	if err := f.requireOpen(); err != nil {
		return 0, err
	}
	if f.reader != nil {
		f.reader.Reset(f.file)
	}
	return f.file.Seek(offset, io.SeekStart)
}

func (f *textFile) tell(context.Context) (int64, error) {
	if err := f.requireOpen(); err != nil {
		return 0, err
	}
	if strings.Contains(f.mode, "a") {
		return f.file.Seek(0, io.SeekEnd)
	}
	offset, err := f.file.Seek(0, io.SeekCurrent)
	if f.reader != nil {
		offset -= int64(f.reader.Buffered())
	}
	return offset, err
}

func (f *textFile) close(context.Context) error {
	file := f.file
	f.file = nil
	if file == nil {
		return nil
	}
	return file.Close()
}
