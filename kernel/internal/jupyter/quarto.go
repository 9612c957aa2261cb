package jupyter

import "strings"

// isQuartoSetup reports whether a request is one of the two cells with which Quarto sets up and
// resets IPython. Quarto injects parameters only for a language that it knows, so a document must
// declare Python, and Quarto then sends these cells too.
func (r executeRequest) isQuartoSetup() bool {
	return !r.StoreHistory && strings.Contains(r.Code, "\n%reset\n") && strings.Contains(r.Code, "kernel_deps")
}
