//go:build unix

package main

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"hypergame/games/job"
)

// A largeGame is solved in a folder, once.
type largeGame struct {
	name, file     string
	ruleset, layer string // expressions of the file's names
	budget         string
	outcome        string // at the start, as published
	start          string // which a folder finds last, when it is read without its rules
	baseline       []string
}

var (
	connectFour = largeGame{
		name: "Connect Four 6 × 4", file: "search/connect_four.py", ruleset: "ruleset(moves)", layer: "layer",
		budget: "800MB", outcome: "lose", start: "0, 0", baseline: []string{"layers", "6", "4"},
	}
	dodgem = largeGame{
		name: "Dodgem 5 × 5", file: "large/dodgem.py", ruleset: "ruleset(moves)", layer: "layer",
		budget: "2.5GB", outcome: "draw", start: "(((0, 1), (0, 2), (0, 3), (0, 4)),) * 2",
	}
)

func largeGames() []largeGame {
	inGo := connectFour
	inGo.name += ", rule in Go"
	inGo.file = "large/connect_four_go.py"
	inGo.ruleset = "four"
	whole := dodgem
	whole.name += ", as one layer"
	whole.layer = "None"
	return []largeGame{connectFour, inGo, dodgem, whole}
}

// inFolders measures the chosen large games, each in a new subfolder.
func inFolders(chosen *regexp.Regexp, folder string) error {
	heading := "\n| in a folder | positions | time | peak memory | disk for each | to open and ask | baseline | times its time |\n" +
		"| --- | --: | --: | --: | --: | --: | --: | --: |\n"
	for _, g := range largeGames() {
		if !chosen.MatchString("in a folder: " + g.name) {
			continue
		}
		fmt.Print(heading)
		heading = ""
		if err := g.report(filepath.Join(folder, "solved")); err != nil {
			return fmt.Errorf("%s: %w", g.name, err)
		}
	}
	return nil
}

func (g largeGame) report(folder string) error {
	defer os.RemoveAll(folder)
	rule, err := os.ReadFile(home + g.file)
	if err != nil {
		return err
	}
	ours, err := runScript("folder", []string{
		"rule", string(rule), "ruleset", g.ruleset, "layer", g.layer, "budget", g.budget, "outcome", g.outcome, "file", folder,
	})
	if err != nil {
		return err
	}
	opening, err := runScript("open_folder", []string{"file", folder, "position", g.start})
	if err != nil {
		return err
	}
	size, err := sizeOf(folder)
	if err != nil {
		return err
	}
	positions, err := strconv.Atoi(strings.Fields(ours.answer)[0])
	if err != nil {
		return err
	}
	fmt.Printf("| %s | %s | %.3g s | %s | %.2f bytes | %.2g s |", g.name, job.Count(positions), ours.seconds, job.Bytes(ours.peak),
		float64(size)/float64(positions), opening.seconds)
	if g.baseline == nil {
		fmt.Println(" | |")
		return nil
	}
	theirs, err := measure(nil, g.baseline...)
	if err != nil {
		return err
	}
	if ours.answer != theirs.answer {
		return fmt.Errorf("we found %q and the baseline %q", ours.answer, theirs.answer)
	}
	fmt.Printf(" %.3g s | %.2g |\n", theirs.seconds, ours.seconds/theirs.seconds)
	return nil
}

// sizeOf returns the bytes of the files in a folder.
func sizeOf(folder string) (size int64, err error) {
	err = filepath.WalkDir(folder, func(_ string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		info, err := entry.Info()
		if err == nil {
			size += info.Size()
		}
		return err
	})
	return size, err
}
