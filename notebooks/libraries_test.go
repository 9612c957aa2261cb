//go:build jupyter

package notebooks

func init() { withLibraries = true }
