package kernelspec

import (
	"crypto/sha256"
	_ "embed"
	"fmt"
	"os"
	"path/filepath"

	"hypergame/internal/atomicfile"
)

//go:embed extension.js
var extension []byte

// extensionManifest is the extension's package.json. The digest in the script's address
// keeps a browser from using an older copy.
const extensionManifest = `{
 "name": "hypergame",
 "version": "1.0.0",
 "description": "Keeps the result of interact in its cell, and connects boards to the kernel",
 "jupyterlab": {"extension": true, "_build": {"load": "extension.js?v=%x", "extension": "./extension"}}
}
`

// extensionDir returns where a JupyterLab that finds the kernel in dir looks for the extension.
func extensionDir(dir string) string { return filepath.Join(dir, "..", "..", "labextensions", Name) }

func installExtension(dir string) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(dir, "extension.js"), extension, 0o666); err != nil {
		return err
	}
	manifest := fmt.Appendf(nil, extensionManifest, sha256.Sum256(extension))
	return atomicfile.WriteFile(filepath.Join(dir, "package.json"), manifest)
}
