//go:build unix

package cpython

import (
	"os"
	"syscall"
)

// The child leads a process group, so that these reach its subprocesses too. They fail only if all have ended.

func interrupt(p *os.Process) { _ = syscall.Kill(-p.Pid, syscall.SIGINT) }
func kill(p *os.Process)      { _ = syscall.Kill(-p.Pid, syscall.SIGKILL) }
