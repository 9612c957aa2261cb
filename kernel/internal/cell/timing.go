package cell

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"gonum.org/v1/gonum/stat"

	"hypergame/games/job"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/repl"
)

// timeOnce is %time and %%time.
func (s *Session) timeOnce(args string, at repl.Cell) (object.Value, error) {
	switch {
	case args != "" && at.Code != "":
		return nil, object.Errorf("UsageError", "%%%%time takes no arguments: start the code on the next line")
	case args != "":
		at.Code = args
	}
	began := time.Now()
	value, err := s.runCell(at)
	if err == nil {
		s.Frontend().Print("Wall time: " + duration(time.Since(began).Seconds()) + "\n")
	}
	return value, err
}

// leastRun is the time in seconds that %timeit wants each run to take.
const leastRun = 0.2

// timeOften is %timeit and %%timeit. The first line of the latter has code that prepares each run.
func (s *Session) timeOften(args string, at repl.Cell) (object.Value, error) {
	loops, runs, args, err := timingOptions(args)
	if err != nil {
		return nil, err
	}
	timer, err := s.newTimer(args, at)
	if err != nil {
		return nil, err
	}
	first := 0.0 // the time of the first loop, if that ran alone
	for n := 1; loops == 0; n *= 10 {
		seconds, err := timer(n)
		if err != nil {
			return nil, err
		}
		if n == 1 {
			first = seconds
		}
		if seconds >= leastRun {
			loops = n
		}
	}
	var times []float64
	for range runs {
		seconds, err := timer(loops)
		if err != nil {
			return nil, err
		}
		times = append(times, seconds/float64(loops))
	}
	if first > 1e-3 && first > 100*slices.Min(times) {
		s.Frontend().Print("note: the first loop took " + duration(first) + ", so the others may only look up its result: use %time\n")
	}
	mean, deviation := stat.PopMeanStdDev(times, nil)
	if runs == 1 {
		deviation = 0
	}
	s.Frontend().Print(fmt.Sprintf("%s ± %s per loop (mean ± std. dev. of %s, %s each)\n",
		duration(mean), duration(deviation), counted(runs, "run"), counted(loops, "loop")))
	return object.None, nil
}

// timingOptions reads -n and -r. Without the first, loops is 0.
func timingOptions(args string) (loops, runs int, rest string, err error) {
	runs = 7
	for strings.HasPrefix(args, "-n") || strings.HasPrefix(args, "-r") {
		option := args[:2]
		var number string
		number, args = cutWord(strings.TrimSpace(args[2:]))
		n, err := strconv.Atoi(number)
		if err != nil || n < 1 {
			return 0, 0, "", object.Errorf("UsageError", "%s wants a number above 0, as in %%timeit -n 10 -r 3 f()", option)
		}
		if option == "-n" {
			loops = n
		} else {
			runs = n
		}
	}
	return loops, runs, args, nil
}

// newTimer returns a function that gives the seconds which some loops take. The code becomes
// the body of a generator, so its variables are its own and what prepares it is not timed.
func (s *Session) newTimer(line string, at repl.Cell) (func(loops int) (float64, error), error) {
	const name = "__timeit__"
	setup := line
	body := unixLines(at.Code)
	if strings.TrimSpace(body) == "" {
		setup = ""
		body = line
	}
	if body == "" {
		return nil, object.Errorf("UsageError", "%%timeit wants some code, as in %%timeit f()")
	}
	header := "def " + name + "(__loops__):\n " + setup + "\n yield\n for __loop__ in __loops__:\n"
	at.FirstLine -= strings.Count(header, "\n")
	at.Code = header + "  " + strings.ReplaceAll(body, "\n", "\n  ") + "\n" + name
	generator, err := s.exec(at, s.globals)
	s.Set(name, nil)
	if err != nil {
		return nil, err
	}
	return func(loops int) (float64, error) {
		t := s.Thread()
		steps, err := t.Call(generator, &object.Range{Stop: loops, Step: 1})
		if err == nil {
			_, err = t.Next(steps)
		}
		if err != nil {
			return 0, err
		}
		began := time.Now()
		_, err = t.Next(steps)
		return time.Since(began).Seconds(), err
	}, nil
}

// duration writes some seconds with three digits, as IPython does.
func duration(seconds float64) string {
	if seconds >= 60 {
		whole := int(math.Round(seconds))
		return fmt.Sprintf("%dmin %ds", whole/60, whole%60)
	}
	units := []string{"s", "ms", "μs", "ns"}
	for len(units) > 1 && seconds < 0.9995 {
		seconds *= 1000
		units = units[1:]
	}
	return strconv.FormatFloat(seconds, 'g', 3, 64) + " " + units[0]
}

func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return job.Count(n) + " " + noun
}
