//go:build !linux

package gorules

import "os"

func enlargePipe(*os.File) {}
