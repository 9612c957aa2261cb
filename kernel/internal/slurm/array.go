package slurm

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// An Array is the user's options for a job array.
type Array struct {
	Tasks int // or 0 if the user has not said

	atOnce, name, clusters string
	options                []string
}

var (
	optionName = regexp.MustCompile(`^[a-z][a-z0-9-]+$`)
	indices    = regexp.MustCompile(`^(?:(?:([01])-)?([0-9]{1,7}))?(%[1-9][0-9]*)?$`)
	reserved   = strings.Fields("chdir error help output parsable quiet test-only usage version wait wrap")
)

// Set gives one of sbatch's long options, with a value or none.
func (a *Array) Set(name string, value ...string) error {
	name = strings.ReplaceAll(strings.TrimPrefix(name, "--"), "_", "-")
	text := strings.Join(value, "")
	means := func(option string) bool { return strings.HasPrefix(option, name) } // as sbatch takes abbreviations
	switch {
	case !optionName.MatchString(name):
		return fmt.Errorf(`want the long name of an option of sbatch, such as "time", got %q`, name)
	case slices.ContainsFunc(reserved, means):
		return fmt.Errorf("a sweep cannot pass on the option %s", name)
	case means("array"):
		return a.setIndices(text)
	case means("job-name"):
		a.name = strings.ReplaceAll(text, ",", "-") // at which squeue splits names
	case means("clusters"):
		a.clusters = text
	default:
		a.options = append(a.options, strings.Join(append([]string{"--" + name}, value...), "="))
	}
	return nil
}

func (a *Array) setIndices(text string) error {
	if parts := indices.FindStringSubmatch(text); parts != nil {
		a.Tasks, _ = strconv.Atoi(parts[2]) // 0 if there is none
		a.atOnce = parts[3]
		if parts[1] == "0" {
			a.Tasks++
		}
		if a.Tasks > 0 || parts[2] == "" {
			return nil
		}
	}
	return fmt.Errorf(`array: want a number of tasks, such as 100, or "100%%10" for ten at a time, got %q`, text)
}

// NewJob returns a job of so many tasks, with a name of its own.
func (a *Array) NewJob(tasks int) Job {
	return Job{
		Name:     cmp.Or(a.name, "hypergame") + "-" + strings.ToLower(rand.Text()[:10]),
		Clusters: cmp.Or(a.clusters, os.Getenv("SBATCH_CLUSTERS"), os.Getenv("SLURM_CLUSTERS")),
		Tasks:    tasks,
		Options:  a.settings(),
	}
}

// Array returns the options that a job was submitted with.
func (j Job) Array() (*Array, error) {
	a := &Array{name: j.Name[:max(strings.LastIndex(j.Name, "-"), 0)]}
	for _, option := range j.Options {
		name, value, hasValue := strings.Cut(option, "=")
		var err error
		switch {
		case name == "--array":
			err = a.setIndices(strings.TrimPrefix(value, "0"))
		case hasValue:
			err = a.Set(name, value)
		default:
			err = a.Set(name)
		}
		if err != nil {
			return nil, err
		}
	}
	return a, nil
}

// Describes reports whether a job was submitted with these options.
func (a *Array) Describes(j Job) bool { return slices.Equal(a.settings(), j.Options) }

// settings lists all that the user has asked for, other than a name.
func (a *Array) settings() []string {
	all := slices.Clone(a.options)
	if a.Tasks > 0 || a.atOnce != "" {
		all = append(all, fmt.Sprintf("--array=%d%s", a.Tasks, a.atOnce))
	}
	if a.clusters != "" {
		all = append(all, "--clusters="+a.clusters)
	}
	slices.Sort(all)
	return all
}
