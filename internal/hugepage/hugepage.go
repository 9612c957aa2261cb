// Package hugepage allocates large slices that are cheap to fill and to read at random. With pages
// of 4 kB, each page costs a page fault, and nearly every random read misses the TLB. Linux has
// pages of 2 MB, but often uses them only for memory that is marked with madvise.
package hugepage

import "unsafe"

const minSize = 4 << 20 // bytes

// Make is make([]T, n), in huge pages if the slice is large and the system has them.
func Make[T any](n int) []T {
	s := make([]T, n)
	if size := n * int(unsafe.Sizeof(s[0])); size >= minSize {
		advise(unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(s))), size))
	}
	return s
}
