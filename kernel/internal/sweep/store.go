package sweep

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"hypergame/games/job"
	"hypergame/internal/atomicfile"
	"hypergame/internal/edition"
	"hypergame/kernel/internal/filedigest"
	"hypergame/kernel/internal/parcel"
)

// format is the version of the folder's layout and of a worker's messages. All earlier formats can
// be read.
const format = 2

// A stamp says which format and edition a file or a message has.
type stamp struct {
	Format  int `json:"format"`
	Edition int `json:"edition"` // or 0 in format 1
}

var current = stamp{format, edition.Current}

// readable returns an error if a file with this stamp is of a later format.
func (s stamp) readable(path string) error {
	if s.Format > format {
		return fmt.Errorf("%s has the format %d, which needs a later version of hypergame", path, s.Format)
	}
	return nil
}

// A store is the folder of results for one version of a function in one edition. Each file in it is
// renamed into place and never changes, so it needs no locks, which NFS may not honour.
type store struct {
	folder  string
	seen    map[string]bool // the files of results that have been read
	damaged []string        // the paths of those that were damaged, and so ignored
	files   filedigest.Cache
}

const descriptionFile = "sweep.json"

// A description is the contents of a store's [descriptionFile].
type description struct {
	stamp
	Name     string         `json:"name,omitempty"`
	Function *parcel.Parcel `json:"function"`
}

// A batch is the contents of one file of results. The file is named after its digest, so that
// damage can be detected.
type batch struct {
	stamp
	Results []*record `json:"results"`
}

var unsafeInName = regexp.MustCompile(`[^A-Za-z0-9_]+`)

// storePrefix is how the names of all the stores of a function with this name start.
func storePrefix(name string) string {
	return fmt.Sprintf("%.40s-", unsafeInName.ReplaceAllString(name, ""))
}

// editionPrefix is how those of the current edition start.
func editionPrefix(name string) string {
	return fmt.Sprintf("%se%d-", storePrefix(name), edition.Current)
}

// openStore returns the store of a function within a folder, and creates it if necessary.
func openStore(folder, name string, function *parcel.Parcel) (*store, error) {
	folder, err := filepath.Abs(filepath.Join(folder, editionPrefix(name)+function.Digest()))
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(filepath.Join(folder, "results"), 0o777); err != nil {
		return nil, err
	}
	path := filepath.Join(folder, descriptionFile)
	_, err = os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		err = writeJSON(path, description{current, name, function})
	}
	return newStore(folder), err
}

func newStore(folder string) *store {
	return &store{folder: folder, seen: map[string]bool{}, files: filedigest.Cache{}}
}

// hasOtherEdition reports whether a folder has results of another edition, for a function
// of this name.
func hasOtherEdition(folder, name string) bool {
	entries, _ := os.ReadDir(folder) // it only leads to a note
	return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool {
		if !strings.HasPrefix(entry.Name(), storePrefix(name)) || strings.HasPrefix(entry.Name(), editionPrefix(name)) {
			return false
		}
		results, _ := os.ReadDir(filepath.Join(folder, entry.Name(), "results"))
		return len(results) > 0
	})
}

// describe reads the store's description.
func (s *store) describe() (description, error) {
	var about description
	path := filepath.Join(s.folder, descriptionFile)
	if err := readJSON(path, &about); err != nil {
		return about, err
	}
	if err := about.readable(path); err != nil {
		return about, err
	}
	if about.Function == nil {
		return about, fmt.Errorf("%s is damaged: it has no function", path)
	}
	if about.Name == "" { // as in format 1
		folder, _ := filepath.Abs(s.folder) // for "."
		about.Name, _, _ = strings.Cut(filepath.Base(folder), "-")
	}
	return about, nil
}

// newRecords returns the valid records for some items, by key, from the files that it has not read
// before. A record is valid if it is of this edition and the files that it read have not changed.
func (s *store) newRecords(ctx context.Context, items []item) (map[string]*record, error) {
	wanted := map[string]bool{}
	found := map[string]*record{}
	for _, it := range items {
		wanted[it.Key] = true
	}
	err := s.scan(ctx, func(r *record) {
		if !wanted[r.Key] || r.edition != edition.Current || !s.files.Unchanged(r.Files) {
			return
		}
		if found[r.Key] == nil || r.Fatal {
			found[r.Key] = r
		}
	})
	return found, err
}

// scan calls visit for each record in the files that it has not read before.
func (s *store) scan(ctx context.Context, visit func(*record)) error {
	entries, err := os.ReadDir(filepath.Join(s.folder, "results"))
	if err != nil && !errors.Is(err, fs.ErrNotExist) { // a copy may lack an empty folder
		return err
	}
	meter := job.Start(ctx, "reading results", "files")
	for _, entry := range entries {
		if s.seen[entry.Name()] || !strings.HasSuffix(entry.Name(), ".json") {
			continue
		}
		path := filepath.Join(s.folder, "results", entry.Name())
		text, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		if err := meter.Step(1); err != nil {
			return err
		}
		s.seen[entry.Name()] = true
		var b batch
		if entry.Name() != batchName(text) || json.Unmarshal(text, &b) != nil {
			s.damaged = append(s.damaged, path) // its items are computed again
			continue
		}
		if err := b.readable(path); err != nil {
			return err
		}
		for _, r := range b.Results {
			r.edition = max(b.Edition, 1)
			visit(r)
		}
	}
	return nil
}

// batchName returns the name of the file of results with these contents.
func batchName(text []byte) string {
	return fmt.Sprintf("%.16x.json", sha256.Sum256(text))
}

func (s *store) write(records []*record) error {
	text, err := json.Marshal(batch{current, records})
	if err != nil {
		return err
	}
	return atomicfile.WriteFile(filepath.Join(s.folder, "results", batchName(text)), text)
}

func writeJSON(path string, v any) error {
	text, err := json.Marshal(v)
	if err != nil {
		return err
	}
	return atomicfile.WriteFile(path, text)
}

func readJSON(path string, v any) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(text, v); err != nil {
		return fmt.Errorf("%s is damaged: %w", path, err)
	}
	return nil
}
