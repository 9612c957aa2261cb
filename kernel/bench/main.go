//go:build unix

// Bench measures hypergame beside its baselines, and prints a table in Markdown.
// Run it from the top of the source, on a quiet machine:
//
//	go run ./kernel/bench [-runs N] [-python PATH] [REGEXP]
//
// It needs cc, timeout and python3, and for the row "kernel" a python3 with ipykernel.
package main

import (
	"cmp"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"hypergame/games/job"
)

// A row is one piece of work, done by a script of ours and perhaps by a baseline.
type row struct {
	name     string
	script   string   // in scripts/
	fill     []string // pairs of a {{name}} in the script and its value
	rules    string   // if set, the file that fills in {{rule}}
	baseline []string // a command
	once     bool     // too long to repeat

	input func(path string, run int) error // if set, writes the script's {{file}}
}

func random(question, n, moves string) row {
	return row{
		name: fmt.Sprintf("%s, %s random positions, %s moves", question, n, moves), script: "random_graph",
		fill:     []string{"question", question, "n", numeral(n), "moves", moves},
		baseline: []string{"retrograde", "random", numeral(n), moves}, once: n == "100M",
	}
}

// numeral turns a count such as "10M" into digits.
func numeral(millions string) string { return millions[:len(millions)-1] + "000000" }

func chain(n string) row {
	return row{
		name: "solve, a chain of " + n, script: "chain", fill: []string{"n", numeral(n)},
		baseline: []string{"retrograde", "chain", numeral(n)}, once: n == "100M",
	}
}

func knight(side string) row {
	r := row{
		name:   fmt.Sprintf("explore and solve, Go rule, %s × %[1]s board", side),
		script: "knight_go", fill: []string{"n", side}, once: side != "1000",
	}
	if !r.once { // at ten times the size, Python takes minutes
		r.baseline = []string{"python3", home + "baselines/by_hand.py", side}
	}
	return r
}

func backsliding(name, question string) row {
	return row{name: "backsliding ttt..fff, " + name, script: "backsliding", fill: []string{"question", question}}
}

// sweep has the plain loop as its baseline. A million steps take about 30 ms.
func sweep(name, runs, steps string) row {
	return row{
		name: "sweep, " + name, script: "sweep", fill: []string{"runs", runs, "steps", steps},
		baseline: []string{"hypergame", "run", home + "scripts/sweep.py", "-p", "runs", runs, "-p", "steps", steps, "-p", "loop", "True"},
	}
}

// library has as its baseline the same work between two CPythons, over a pipe of multiprocessing.
func library(name, work string) row {
	return row{
		name: "a library: " + name, script: "library", fill: []string{"work", work},
		baseline: []string{"python3", home + "baselines/by_pipe.py", work},
	}
}

var rows = []row{
	random("solve", "10M", "2"), random("solve", "10M", "2.5"), random("solve", "10M", "2.72"),
	random("solve", "10M", "2.9"), random("solve", "10M", "3.1"), random("solve", "10M", "4"), chain("10M"),
	random("nim_values", "10M", "2.5"), random("nim_values", "10M", "4"),
	knight("1000"),
	{name: "hypergames(3)", script: "hypergames", fill: []string{"each", "g", "count", "len(results) == 48_568"}},
	{name: "hypergames(3) and their values", script: "hypergames", fill: []string{"each", "value(g)", "count", "len(set(results)) == 267"}},
	randomParity(4), randomParity(1000),
	{name: "solve a parity game, Friedmann's ladder of 5,000 positions", script: "ladder", baseline: []string{"retrograde", "random", "1000000", "2.5"}},
	{name: "value(domineering(5, 5))", script: "domineering"},
	{name: `misere_quotient(octal("0.35"), 10)`, script: "quotient"},
	{name: "the 1,268 dicots of day 3, in misère play", script: "question", fill: []string{"claim", `len(games_born(3, misere="dicot")) == 1268`}},
	{name: "the value of Amazons on 2 × 6", script: "amazons"},
	{name: "the atomic weight of Clobber on 3 × 4", script: "clobber"},
	{name: "the value of Fox and Geese", script: "fox", once: true},
	{name: "comparing a small game with *5000", script: "remote"},
	{name: "Domineering on 4 × 5 as one's own rule, with splits", script: "splits"},
	{name: "Domineering on 4 × 5 as one's own rule, with parts", script: "parts"},
	{name: "Domineering on 4 × 5 as one's own rule, with Parts in Go", script: "parts_go"},
	backsliding("value(g)", "value(g)"), backsliding("values(g), 560 positions", `values(g)[g.position]`),
	{name: `nim_values(octal("0.6"), 1 << 20)`, script: "octal", fill: []string{"rules", `octal("0.6")`, "published", "119235220, 302, 671288"}},
	{name: "nim_values(grundys_game, 1 << 20)", script: "octal", fill: []string{"rules", "grundys_game", "published", "67475283, 231, 763622"}},
	question("Domineering 7 × 7", `outcome(domineering(7, 7), "L") == "win"`),
	question("Domineering 8 × 8", `outcome(domineering(8, 8), "L") == "win"`),
	question("Clobber (xo)²⁵", `outcome(clobber("xo" * 25), "L") == "win"`),
	question("the nim value of Cram 5 × 7", "nim_value(cram(5, 7)) == 1"),
	searchRule("domineering"), searchRule("connect_four"),
	{name: "who wins: Connect Four 6 × 5 with an order, in 2 GB", script: "connect_four", once: true},
	{name: "scores: Pig to 100", script: "pig", fill: []string{"goal", "100"}, baseline: []string{"python3", home + "baselines/pig.py", "100"}},
	{name: "scores: Dots and Boxes 3 × 3", script: "dots", once: true},
	library("10,000 calls of a function", "calls"), library("10,000 calls of a method", "methods"), library("10,000 callbacks", "callbacks"),
	library("a million ints there", "there"), library("a million ints back", "back"),
	sweep("200 runs of 50 ms", "200", "1700000"), sweep("10,000 trivial items", "10000", "0"),

	random("solve", "100M", "2.5"), random("solve", "100M", "4"), chain("100M"), random("nim_values", "100M", "4"),
	knight("3163"),
	{name: "solve, Maharaja Nim in a box of 1000 × 1000", script: "maharaja", fill: []string{"n", "1000"}, once: true},
	{name: "solve, Maharaja Nim in a box of 10,000 × 10,000, with unmoves", script: "maharaja_unmoves", once: true},
	{name: "solve, a box of three heaps of 1,000", script: "heaps", fill: []string{"n", "1000"}, once: true},
	{name: "king and rook against king and knight", script: "krkn", once: true},
	{name: "seven long periods of octal games", script: "periods", once: true},
}

