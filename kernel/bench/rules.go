//go:build unix

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"hypergame/games/job"
	"hypergame/kernel/internal/library/rules"
)

// explorer ends a file of rules, and prints what by_rule.py does.
const explorer = `
R = ruleset(%s)
began = clock()
s = solve(explore(R(start)))
took = clock() - began
print(len(s), len(s.win), len(s.lose), took)
`

// settings are the ways to run a rule: as it comes, without machine code, and interpreted.
var settings = [...][]string{
	{rules.InterpretVariable + "=", rules.PortableVariable + "="},
	{rules.InterpretVariable + "=", rules.PortableVariable + "=1"},
	{rules.InterpretVariable + "=1"},
}

// ownRules measures each file in rules/ and its subfolders beside CPython. Those in untuned/ were written after all tuning.
func ownRules(python string, runs int) error {
	version, err := command(python, "--version").Output()
	if err != nil {
		return fmt.Errorf("%s: %w", python, err)
	}
	fmt.Printf("\n| rule | %s | its memory | hypergame | memory | times as fast | without machine code | interpreted |\n", strings.TrimSpace(string(version)))
	fmt.Println("| --- | --: | --: | --: | --: | --: | --: | --: |")
	for _, folder := range []string{"rules", "rules/more", "rules/records", "rules/untuned"} {
		if err := rulesIn(folder, python, runs); err != nil {
			return err
		}
	}
	return nil
}

func rulesIn(folder, python string, runs int) error {
	files, err := filepath.Glob(home + folder + "/*.py")
	if err != nil {
		return err
	}
	var speeds [len(settings)][]float64
	var memory []float64
	for _, file := range files {
		theirs, ours, err := allWays(python, file, runs)
		if err != nil {
			return fmt.Errorf("%s: %w", file, err)
		}
		memory = append(memory, float64(ours[0].peak)/float64(theirs.peak))
		fmt.Printf("| %s | %.3g s | %s | %.2g s | %s |", strings.TrimSuffix(filepath.Base(file), ".py"),
			theirs.seconds, job.Bytes(theirs.peak), ours[0].seconds, job.Bytes(ours[0].peak))
		for i, s := range ours {
			speeds[i] = append(speeds[i], theirs.seconds/s.seconds)
			fmt.Printf(" %.*f |", 1+i/2, theirs.seconds/s.seconds)
		}
		fmt.Println()
	}
	mean := func(ratios []float64) float64 { return stat.GeometricMean(ratios, nil) }
	fmt.Printf("| geometric mean of %s | | | | %.2f of it | %.1f | %.1f | %.2f |\n", folder, mean(memory), mean(speeds[0]), mean(speeds[1]), mean(speeds[2]))
	return nil
}

// allWays returns the median runs of a file: in CPython, and with each of the settings.
func allWays(python, file string, runs int) (theirs sample, ours []sample, err error) {
	text, err := os.ReadFile(file)
	if err != nil {
		return theirs, nil, err
	}
	baseline, arguments := "by_rule.py", "moves"
	if strings.Contains(string(text), "\nleft, right =") {
		baseline = "by_pair.py"
		arguments = "left=left, right=right"
	}
	if strings.Contains(string(text), "\ndef canonical") {
		arguments += ", canonical=canonical"
	}
	commands := [][]string{{python, home + "baselines/" + baseline, file}}
	for _, setting := range settings {
		commands = append(commands, slices.Concat([]string{"env"}, setting, []string{"hypergame", "run", "-"}))
	}
	samples := make([][]sample, len(commands))
	for range runs {
		for i, args := range commands {
			s, err := measure(strings.NewReader(string(text)+fmt.Sprintf(explorer, arguments)), args...)
			if err != nil {
				return theirs, nil, err
			}
			samples[i] = append(samples[i], s)
			if s.answer != samples[0][0].answer {
				return theirs, nil, fmt.Errorf("we found %q and the baseline %q", s.answer, samples[0][0].answer)
			}
		}
	}
	for _, all := range samples[1:] {
		ours = append(ours, median(all))
	}
	return median(samples[0]), ours, nil
}
