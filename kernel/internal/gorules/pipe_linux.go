package gorules

import (
	"os"

	"golang.org/x/sys/unix"
)

// enlargePipe lets a pipe hold many parts of an answer, so that the child need not wait
// while the kernel grows an array. If the system refuses, it just waits more.
func enlargePipe(pipe *os.File) {
	if conn, err := pipe.SyscallConn(); err == nil {
		_ = conn.Control(func(fd uintptr) { _, _ = unix.FcntlInt(fd, unix.F_SETPIPE_SZ, 1<<20) })
	}
}
