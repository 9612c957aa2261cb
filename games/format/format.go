// Package format reads and writes graphs.
//
// A path's extension, in any letter case, chooses the format:
//
//	.csv .tsv .txt  an edge list: a source, a target and perhaps a player in each row
//	.dot .gv        a Graphviz digraph
//	.json           node-link data, as NetworkX has it
//	.hgame          binary, with a checksum, and perhaps a solution
//
// Writing and then reading gives the same positions and the same options, each
// in the same order. The readers also take what other programs and people
// write, and refuse what could be meant in two ways.
package format

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"hypergame/games/graph"
	"hypergame/games/solve"
	"hypergame/internal/atomicfile"
)

const hgame = ".hgame"

// A writer may leave errors of output to the buffer, which remembers them.
type writer func(ctx context.Context, w *bufio.Writer, g *graph.Graph) error

var textFormats = map[string]struct {
	read  func(ctx context.Context, text string) (*graph.Graph, error)
	write writer
}{
	".csv":  {readEdgeList, edgeListWriter(',')},
	".tsv":  {readEdgeList, edgeListWriter('\t')},
	".txt":  {readEdgeList, edgeListWriter(spaces)},
	".dot":  {readDOT, writeDOT},
	".gv":   {readDOT, writeDOT},
	".json": {readJSON, writeJSON},
}

func extension(path string) (string, error) {
	ext := strings.ToLower(filepath.Ext(path))
	if _, ok := textFormats[ext]; !ok && ext != hgame {
		return "", fmt.Errorf("%s: the name must end in .csv, .tsv, .txt, .dot, .gv, .json or .hgame", path)
	}
	return ext, nil
}

// Read returns the graph in a file. The solution is nil unless the file is a
// .hgame that holds one.
func Read(ctx context.Context, path string) (*graph.Graph, *solve.Solution, error) {
	ext, err := extension(path)
	if err != nil {
		return nil, nil, err
	}
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() { // opening a pipe could wait for ever
		return nil, nil, fmt.Errorf("%s is not a file", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, nil, err
	}
	g, s, err := read(ctx, ext, file, info.Size())
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", path, err)
	}
	return g, s, nil
}

func read(ctx context.Context, ext string, r io.Reader, size int64) (*graph.Graph, *solve.Solution, error) {
	if ext == hgame {
		return readHgame(ctx, r, size)
	}
	text, err := readText(ctx, r, size)
	if err != nil {
		return nil, nil, err
	}
	if strings.TrimSpace(text) == "" {
		return nil, nil, errors.New("the file is empty")
	}
	g, err := textFormats[ext].read(ctx, text)
	return g, nil, err
}

// Write saves a graph. If it fails, a file that was there is unchanged.
func Write(ctx context.Context, path string, g *graph.Graph) error { return save(ctx, path, g, nil) }

// WriteSolution is like [Write] for a solution together with its graph, which
// only a .hgame can hold.
func WriteSolution(ctx context.Context, path string, s *solve.Solution) error {
	if ext, _ := extension(path); ext != hgame {
		return fmt.Errorf("%s: only a .hgame file can hold a solution", path)
	}
	return save(ctx, path, s.Graph(), s)
}

func save(ctx context.Context, path string, g *graph.Graph, s *solve.Solution) error {
	ext, err := extension(path)
	if err != nil {
		return err
	}
	return atomicfile.Write(path, func(w io.Writer) error { return write(ctx, ext, w, g, s) })
}

func write(ctx context.Context, ext string, w io.Writer, g *graph.Graph, s *solve.Solution) error {
	if ext == hgame {
		return writeHgame(ctx, w, g, s)
	}
	buffer := bufio.NewWriterSize(w, 1<<16)
	if err := textFormats[ext].write(ctx, buffer, g); err != nil {
		return err
	}
	return buffer.Flush()
}

// atLine returns an error about a line of a file.
func atLine(line int, format string, args ...any) error {
	return fmt.Errorf("line %d: %w", line, fmt.Errorf(format, args...))
}
