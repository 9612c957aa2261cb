package filedigest_test

import (
	"os"
	"testing"

	"hypergame/kernel/internal/filedigest"
)

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

func TestAFileHasItsSHA256(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "f", "abc")
	const want = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"
	if got := (filedigest.Cache{}).Of("f"); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestEveryChangeToAFolderIsNoticed(t *testing.T) {
	t.Chdir(t.TempDir())
	cache := filedigest.Cache{}
	for _, c := range []struct {
		what   string
		change func() error
	}{
		{"creating it", func() error { return os.MkdirAll("data/inner", 0o777) }},
		{"a new file", func() error { return os.WriteFile("data/inner/a", []byte("1"), 0o666) }},
		{"new contents", func() error { return os.WriteFile("data/inner/a", []byte("22"), 0o666) }},
		{"a new name", func() error { return os.Rename("data/inner/a", "data/inner/b") }},
		{"removing it", func() error { return os.RemoveAll("data") }},
	} {
		before := map[string]string{"data": cache.Of("data")}
		if !cache.Unchanged(before) {
			t.Errorf("before %s: the folder differs from itself", c.what)
		}
		if err := c.change(); err != nil {
			t.Fatal(err)
		}
		if cache.Unchanged(before) {
			t.Errorf("%s went unnoticed", c.what)
		}
	}
}

func TestADeviceCountsAsChanged(t *testing.T) {
	cache := filedigest.Cache{}
	if cache.Unchanged(map[string]string{os.DevNull: cache.Of(os.DevNull)}) {
		t.Error("the contents of a device cannot be checked")
	}
}
