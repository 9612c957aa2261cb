// Package notebooks embeds the example notebooks, so that the program can write
// them out wherever it is installed.
package notebooks

import "embed"

// FS holds the notebooks, with their outputs.
//
//go:embed *.ipynb
var FS embed.FS
