package jupyter

import "syscall"

// watchProcess returns a test of whether a process has ended. On Windows,
// Jupyter passes a handle to itself in place of its number.
func watchProcess(handle int) (gone func() bool) {
	return func() bool {
		event, err := syscall.WaitForSingleObject(syscall.Handle(handle), 0)
		return err == nil && event == syscall.WAIT_OBJECT_0
	}
}
