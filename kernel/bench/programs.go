//go:build unix

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"
)

// A program is timed from within, so that neither side's start counts.
const (
	startClock = "import time as _time\n_began = _time.perf_counter()\n"
	stopClock  = "\nprint('seconds', _time.perf_counter() - _began)\n"
)

// ordinaryCode measures each file in programs/, and then those written after the tuning, beside CPython.
func ordinaryCode(python string, runs int) error {
	for _, folder := range []string{"programs", "programs/untuned"} {
		files, err := filepath.Glob(home + folder + "/*.py")
		if err != nil {
			return err
		}
		fmt.Printf("\n| %s | CPython | hypergame | times as fast |\n| --- | --: | --: | --: |\n", folder)
		var ratios []float64
		for _, file := range files {
			theirs, ours, err := bothWays(python, file, runs)
			if err != nil {
				return fmt.Errorf("%s: %w", file, err)
			}
			ratios = append(ratios, theirs.seconds/ours.seconds)
			fmt.Printf("| %s | %.2g s | %.2g s | %.2f |\n", filepath.Base(file), theirs.seconds, ours.seconds, theirs.seconds/ours.seconds)
		}
		fmt.Printf("| geometric mean | | | %.2f |\n| the worst | | | %.2f |\n", stat.GeometricMean(ratios, nil), slices.Min(ratios))
	}
	return nil
}

// bothWays returns the median runs of a program, which must print the same in both.
func bothWays(python, file string, runs int) (theirs, ours sample, err error) {
	text, err := os.ReadFile(file)
	if err != nil {
		return theirs, ours, err
	}
	script := startClock + string(text) + stopClock
	var samples [2][]sample
	for range runs {
		for i, args := range [][]string{{python, "-"}, {"hypergame", "run", "-"}} {
			s, err := measure(strings.NewReader(script), args...)
			if err != nil {
				return theirs, ours, err
			}
			samples[i] = append(samples[i], s)
			if s.answer != samples[0][0].answer {
				return theirs, ours, fmt.Errorf("we printed %q and CPython %q", s.answer, samples[0][0].answer)
			}
		}
	}
	return median(samples[0]), median(samples[1]), nil
}
