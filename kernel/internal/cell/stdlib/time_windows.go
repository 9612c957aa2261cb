package stdlib

import (
	"syscall"
	"time"
)

func processTime() time.Duration {
	var created, exited, kernel, user syscall.Filetime
	self, _ := syscall.GetCurrentProcess() // neither call fails for one's own process
	_ = syscall.GetProcessTimes(self, &created, &exited, &kernel, &user)
	length := func(t syscall.Filetime) time.Duration {
		return 100 * time.Duration(int64(t.HighDateTime)<<32|int64(t.LowDateTime))
	}
	return length(kernel) + length(user)
}
