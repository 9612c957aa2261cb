// Package sweeptest lets a test's own program serve as the workers of its sweeps.
package sweeptest

import (
	"context"
	"io"
	"log"
	"os"
	"testing"
)

// Main is a TestMain that calls work, and runs no tests, if a sweep has started the process.
func Main(m *testing.M, work func(context.Context, []string, io.Reader, io.Writer) error) {
	if len(os.Args) >= 2 && os.Args[1] == "worker" {
		if err := work(context.Background(), os.Args[2:], os.Stdin, os.Stdout); err != nil {
			log.Fatal(err)
		}
		os.Exit(0)
	}
	// Under the race detector, each worker would otherwise sleep for a second as it exits.
	if err := os.Setenv("GORACE", "atexit_sleep_ms=0 "+os.Getenv("GORACE")); err != nil {
		log.Fatal(err)
	}
	m.Run()
}
