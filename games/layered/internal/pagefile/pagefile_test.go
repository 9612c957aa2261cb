package pagefile

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

var contents = []string{"the first page", "and the second"}

func readAll(path string) (header string, pages []string, err error) {
	f, err := Open(path, &header)
	if err != nil {
		return "", nil, err
	}
	for i := range f.Pages {
		page, err := f.Read(i)
		if err != nil {
			return "", nil, err
		}
		pages = append(pages, string(page))
	}
	return header, pages, nil
}

func TestEveryChangeIsNoticed(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	entries := []Entry{{Count: 3, First: []byte("a")}, {Count: 4}}
	_, err := Write(context.Background(), path, "head", entries, func(i int) []byte { return []byte(contents[i]) })
	if err != nil {
		t.Fatal(err)
	}
	if header, pages, err := readAll(path); header != "head" || !slices.Equal(pages, contents) || err != nil {
		t.Fatalf("read %q and %q; %v", header, pages, err)
	}
	sound, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for i := range sound {
		flipped := slices.Clone(sound)
		flipped[i] ^= 4
		for _, damaged := range [][]byte{flipped, sound[:i], sound[i+1:]} {
			if err := os.WriteFile(path, damaged, 0o666); err != nil {
				t.Fatal(err)
			}
			if _, _, err := readAll(path); !errors.Is(err, ErrDamaged) {
				t.Fatalf("after a change at byte %d: %v", i, err)
			}
		}
	}
}

func TestAFailedWriteLeavesNothing(t *testing.T) {
	folder := t.TempDir()
	full := errors.New("no space left")
	_, err := create(context.Background(), filepath.Join(folder, "file"), nil, []Entry{{Count: 1}}, func(int) ([]byte, error) { return nil, full })
	if left, _ := os.ReadDir(folder); !errors.Is(err, full) || len(left) > 0 {
		t.Errorf("got %v, and the folder has %v", err, left)
	}
}
