package cpython

import (
	"os"
	"syscall"
)

func childAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}

// interrupt does nothing, as Windows has no such signal. The child counts as one that does not answer.
func interrupt(*os.Process) {}

func kill(p *os.Process) { _ = p.Kill() } // it may have ended already