func main() {
	log.SetFlags(0)
	runs := flag.Int("runs", 5, "how often to repeat a short row; the median is shown")
	python := flag.String("python", "python3", "the CPython to hold one's own rules against")
	flag.Parse()
	chosen, err := regexp.Compile(flag.Arg(0))
	if err != nil {
		log.Fatal(err)
	}
	if err := run(chosen, *python, max(*runs, 1)); err != nil {
		log.Fatal(err)
	}
}

func run(chosen *regexp.Regexp, python string, runs int) error {
	folder, err := os.MkdirTemp("", "hypergame-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	if err := build(folder); err != nil {
		return err
	}
	fmt.Println("| work | time | peak memory | baseline | its memory | times as fast |\n| --- | --: | --: | --: | --: | --: |")
	for _, r := range rows {
		if !chosen.MatchString(r.name) {
			continue
		}
		if err := r.report(folder, runs); err != nil {
			return fmt.Errorf("%s: %w", r.name, err)
		}
	}
	if chosen.MatchString("own rules") {
		if err := ownRules(python, runs); err != nil {
			return err
		}
	}
	if chosen.MatchString("ordinary code") {
		if err := ordinaryCode(python, runs); err != nil {
			return err
		}
	}
	if chosen.MatchString("who wins: random boards") {
		if err := randomBoards(runs); err != nil {
			return err
		}
	}
	if err := inFolders(chosen, folder); err != nil {
		return err
	}
	if chosen.MatchString("kernel") {
		return latency(folder)
	}
	return nil
}

// report measures hypergame and the baseline alternately, so that any load affects both, and prints
// the row.
func (r row) report(folder string, runs int) error {
	if r.once {
		runs = 1
	}
	fill := r.fill
	if r.rules != "" {
		text, err := os.ReadFile(r.rules)
		if err != nil {
			return err
		}
		fill = []string{"rule", string(text)}
	}
	var ours, theirs []sample
	for run := range runs {
		file := filepath.Join(folder, "input")
		if r.input != nil {
			if err := r.input(file, run); err != nil {
				return err
			}
		}
		s, err := runScript(r.script, append(slices.Clip(fill), "file", file))
		if err != nil {
			return err
		}
		ours = append(ours, s)
		if r.baseline == nil {
			continue
		}
		b, err := measure(nil, r.baseline...)
		if err != nil {
			return err
		}
		if s.answer != "" && s.answer != b.answer {
			return fmt.Errorf("we found %q and the baseline %q", s.answer, b.answer)
		}
		theirs = append(theirs, b)
	}
	s := median(ours)
	fmt.Printf("| %s | %.3g s | %s |", r.name, s.seconds, job.Bytes(s.peak))
	if theirs == nil {
		fmt.Println(" | | |")
		return nil
	}
	b := median(theirs)
	fmt.Printf(" %.3g s | %s | %.3g |\n", b.seconds, job.Bytes(b.peak), b.seconds/s.seconds)
	return nil
}

func median(samples []sample) sample {
	slices.SortFunc(samples, func(a, b sample) int { return cmp.Compare(a.seconds, b.seconds) })
	return samples[len(samples)/2]
}
