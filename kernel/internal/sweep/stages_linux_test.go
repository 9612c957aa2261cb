package sweep_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// threeHeaps is Nim, in which a heap of 5 may also be passed. It has a layer for each pair of the first two heaps.
const threeHeaps = `
def moves(p):
    return [p[:i] + (k,) + p[i + 1:] for i in range(3) for k in range(p[i] + (p[i] == 5))]
g = ruleset(moves)(%s)
s = solve(g, folder="heaps", layer=lambda p: (-p[0] - p[1], p[0]), slurm=%s)
t = solve(g)
print(len(s) == len(t), all(s.depth(p) == t.depth(p) for p in t), verify(s).verdict)
`

const heapsAreRight = "True True winning\n"

func TestAFolderSurvivesKills(t *testing.T) {
	t.Chdir(t.TempDir())
	script := fmt.Sprintf(threeHeaps, "9, 9, 30", "None")
	files := func() int {
		found, _ := filepath.Glob("heaps/layers/*.[pd]*s")
		return len(found)
	}
	rng := rand.New(rand.NewPCG(1, 1))
	for files() < 150 {
		goal := files() + 1 + rng.IntN(40)
		r := start(t, script)
		for deadline := time.Now().Add(time.Minute); files() < goal; {
			if time.Now().After(deadline) {
				t.Fatal(r.output())
			}
		}
		_ = r.Process.Kill() // it may have finished
		r.says(t)
	}
	first, second := start(t, script), start(t, script)
	first.says(t, heapsAreRight)
	second.says(t, heapsAreRight)
}

func TestSlurmSolvesAFolder(t *testing.T) {
	if !isolated(t) {
		return
	}
	startSlurm(t, "")
	t.Chdir(t.TempDir())
	// The rule is slow in the task for one layer, for long enough to be killed there.
	script := "import time\n" + strings.Replace(fmt.Sprintf(threeHeaps, "1, 1, 6", `{"time": 5}`), "def moves(p):",
		"def moves(p):\n    if p == (0, 1, 3):\n        table([]).save('begun.csv')\n        time.sleep(1)", 1)
	notebook := start(t, script)
	await(t, "the slow task", func() bool { return os.Remove("begun.csv") == nil })
	running := strings.Fields(command(t, "squeue", "--noheader", "--states=RUNNING", "--format=%i"))
	for _, task := range running {
		_ = exec.CommandContext(t.Context(), "scancel", "--signal=KILL", "--full", task).Run() // another task may just have ended
	}
	must(t, notebook.Process.Kill())
	notebook.says(t)

	await(t, "the jobs to finish by themselves", func() bool {
		_, err := os.Stat("heaps/summary.hglayers")
		return err == nil
	})
	if ended := command(t, "squeue", "--noheader", "--states=FAILED,CANCELLED"); ended == "" {
		t.Errorf("none of the tasks %v was killed", running)
	}
	start(t, script).says(t, heapsAreRight)

	start(t, `solve(ruleset(lambda n: [1 // n - 1])(1), folder="fault", slurm={})`).says(t, "ZeroDivisionError", "in Slurm's task")
}
