package cpython

import "syscall"

// childAttributes has the child end with the kernel even while it is busy, and so not reading its pipe.
func childAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}
