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

// An Array holds the user's options for a job array.
type Array struct {
	Tasks int // or 0 if the user has not said

	throttle string   // such as "%10", for at most ten tasks at a time, or ""
	name     string   // the prefix of the job's name, or ""
	clusters string   // the value of --clusters, or ""
	options  []string // all others, as sbatch takes them
}

var (
	optionName = regexp.MustCompile(`^[a-z][a-z0-9-]+$`)
	indices    = regexp.MustCompile(`^(?:(?:([01])-)?([0-9]{1,7}))?(%[1-9][0-9]*)?$`)
	reserved   = strings.Fields("chdir error help output parsable quiet test-only usage version wait wrap")
)

// Set sets one of sbatch's long options, with one value or none. It refuses those that a sweep must
// control itself.
func (a *Array) Set(name string, value ...string) error {
	name = strings.ReplaceAll(strings.TrimPrefix(name, "--"), "_", "-")
	text := strings.Join(value, "")
	means := func(option string) bool { return strings.HasPrefix(option, name) } // sbatch accepts abbreviations
	switch {
	case !optionName.MatchString(name):
		return fmt.Errorf(`want the long name of an option of sbatch, such as "time", got %q`, name)
	case slices.ContainsFunc(reserved, means):
		return fmt.Errorf("a sweep cannot pass on the option %s", name)
	case means("array"):
		return a.setIndices(text)
	case means("job-name"):
		a.name = strings.ReplaceAll(text, ",", "-") // squeue would split the name at a comma
	case means("clusters"):
		a.clusters = text
	default:
		a.options = append(a.options, strings.Join(append([]string{"--" + name}, value...), "="))
	}
	return nil
}

// setIndices takes the option "array": a number of tasks or a range from 0 or 1, and then
// perhaps a throttle. Only the number of tasks matters, as they are always numbered from 0.
func (a *Array) setIndices(text string) error {
	errBad := fmt.Errorf(`array: want a number of tasks, such as 100, or "100%%10" for ten at a time, got %q`, text)
	parts := indices.FindStringSubmatch(text)
	if parts == nil {
		return errBad
	}
	first, last := parts[1], parts[2]
	a.throttle = parts[3]
	a.Tasks, _ = strconv.Atoi(last) // 0 if there is only a throttle
	if first == "0" {
		a.Tasks++
	}
	if a.Tasks == 0 && last != "" {
		return errBad
	}
	return nil
}

// NewJob returns a job with this many tasks and a unique name. It does not submit it.
func (a *Array) NewJob(tasks int) Job {
	return Job{
		Name:     cmp.Or(a.name, "hypergame") + "-" + strings.ToLower(rand.Text()[:10]),
		Clusters: cmp.Or(a.clusters, os.Getenv("SBATCH_CLUSTERS"), os.Getenv("SLURM_CLUSTERS")),
		Tasks:    tasks,
		Options:  a.sortedOptions(),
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
func (a *Array) Describes(j Job) bool { return slices.Equal(a.sortedOptions(), j.Options) }

// sortedOptions lists all the options that the user has given, other than the name.
func (a *Array) sortedOptions() []string {
	all := slices.Clone(a.options)
	if a.Tasks > 0 || a.throttle != "" {
		all = append(all, fmt.Sprintf("--array=%d%s", a.Tasks, a.throttle))
	}
	if a.clusters != "" {
		all = append(all, "--clusters="+a.clusters)
	}
	slices.Sort(all)
	return all
}
