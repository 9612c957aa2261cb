package kernelspec

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestUserData(t *testing.T) {
	for _, test := range []struct{ system, variable, want string }{
		{"linux", "", "home/.local/share/jupyter"},
		{"linux", "XDG_DATA_HOME", "set/jupyter"},
		{"linux", "JUPYTER_DATA_DIR", "set"},
		{"darwin", "XDG_DATA_HOME", "home/Library/Jupyter"},
		{"darwin", "JUPYTER_DATA_DIR", "set"},
		{"windows", "APPDATA", "set/jupyter"},
	} {
		for name, value := range map[string]string{"HOME": "home", "USERPROFILE": "home", "XDG_DATA_HOME": "", "JUPYTER_DATA_DIR": "", "APPDATA": ""} {
			if name == test.variable {
				value = "set"
			}
			t.Setenv(name, value)
		}
		if got, err := userData(test.system); filepath.ToSlash(got) != test.want || err != nil {
			t.Errorf("%+v: got %q, %v", test, got, err)
		}
	}
}

func TestInstall(t *testing.T) {
	root := t.TempDir()
	t.Chdir(root)
	dir, err := Dir("my env")
	must(t, err)
	if want := filepath.Join(root, "my env/share/jupyter/kernels/hypergame"); dir != want {
		t.Fatalf("Dir gave %s, want %s", dir, want)
	}
	path := filepath.Join(dir, "kernel.json")

	install := func(code string, env any) {
		t.Helper()
		must(t, os.WriteFile("program", []byte(code), 0o600))
		must(t, Install(dir, "program"))
		must(t, os.Remove("program"))

		entries, err := os.ReadDir(dir)
		must(t, err)
		if len(entries) != 2 {
			t.Fatalf("the folder holds %v", entries)
		}
		program := filepath.Join(dir, entries[0].Name())
		if got, _ := os.ReadFile(program); string(got) != code {
			t.Errorf("the program is %q, want %q", got, code)
		}
		want := map[string]any{
			"argv":         []any{program, "kernel", "{connection_file}"},
			"display_name": "Hypergame", "language": "hypergame", "interrupt_mode": "message",
		}
		if env != nil {
			want["env"] = env
		}
		text, err := os.ReadFile(path)
		must(t, err)
		var got map[string]any
		must(t, json.Unmarshal(text, &got))
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("kernel.json (-want +got):\n%s", diff)
		}
	}
	install("first", nil)
	must(t, os.WriteFile(path, []byte(`{"argv": ["gone"], "env": {"A": "b"}}`), 0o600))
	install("second", map[string]any{"A": "b"})
	must(t, os.WriteFile(path, []byte(`{"argv": [`), 0o600))
	install("third", nil)

	const manifest = "my env/share/jupyter/labextensions/hypergame/package.json"
	text, err := os.ReadFile(manifest)
	if err != nil || !json.Valid(text) {
		t.Errorf("the extension's manifest is %q, %v", text, err)
	}

	for _, want := range []bool{true, false} {
		if found, err := Uninstall(dir); found != want || err != nil {
			t.Errorf("Uninstall gave %v, %v, want %v", found, err, want)
		}
	}
	if _, err := os.Stat(filepath.Dir(manifest)); err == nil {
		t.Error("Uninstall has left the extension")
	}
}
