// Package kernelspec describes the kernel to Jupyter, and registers it.
//
// A registration is a folder that Jupyter searches. It holds kernel.json and the
// copy of the program that kernel.json names, so it depends on nothing else. Beside
// it goes a small extension for JupyterLab, which extension.js describes.
package kernelspec

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	"hypergame/internal/atomicfile"
)

// How notebooks and launchers know the kernel.
const (
	Name        = "hypergame"
	DisplayName = "Hypergame"
	Language    = "hypergame" // not "python": VS Code would run Python code in it
)

// LanguageInfo returns the language_info of a kernel_info_reply or a notebook.
// It says Python, by which editors highlight, papermill writes parameters and
// jupytext names a script.
func LanguageInfo() map[string]any {
	return map[string]any{
		"name":            "python",
		"file_extension":  ".py",
		"mimetype":        "text/x-python",
		"codemirror_mode": "python",
		"pygments_lexer":  "python",
	}
}

// Dir returns the absolute path of the kernel's folder in the environment at
// prefix, or among the user's own if prefix is empty.
func Dir(prefix string) (string, error) {
	data := filepath.Join(prefix, "share", "jupyter")
	if prefix == "" {
		var err error
		data, err = userData(runtime.GOOS)
		if err != nil {
			return "", fmt.Errorf("cannot find Jupyter's data folder (set JUPYTER_DATA_DIR): %w", err)
		}
	}
	return filepath.Abs(filepath.Join(data, "kernels", Name))
}

// userData returns the user's Jupyter data folder on an operating system.
func userData(system string) (string, error) {
	if dir := os.Getenv("JUPYTER_DATA_DIR"); dir != "" {
		return dir, nil
	}
	variable := "XDG_DATA_HOME"
	fallback := ".local/share/jupyter"
	switch system {
	case "darwin":
		variable, fallback = "", "Library/Jupyter"
	case "windows":
		variable, fallback = "APPDATA", ".jupyter/data"
	}
	if dir := os.Getenv(variable); dir != "" {
		return filepath.Join(dir, "jupyter"), nil
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, fallback), err
}

type spec struct {
	Argv          []string        `json:"argv"`
	DisplayName   string          `json:"display_name"`
	Language      string          `json:"language"`
	InterruptMode string          `json:"interrupt_mode"`
	Env           json.RawMessage `json:"env,omitempty"`
}

// Install registers a copy of program in dir, which comes from [Dir]. Kernels
// that are running carry on, and an "env" that the user gave kernel.json stays.
func Install(dir, program string) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	installed := filepath.Join(dir, Name)
	if runtime.GOOS == "windows" {
		installed += ".exe"
	}
	if err := copyProgram(installed, program); err != nil {
		return err
	}

	if err := installExtension(extensionDir(dir)); err != nil {
		return err
	}

	path := filepath.Join(dir, "kernel.json")
	var old spec
	if text, err := os.ReadFile(path); err == nil {
		_ = json.Unmarshal(text, &old) // a damaged file is simply replaced
	}
	return atomicfile.Write(path, func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", " ")
		return encoder.Encode(spec{
			Argv:          []string{installed, "kernel", "{connection_file}"},
			DisplayName:   DisplayName,
			Language:      Language,
			InterruptMode: "message",
			Env:           old.Env,
		})
	})
}

// copyProgram copies an executable under a temporary name and then renames it. A program that is
// running cannot be opened for writing, and the copy must be executable when it appears.
func copyProgram(to, from string) error {
	code, err := os.Open(from)
	if err != nil {
		return err
	}
	defer code.Close()
	staged := to + "." + rand.Text()
	defer os.Remove(staged)
	err = atomicfile.Write(staged, func(w io.Writer) error {
		_, err := io.Copy(w, code)
		return err
	})
	if err != nil {
		return err
	}
	if err := os.Chmod(staged, 0o755); err != nil {
		return err
	}
	if runtime.GOOS == "windows" {
		// There a running program can be renamed, but not replaced.
		aside := staged + ".old"
		if os.Rename(to, aside) == nil {
			defer os.Remove(aside)
		}
	}
	return os.Rename(staged, to)
}

// Uninstall removes the extension and dir, which comes from [Dir], and reports whether
// dir was there.
func Uninstall(dir string) (found bool, err error) {
	if err := os.RemoveAll(extensionDir(dir)); err != nil {
		return false, err
	}
	if _, err := os.Lstat(dir); errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	return true, os.RemoveAll(dir)
}
