package jit

import "syscall"

// protect allows or forbids all access to some pages.
func protect(pages []byte, allow bool) error {
	if allow {
		return syscall.Mprotect(pages, syscall.PROT_READ|syscall.PROT_WRITE)
	}
	return syscall.Mprotect(pages, syscall.PROT_NONE)
}
