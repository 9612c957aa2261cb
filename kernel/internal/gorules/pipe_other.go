//go:build !linux

package gorules

import "os"

func widen(*os.File) {}
