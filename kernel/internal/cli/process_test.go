//go:build unix

package cli

import (
	"bufio"
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"hypergame/kernel/internal/wire/wiretest"
)

// A process is the program, running on its own.
type process struct {
	*exec.Cmd
	stderr strings.Builder
}

func newProcess(t *testing.T, program string, args ...string) *process {
	ctx, cancel := context.WithTimeout(t.Context(), wiretest.Timeout)
	t.Cleanup(cancel)
	p := &process{Cmd: exec.CommandContext(ctx, program, args...)}
	p.Env = append(os.Environ(), asProgram+"=1", "JPY_PARENT_PID=", "GORACE=atexit_sleep_ms=0")
	p.Stderr = &p.stderr
	return p
}

func (p *process) ends(t *testing.T, status int, stderr string) {
	t.Helper()
	_ = p.Wait() // the state says more
	outcome{status: p.ProcessState.ExitCode(), stderr: p.stderr.String()}.is(t, outcome{status: status, stderr: stderr})
}

func self(t *testing.T) string {
	t.Helper()
	path, err := os.Executable()
	must(t, err)
	return path
}

// startKernel starts a kernel in a new working directory, and returns its shell
// and a subscription.
func startKernel(t *testing.T, p *process) (shell, iopub *wiretest.Conn) {
	t.Helper()
	t.Chdir(t.TempDir())
	const connection = `{"transport":"ipc","ip":"k","shell_port":1,"control_port":2,"stdin_port":3,"iopub_port":4,"hb_port":5}`
	must(t, os.WriteFile("c.json", []byte(connection), 0o600))
	must(t, p.Start())
	for deadline := time.Now().Add(wiretest.Timeout); time.Now().Before(deadline); time.Sleep(5 * time.Millisecond) {
		if probe, err := net.Dial("unix", "k-4"); err == nil { // the last to open
			probe.Close()
			break
		}
	}
	shell = wiretest.Dial(t, "unix", "k-1", "DEALER", "")
	iopub = wiretest.Dial(t, "unix", "k-4", "SUB", "")
	iopub.Send("\x01")
	await(iopub, "iopub_welcome")
	return shell, iopub
}

func execute(shell *wiretest.Conn, code string) {
	shell.Send("<IDS|MSG>", "", `{"msg_type":"execute_request"}`, "{}", "{}", fmt.Sprintf(`{"code":%q}`, code))
}

func await(c *wiretest.Conn, text string) {
	for found := false; !found; {
		found = strings.Contains(strings.Join(c.Receive(), " "), text)
	}
}

func TestInstalledKernelSurvivesSIGINTAndAnUpdate(t *testing.T) {
	prefix := filepath.Join(t.TempDir(), "my env")
	dir := prefix + "/share/jupyter/kernels/hypergame"
	installed := outcome{0, "Installed the kernel in " + dir + "\n", ""}
	invoke(t, "", "install", "--prefix", prefix).is(t, installed)

	p := newProcess(t, dir+"/hypergame", "kernel", "-f", "c.json", "--extra")
	shell, iopub := startKernel(t, p)
	execute(shell, "block")
	await(iopub, "block")
	invoke(t, "", "install", "--prefix", prefix).is(t, installed)
	must(t, p.Process.Signal(os.Interrupt))
	await(shell, "KeyboardInterrupt")
	execute(shell, "print alive")
	await(iopub, `alive\n`)
	must(t, p.Process.Signal(syscall.SIGTERM))
	p.ends(t, 0, "closed\n")

	invoke(t, "", "uninstall", "--prefix", prefix).is(t, outcome{0, "Removed " + dir + "\n", ""})
	invoke(t, "", "uninstall", "--prefix", prefix).is(t, outcome{0, "No kernel is installed in " + dir + "\n", ""})
}

func TestBusyKernelEndsWithItsParent(t *testing.T) {
	parent := newProcess(t, "sleep", "60")
	must(t, parent.Start())
	p := newProcess(t, self(t), "kernel", "c.json")
	p.Env = append(p.Env, fmt.Sprint("JPY_PARENT_PID=", parent.Process.Pid))
	shell, iopub := startKernel(t, p)
	execute(shell, "block")
	await(iopub, "block")
	must(t, parent.Process.Kill())
	parent.ends(t, -1, "")
	p.ends(t, 0, "closed\n")
}

func TestStoppedRunStillWritesItsOutput(t *testing.T) {
	for _, signal := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGPIPE} {
		t.Chdir(t.TempDir())
		p := newProcess(t, self(t), "run", "-", "--output", "a.ipynb")
		p.Stdin = strings.NewReader("repeat 1000000000 print line $")
		if signal != syscall.SIGPIPE {
			p.Stdin = strings.NewReader("print line 0\nblock")
		}
		stdout, err := p.StdoutPipe()
		must(t, err)
		must(t, p.Start())
		_, err = bufio.NewReader(stdout).ReadString('\n')
		must(t, err)
		if signal == syscall.SIGPIPE {
			stdout.Close()
			p.ends(t, 1, "closed\nhypergame: write /dev/stdout: broken pipe\n")
		} else {
			must(t, p.Process.Signal(signal))
			p.ends(t, 1, "KeyboardInterrupt: interrupted\nclosed\n")
		}
		if text, err := os.ReadFile("a.ipynb"); !strings.Contains(string(text), `"line 0\n"`) {
			t.Errorf("after %v the notebook is %q, %v", signal, text, err)
		}
	}
}
