package gorules

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"
	"time"

	"hypergame/games/graph"
	"hypergame/games/job"
)

// The position says how to misbehave.
const unruly = `import ("fmt"; "io"; "log"; "net"; "os"; "runtime")
type Position int
var _, _ = fmt.Println("hello")
var hoard [][]byte
func deeper(n int) int { return deeper(n+1) + 1 }
func Moves(p Position, yield func(Position)) {
	switch p {
	case 1:
		fmt.Print("a \xff")
		println("b")
		log.SetFlags(0)
		log.Print("panic: not really")
		io.ReadAll(os.Stdin)
	case 2:
		fmt.Print("before")
		hoard[p] = nil
	case 3:
		os.Exit(3)
	case 4:
		deeper(0)
	case 5:
		runtime.Goexit()
	case 6:
		for { yield(p) }
	case 7:
		for { hoard = append(hoard, make([]byte, 1<<12)) }
	case 8:
		for range 100000 { fmt.Println("flood") }
	case 9:
		if address := os.Getenv("` + kernelRole + `"); address != "" {
			line, _ := net.Dial("tcp", address)
			defer line.Close()
		}
		fmt.Println("looping")
		for {}
	}
	yield(p - 1)
}`

func TestMisbehaviourHarmsNothing(t *testing.T) {
	r := compile(t, unruly)
	var printed strings.Builder
	r.Print = func(text string) { printed.WriteString(text) }
	for _, c := range []struct {
		p             int64
		want, printed string
	}{
		{1, "[0]", "hello\na \uFFFDb\npanic: not really\n"},
		{2, "  In[3], line 17, in Moves\n    hoard[p] = nil\nPanic: Moves of 2 in race: runtime error: index out of range [2]", "before"},
		{3, "Moves of 3 in race: the rules ended their process (exit status 3)", ""},
		{4, "in deeper\n    func deeper(n int) int { return deeper(n+1) + 1 }\nPanic: Moves of 4 in race: stack overflow", ""},
		{5, "runtime.Goexit", ""},
		{6, "Moves of 6 in race yields too many options", ""},
		{7, "race takes too much memory", ""},
		{8, "[7]", strings.Repeat("flood\n", maxPrinted)[:maxPrinted] + cutNotice},
	} {
		ctx, cancel := context.WithCancel(t.Context())
		if c.p == 6 || c.p == 7 {
			ctx = job.WithBudget(ctx, job.InUse()+20e6)
		}
		expect(t, options(ctx, r, graph.Left, graph.Int(c.p)), c.want)
		cancel()
		if printed.String() != c.printed {
			t.Errorf("%d printed %.200q, want %.200q", c.p, printed.String(), c.printed)
		}
		expect(t, options(t.Context(), r, graph.Left, graph.Int(20)), "[19]")
		printed.Reset()
	}
	err := r.Moves(t.Context(), graph.Left, []graph.Position{graph.Int(20), graph.Int(2), graph.Int(21)}, new(graph.Options))
	expect(t, describe(err), "Moves of 2 in")
}

func awaitEnd(t *testing.T, p *process) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !p.ended(); time.Sleep(time.Millisecond) {
		runtime.GC()
		if time.Now().After(deadline) {
			t.Fatal("the process lives on")
		}
	}
}

func TestInterruptEndsALoop(t *testing.T) {
	r := compile(t, unruly)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	r.Print = func(text string) {
		if strings.Contains(text, "looping") {
			cancel()
		}
	}
	p := r.process
	if _, err := graph.OptionsOf(ctx, r, graph.Left, graph.Int(9)); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	awaitEnd(t, p)
	expect(t, options(t.Context(), r, graph.Left, graph.Int(20)), "[19]")
}

func TestProcessKilledWhileIdleIsReplaced(t *testing.T) {
	r := compile(t, unruly)
	if err := r.process.cmd.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	awaitEnd(t, r.process)
	expect(t, options(t.Context(), r, graph.Left, graph.Int(20)), "[19]")
}

func TestUnreachableRulesFreeTheirProcess(t *testing.T) {
	awaitEnd(t, must(Compile(t.Context(), "race", cellOf(unruly))).process)
}

// Set to an address, this makes the test binary a kernel whose rule connects
// there and then loops.
const kernelRole = "GORULES_TEST_ADDRESS"

func actAsKernel() {
	r := must(Compile(context.Background(), "race", cellOf(unruly)))
	r.Print = func(text string) { fmt.Print(text) }
	panic(options(context.Background(), r, graph.Left, graph.Int(9)))
}

func TestLoopingRuleEndsWithAKilledKernel(t *testing.T) {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	defer listener.Close()
	kernel := exec.CommandContext(t.Context(), os.Args[0])
	kernel.Env = append(os.Environ(), kernelRole+"="+listener.Addr().String())
	lines := bufio.NewScanner(must(kernel.StdoutPipe()))
	if err := kernel.Start(); err != nil {
		t.Fatal(err)
	}
	for lines.Text() != "looping" {
		if !lines.Scan() {
			t.Fatal(kernel.Wait())
		}
	}
	line := must(listener.Accept())
	defer line.Close()
	_, _ = kernel.Process.Kill(), kernel.Wait()
	_ = line.SetDeadline(time.Now().Add(time.Minute))
	if _, err := io.ReadAll(line); errors.Is(err, os.ErrDeadlineExceeded) {
		t.Error("the rule's process lives on")
	}
}
