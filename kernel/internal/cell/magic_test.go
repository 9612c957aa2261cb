package cell_test

import (
	"context"
	"regexp"
	"runtime"
	"testing"
	"time"
)

// matches is shows for a regular expression.
func (n notebook) matches(code, want string) {
	n.Helper()
	if got := n.output(code, code); !regexp.MustCompile("^" + want + "$").MatchString(got) {
		n.Errorf("%s:\n got: %s\nwant: %s", code, got, want)
	}
}

func TestTime(t *testing.T) {
	const (
		span = `[\d.e+-]+ [mμn]?s`
		wall = "Wall time: " + span + "\n"
	)
	n := newNotebook(t)
	n.matches("%time 6 * 7", wall+"42")
	n.matches("x = 1\n%time y = x + 1\nz = %time y + 1\nfor i in range(2):\n    %time z += i\nz", wall+wall+wall+wall+"4")
	n.matches("%%time\nx = 5\n%time x += 1\nx", wall+wall+"6")
	n.says("%%time\nx = 5\n1 / 0", "In[1], line 3\n    1 / 0")
	n.says("x = 5\n%time 1 / 0", "In[1], line 2\n    1 / 0\n      ^\nZeroDivisionError: division")

	n.shows("calls = []", "")
	n.matches("%timeit -n 3 -r2 own = calls.append(1)\nlen(calls)", span+" ± "+span+` per loop \(mean ± std. dev. of 2 runs, 3 loops each\)\n6`)
	n.says("own", "NameError")
	n.matches("%%timeit -n 1 -r 1 xs = calls[:2]\nif xs:\n    calls.extend(xs)", span+` ± 0 ns per loop \(mean ± std. dev. of 1 run, 1 loop each\)\n`)
	n.shows("len(calls)", "8")
	n.says("%%timeit\npass\n1 / 0", "In[1], line 3")
	n.says("%timeit -n x f()", "-n wants a number")
	n.shows("import time\nslow = cache(lambda: time.sleep(0.01))", "")
	n.matches("%timeit -r 1 slow()", `note: the first loop took .*\n.* of 1 run, 1[0,]+ loops each\)\n`)
}

func TestWhatOnlyLooksLikeAMagic(t *testing.T) {
	n := newNotebook(t)
	n.shows("k = 4\n(7\n%k), '''\n%time\n!x''', 7 \\\n%k, (1\n!= 2)", `(3, '\n%time\n!x', 3, True)`)
	n.shows("s = '''\n%who\n'''\n%matplotlib inline\ns", `'\n%who\n'`)
}

func TestOtherMagics(t *testing.T) {
	n := newNotebook(t)
	n.shows("%who", "There are no such variables.\n")
	n.write("my script.py", "a = 1\ndef f(): return a\nif __name__ == '__main__':\n    print('main')\n    raise SystemExit(0)")
	n.shows("%run 'my script.py'\nb, _c = 'b', 0\n%who\n%who int str\nf()", "main\na\tb\tf\na\tb\n1")
	n.says("%run missing.py", "FileNotFoundError")
	n.says("%run a.py 1", "%run takes one file")
	n.says("%matplotlib qt", "figures are always inline")
	n.says("%tiem f()", "UsageError: there is no line magic %tiem; did you mean time?")
	n.says("%load_ext autoreload", "there is no line magic %load_ext, only %matplotlib, %pip, %run, %time, %timeit, %who")
	n.says("def g(a):\n    %time a\ng(2)", "a magic cannot stand within a function")
}

func TestShell(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the commands are those of sh")
	}
	n := newNotebook(t)
	n.shows("k = 2\n!echo \"it's\" $k {k + 1} {{k}} '$$k' >&2\n!exit 3\n_exit_code", "it's 2 3 {k} $k\n3")
	n.shows("lines = !printf 'a b\\nc' | awk '{print $1}'\nlines, _exit_code", "(['a', 'c'], 0)")

	ctx, cancel := context.WithCancel(t.Context())
	time.AfterFunc(20*time.Millisecond, cancel)
	same(t, failure(ctx, t, n.session, "!sleep 1000 | cat").Name, "KeyboardInterrupt")
}
