//go:build unix

package e2e

import (
	"fmt"
	"os"
	"strings"
	"syscall"
	"testing"
)

// In these rules position 0 starts an endless tree. At -1 they loop, and hold
// the pipe "alive" open for as long as their process lasts.
const goRules = `%%go tree
import ("fmt"; "os")

type Position int64

func Moves(p Position, yield func(Position)) {
	if p == -1 {
		pipe, _ := os.OpenFile("alive", os.O_WRONLY, 0)
		defer pipe.Close()
		fmt.Println("looping")
		for {
		}
	}
	yield(2*p + 1)
	yield(2*p + 2)
}`

func TestInterruptKeepsVariables(t *testing.T) {
	k := newUser(t).startKernel()
	k.expect(goRules, "^$")
	k.expect("s = solve(nim(1, 2))", "^$")
	const begun = "print()\n"
	const fresh = "while True: G = random_graph(300000, 4); print(); " // a graph keeps its solution
	for _, c := range []struct{ code, stopped string }{
		{begun + "n = 0\nwhile True: n += 1", "interrupted"},
		{begun + "max(range(1 << 50))", "max: interrupted"},
		{begun + "explore(ruleset(lambda n: [n + 1])(0))", "stopped exploring after"},
		{begun + "explore(tree(0))", "stopped exploring after"},
		{"explore(tree(-1))", "stopped exploring after 0"},
		{fresh + "solve(G)", "solve: stopped"},
		{fresh + "nim_values(G)", "nim_values: stopped"},
		{begun + `nim_values(octal("0.007"), 1 << 22)`, "nim_values: stopped"},
		{begun + "value(domineering(7, 7))", "value: stopped"},
	} {
		// An interrupt can come too early, or between two calls.
		await(t, fmt.Sprintf("an interrupt that says %q", c.stopped), func() bool {
			return strings.Contains(k.interrupt(c.code), c.stopped)
		})
		k.expect("s[1, 2], n > 0", `^\('win', True\)$`)
	}
	k.expect("[g.position for g in tree(3).options]", `^\[7, 8\]$`)
}

func TestInterruptedExplorationResumes(t *testing.T) {
	k := newUser(t).startKernel()
	k.expect(`asked = {}
def moves(n):
    asked[n] = asked.get(n, 0) + 1
    if n == 1000 and asked[n] == 1:
        print("stuck")
        while True: pass
    return [n + 1] if n < 2000 else []
chain = ruleset(moves)`, "^$")
	matches(t, k.interrupt("explore(chain(0))"), "stopped exploring after 1,000 positions")
	k.expect("len(explore(chain(0))), [n for n in asked if asked[n] > 1]", `^\(2001, \[1000\]\)$`)
}

func TestNoCellEndsTheProcess(t *testing.T) {
	k := newUser(t).startKernel("HYPERGAME_MEMORY=64MB")
	k.expect("kept = nim(1, 2)", "^$")
	k.expect(goRules, "^$")
	const howFar = `^MemoryError: .*stopped (exploring )?after [1-9][\d,]+ (items|positions): .* budget of 64 MB`
	for _, c := range []struct{ code, want string }{
		{"def f(): f()\nf()", "^RecursionError: calls may nest 10,666 deep within the memory budget$"},
		{"[0] * 1000000000", "^MemoryError"},
		{"list(range(10000000000))", "^MemoryError"},
		{"1" + strings.Repeat("+1", 3_000_000), "^MemoryError: .* too long to compile"},
		{"1" + strings.Repeat("+1", 30_000), "^SyntaxError"},
		{"solve(random_graph(100000000, 4))", "^MemoryError"},
		{"x = []\nwhile True: x.append(0)", howFar},
		{"explore(ruleset(lambda n: [2 * n + 1, 2 * n + 2])(0))", howFar},
		{"explore(tree(0))", howFar},
		{"def hoard(n):\n    while True: n = [n, 1, 2, 3]\nexplore(ruleset(hoard)(0))", "^MemoryError: stopped exploring after 0 positions"},
	} {
		k.expect(c.code, c.want)
		k.expect("x = None\noutcome(kept), len([0] * 2000000)", `^\('win', 2000000\)$`) // which is half the budget
	}
}

func TestNothingOutlivesTheKernel(t *testing.T) {
	for name, end := range map[string]func(k *kernel, parent process){
		"parent killed": func(k *kernel, parent process) { must(k.t, parent.Kill()) },
		"SIGTERM":       func(k *kernel, _ process) { must(k.t, k.Signal(syscall.SIGTERM)) },
		"SIGKILL":       func(k *kernel, _ process) { must(k.t, k.Kill()) },
		"shutdown":      func(k *kernel, _ process) { k.send(k.control, "shutdown_request", map[string]any{}) },
	} {
		t.Run(name, func(t *testing.T) {
			u := newUser(t)
			parent := u.start("sleep", "600")
			k := u.startKernel(fmt.Sprint("JPY_PARENT_PID=", parent.Pid))

			// Unlike a process number, a pipe does not count a zombie as alive.
			must(t, syscall.Mkfifo(u.path("alive"), 0o600))
			pipe, err := syscall.Open(u.path("alive"), os.O_RDONLY|syscall.O_NONBLOCK|syscall.O_CLOEXEC, 0)
			must(t, err)
			defer syscall.Close(pipe)
			rulesEnded := func() bool {
				_, err := syscall.Read(pipe, make([]byte, 1))
				return err == nil // the end of the file
			}

			k.expect(goRules, "^$")
			k.begin("explore(tree(-1))")
			k.until("stream")
			if rulesEnded() {
				t.Fatal("the rules have not opened the pipe")
			}
			end(k, parent)
			await(t, "the kernel to end", func() bool { return !k.running() })
			await(t, "the rules' process to end", rulesEnded)
		})
	}
}

func TestExitEndsAScript(t *testing.T) {
	u := newUser(t)
	u.write("a.py", "print(1)\n# %%\nexit()\n# %%\nprint(2)\n")
	matches(t, u.run(program(t), "run", "a.py", "--output", "a.ipynb"), "^1\n$")
	saved, err := os.ReadFile(u.path("a.ipynb"))
	must(t, err)
	if strings.Contains(string(saved), "SystemExit") {
		t.Errorf("the notebook holds an error:\n%s", saved)
	}
}

func TestExitAsksAConsoleToLeave(t *testing.T) {
	k := newUser(t).startKernel()
	k.begin("exit")
	matches(t, strings.Join(k.shell.Receive(), " "), `"source":"ask_exit".*"status":"ok"`)
}
