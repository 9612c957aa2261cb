package batch

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
)

// A Console is the standard streams of a run.
type Console struct {
	Stdin          io.Reader
	Stdout, Stderr io.Writer

	// Columns returns the width of the terminal on Stderr, or 0 if there is
	// none, and so no progress line. It may be nil.
	Columns func() int

	progress int   // the width of the progress line that is showing
	midLine  bool  // whether the last line on Stdout lacks its newline
	err      error // the first from Stdout

	lines   *bufio.Reader
	reading chan inputLine // of a read that is still going
}

type inputLine struct {
	text string
	err  error
}

func (c *Console) write(text string) error {
	if text != "" && c.err == nil {
		c.showProgress("")
		_, c.err = io.WriteString(c.Stdout, text)
		c.midLine = !strings.HasSuffix(text, "\n")
	}
	return c.err
}

// showProgress overwrites the progress line. It uses only carriage returns and
// spaces, which every terminal knows, and never lets the line wrap.
func (c *Console) showProgress(line string) {
	if c.Columns == nil || c.midLine || line == "" && c.progress == 0 {
		return
	}
	room := c.Columns() - 1
	if room <= 0 {
		return
	}
	text := []rune(strings.ReplaceAll(line, "\n", " "))
	text = text[:min(len(text), room)]
	fmt.Fprintf(c.Stderr, "\r%-*s\r", min(c.progress, room), string(text))
	c.progress = len(text)
}

// readLine returns the next line of Stdin, without its end. A read cannot be
// interrupted, so it has a goroutine, which the next call takes over.
func (c *Console) readLine(ctx context.Context) (string, error) {
	if c.lines == nil {
		c.lines = bufio.NewReader(c.Stdin)
	}
	if c.reading == nil {
		c.reading = make(chan inputLine, 1)
		go func(done chan<- inputLine) {
			text, err := c.lines.ReadString('\n')
			done <- inputLine{text, err}
		}(c.reading)
	}
	select {
	case line := <-c.reading:
		c.reading = nil
		switch {
		case line.text != "":
			return strings.TrimSuffix(unixLines(line.text), "\n"), nil
		case errors.Is(line.err, io.EOF):
			return "", errors.New("standard input has ended")
		}
		return "", line.err
	case <-ctx.Done():
		return "", context.Cause(ctx)
	}
}
