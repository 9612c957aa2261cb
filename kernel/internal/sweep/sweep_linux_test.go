package sweep_test

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"hypergame/kernel/internal/cli"
	"hypergame/kernel/internal/library"
)

// The test's program is hypergame too.
func TestMain(m *testing.M) {
	if len(os.Args) > 1 && !strings.HasPrefix(os.Args[1], "-") {
		p := cli.Program{Work: library.Work, Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr}
		p.NewInterpreter = func() (cli.Interpreter, error) { return library.NewSession(), nil }
		os.Exit(p.Run(context.Background(), os.Args[1:]))
	}
	m.Run()
}

// The study's item 3 says that it has begun, and waits for the file "go".
const study = `# %% tags=["parameters"]
partition = None
# %%
%%go take
type Position int
func Moves(p Position, yield func(Position)) {
	for k := Position(1); k <= min(p, 2); k++ { yield(p - k) }
}
# %%
def exists(path):
    try:
        read_text(path)
    except FileNotFoundError:
        return False
    return True

def f(n):
    if n == 3:
        table([]).save("begun.csv")
        while not exists("go"):
            sum(range(100000))
    print(n, end=" ")
    return nim_value(take(n))

print(sweep(f, range(6), "100%a 'out'; $HOME", partition and {"partition": partition, "array": 2, "job_name": "a,b $(c)", "time": 5}))
`

const answer = "[0, 1, 2, 0, 1, 2]\n"

type run struct {
	*exec.Cmd
	log string
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func start(t *testing.T, script string, args ...string) *run {
	t.Helper()
	program, err := os.Executable()
	must(t, err)
	r := &run{Cmd: exec.CommandContext(t.Context(), program, append([]string{"run", "-"}, args...)...)}
	r.Env = append(os.Environ(), "GOMAXPROCS=2", "GORACE=atexit_sleep_ms=0")
	log, err := os.CreateTemp(t.TempDir(), "")
	must(t, err)
	defer log.Close()
	r.Stdin, r.Stdout, r.Stderr, r.log = strings.NewReader(script), log, log, log.Name()
	must(t, r.Start())
	return r
}

func (r *run) output() string {
	text, _ := os.ReadFile(r.log) // start has made it
	return string(text)
}

// says waits for the end of the run, and checks that some texts are in its output.
func (r *run) says(t *testing.T, texts ...string) string {
	t.Helper()
	_ = r.Wait() // the output tells
	for _, text := range texts {
		if !strings.Contains(r.output(), text) {
			t.Fatalf("want %q in:\n%s", text, r.output())
		}
	}
	return r.output()
}

func (r *run) awaitOutput(t *testing.T, text string) {
	t.Helper()
	defer func() {
		if t.Failed() {
			t.Log(r.output())
		}
	}()
	await(t, strconv.Quote(text), func() bool { return strings.Contains(r.output(), text) })
}

func await(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(90 * time.Second); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("waited in vain for " + what)
		}
	}
}

// awaitItem3 returns when that item has begun again, and some results are stored.
func awaitItem3(t *testing.T, results int) {
	t.Helper()
	await(t, "item 3", func() bool { return os.Remove("begun.csv") == nil })
	await(t, "the other results", func() bool {
		files, _ := filepath.Glob("*/*/results/*.json")
		count := 0
		for _, path := range files {
			text, _ := os.ReadFile(path)
			count += strings.Count(string(text), `"key"`)
		}
		return count == results
	})
}

func (r *run) workers() (pids []int) {
	lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", r.Process.Pid))
	for _, list := range lists {
		children, _ := os.ReadFile(list)
		for child := range strings.FieldsSeq(string(children)) {
			if pid, _ := strconv.Atoi(child); isWorker(pid) {
				pids = append(pids, pid)
			}
		}
	}
	return pids
}

func isWorker(pid int) bool {
	args, _ := os.ReadFile(fmt.Sprintf("/proc/%d/cmdline", pid))
	return strings.HasSuffix(string(args), "\x00worker\x00")
}

func TestOnlyTheItemInHandIsLost(t *testing.T) {
	t.Chdir(t.TempDir())
	r := start(t, study)
	awaitItem3(t, 5)
	workers := r.workers()
	must(t, r.Process.Kill())
	r.says(t)
	if len(workers) == 0 {
		t.Fatal("there were no workers")
	}
	for _, pid := range workers {
		await(t, "the end of a worker", func() bool { return !isWorker(pid) })
	}

	r = start(t, study)
	awaitItem3(t, 5)
	must(t, r.Process.Signal(os.Interrupt))
	r.says(t, "KeyboardInterrupt", "5 of 6 results are kept")

	r = start(t, study)
	for range 2 { // it gets a second try
		awaitItem3(t, 5)
		must(t, syscall.Kill(r.workers()[0], syscall.SIGKILL))
	}
	r.says(t, "the worker died: signal: killed", "item 3, 3; 5 of 6 results are kept")

	must(t, os.WriteFile("go", nil, 0o666))
	if got := start(t, study).says(t); got != "3 "+answer {
		t.Errorf("got %q", got)
	}
}

func TestTwoSweepsShareAFolder(t *testing.T) {
	t.Chdir(t.TempDir())
	const script = `print(sweep(lambda n: n * n, range(500), "out") == [n * n for n in range(500)])`
	for _, r := range []*run{start(t, script), start(t, script)} {
		r.says(t, "True")
	}
}

func TestAnItemTooLargeForItsShareRunsAlone(t *testing.T) {
	start(t, `memory_budget("200MB")
print(sweep(lambda n: len("x" * n), [1, 120_000_000]))
sweep(lambda n: len("x" * n), [1, 300_000_000])`).says(t, "[1, 120000000]", "MemoryError", "item 1, 300000000")
}
