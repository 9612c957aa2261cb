package layered

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"hypergame/games/layered/internal/pagefile"
	"hypergame/internal/edition"
)

// format is the version of the layout of a folder.
const format = 1

// The names in a folder, and the ends of those in its subfolder.
const (
	gameFile     = "game.hglayers"
	summaryFile  = "summary.hglayers"
	layersFolder = "layers"

	seedsEnd     = ".seeds"
	positionsEnd = ".positions"
	depthsEnd    = ".depths"
)

// ErrDamaged is in the error about a file that is missing or damaged. [Solver.Run] makes it again.
var ErrDamaged = pagefile.ErrDamaged

// An identity says whose files are whose. Every file has it in its header.
type identity struct {
	Format  int    `json:"format"`
	Edition int    `json:"edition"`
	Game    string `json:"game"`
	Misere  bool   `json:"misere"`
}

// A header is that of any file. Each kind fills in the fields that it needs.
type header struct {
	identity
	Name string `json:"name"` // of the file, so that one cannot stand for another

	// Of positions.
	Next  []Layer `json:"next,omitempty"`  // the later layers that moves lead to
	Inner int     `json:"inner,omitempty"` // 0 if no move stays in the layer; else all its moves, as a bound on those that do

	// Of depths.
	Tally *tally `json:"tally,omitempty"`

	// Of the summary.
	Layers []layerSummary `json:"layers,omitempty"`
}

// A folder holds the files of one game.
type folder struct {
	path string
	identity
}

func newFolder(path string, g Game) folder {
	return folder{path, identity{Format: format, Edition: edition.Current, Game: g.Digest, Misere: g.Misere}}
}

// IsFolder reports whether a folder holds a game, solved or not.
func IsFolder(path string) bool {
	for _, name := range []string{gameFile, summaryFile} {
		if _, err := os.Stat(filepath.Join(path, name)); err == nil {
			return true
		}
	}
	return false
}

func seedsName(target, source Layer) string {
	return layersFolder + "/" + target.name() + ".from." + source.name() + seedsEnd
}

func positionsName(l Layer) string { return layersFolder + "/" + l.name() + positionsEnd }

func depthsName(l Layer) string { return layersFolder + "/" + l.name() + depthsEnd }

func (f folder) pathOf(name string) string { return filepath.Join(f.path, filepath.FromSlash(name)) }

// header returns the header of a new file.
func (f folder) header(name string) header { return header{identity: f.identity, Name: name} }

// open reads the index and the header of a file.
func (f folder) open(name string) (*pagefile.File, header, error) {
	var h header
	file, err := pagefile.Open(f.pathOf(name), &h)
	if err != nil {
		return nil, h, err
	}
	if h.identity != f.identity || h.Name != name {
		return nil, h, file.Damaged()
	}
	return file, h, nil
}

func (f folder) has(name string) bool {
	_, err := os.Stat(f.pathOf(name))
	return err == nil
}

// writeHeader writes a file that has no pages.
func (f folder) writeHeader(ctx context.Context, h header) error {
	_, err := pagefile.Write(ctx, f.pathOf(h.Name), h, nil, nil)
	return err
}

// claim makes the folder that of its game. If it is another's, that is an error, and nothing is touched.
func (f folder) claim(ctx context.Context) error {
	owner, from, err := findOwner(f.path)
	if err != nil {
		return err
	}
	if from != "" && owner != f.identity {
		return f.refuse(owner)
	}
	if err := os.MkdirAll(f.pathOf(layersFolder), 0o777); err != nil || from == gameFile {
		return err
	}
	return f.writeHeader(ctx, f.header(gameFile))
}

func (f folder) refuse(owner identity) error {
	var what string
	switch {
	case owner.Format != f.Format:
		what = fmt.Sprintf("is in format %d, and this release of hypergame knows format %d", owner.Format, f.Format)
	case owner.Edition != f.Edition:
		what = "was made by another release of hypergame, whose answers may differ"
	case owner.Misere && !f.Misere:
		what = "holds a game in misère play"
	case owner.Misere != f.Misere:
		what = "holds a game in normal play"
	default:
		what = "holds a game with other rules, another start or other layers"
	}
	return fmt.Errorf("the folder %s %s. It has been left as it is: give another folder, or delete that one", f.path, what)
}

// findOwner returns the identity of the first sound file in a folder, and the name of that file,
// which is "" if there is none.
func findOwner(path string) (owner identity, from string, err error) {
	first := func(names ...string) {
		for _, name := range names {
			if from != "" || err != nil {
				return
			}
			var h header
			_, err = pagefile.Open(filepath.Join(path, name), &h)
			if err == nil {
				owner, from = h.identity, name
			} else if errors.Is(err, ErrDamaged) {
				err = nil
			}
		}
	}
	first(gameFile, summaryFile)
	if from != "" || err != nil {
		return owner, from, err
	}
	names, err := folder{path: path}.list(seedsEnd, positionsEnd, depthsEnd)
	first(names...)
	return owner, from, err
}

// list returns the names of the layers' files that have one of some ends.
func (f folder) list(ends ...string) (names []string, err error) {
	entries, err := os.ReadDir(f.pathOf(layersFolder))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for _, entry := range entries {
		for _, end := range ends {
			if strings.HasSuffix(entry.Name(), end) {
				names = append(names, layersFolder+"/"+entry.Name())
			}
		}
	}
	return names, err
}

// remove removes some files, unless another process has, and returns the bytes that are freed.
func (f folder) remove(names ...string) (freed int64, err error) {
	for _, name := range names {
		info, err := os.Stat(f.pathOf(name))
		if err == nil {
			freed += info.Size()
			err = os.Remove(f.pathOf(name))
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return freed, err
		}
	}
	return freed, nil
}

// removeDamaged reads every file of the layers, and removes those that are damaged. It returns the bytes of the rest.
func (f folder) removeDamaged(step func(positions int) error) (size int64, err error) {
	names, err := f.list(seedsEnd, positionsEnd, depthsEnd)
	if err != nil {
		return 0, err
	}
	for _, name := range names {
		file, _, err := f.open(name)
		if err == nil {
			err = file.Check(step)
		}
		switch {
		case err == nil:
			size += file.Size
		case errors.Is(err, ErrDamaged):
			_, err = f.remove(name)
		}
		if err != nil {
			return 0, err
		}
	}
	return size, nil
}
