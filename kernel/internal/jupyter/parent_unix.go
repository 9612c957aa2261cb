//go:build unix

package jupyter

import (
	"errors"
	"os"
	"syscall"
)

// watchProcess returns a test of whether a process has ended.
func watchProcess(pid int) (gone func() bool) {
	if os.Getppid() == pid {
		// Unlike a signal, this is not fooled by a zombie or a reused number.
		return func() bool { return os.Getppid() != pid }
	}
	return func() bool { return errors.Is(syscall.Kill(pid, 0), syscall.ESRCH) }
}
